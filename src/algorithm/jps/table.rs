//! The jumps of `jps-plus` (Harabor and Grastien, 2014), read from a table where `jps` scans for them.

use super::pruning::Pruning;
use super::{Jumps, Spot};
use crate::grid::{Moves, Point};
use crate::search::{Board, Hops, Next, Refusal, Regions, afford};

pub(crate) struct Table {
    /// A run ends at a wall or a forced turn. A sweep ends before a wall, at a forced turn, or where a run finds one.
    hops: Hops,
    regions: Regions,
}

impl Jumps for Table {
    fn new(board: &Board, pruning: &Pruning, cells: &[[u8; 2]]) -> Result<Self, Refusal> {
        afford(board, 14)?;
        let hops = Hops::new(board, pruning.runs_then_sweeps(), |_, cell, ahead| {
            let ([before, _], [here, leads]) = (cells[cell], cells[board.neighbour(cell, ahead)]);
            let sweep_ends = || here >> ahead & 1 == 0 || leads & pruning.natural(ahead) & !(1 << ahead) != 0;
            let ends = before >> ahead & 1 == 0
                || pruning.forced(ahead, here, before) != 0
                || pruning.branches[ahead].is_some() && sweep_ends();
            if ends { Next::Stop } else { Next::Pass }
        });
        Ok(Self { hops, regions: Regions::new(board) })
    }

    fn bytes(&self) -> usize {
        self.hops.bytes() + self.regions.bytes()
    }

    fn regions(&self) -> Option<&Regions> {
        Some(&self.regions)
    }

    #[inline(always)]
    fn run(&self, board: &Board, from: Spot, ahead: usize) -> usize {
        self.hops.steps(board, from.cell, ahead)
    }

    #[inline(always)]
    fn sweep(&self, board: &Board, from: Spot, ahead: usize, goal: Point) -> usize {
        let (dx, dy) = crate::grid::STEPS[ahead % 8];
        let (across, down) = ((goal.x - from.point.x) * dx, (goal.y - from.point.y) * dy);
        // It also stops in line with the goal, if that lies ahead.
        let in_line = if board.rules.moves == Moves::Four { down } else { across.min(down) };
        self.hops.steps(board, from.cell, ahead).min(((in_line - 1) as u32 as usize).saturating_add(1))
    }
}
