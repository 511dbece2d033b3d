//! The jump point graph of a grid without terrain (Harabor, Uras, Stuckey and Koenig, 2019), with one node for
//! all the jump points of a cell.
//!
//! Between any two cells some best path is canonical, and turns only where a wall forces it to. Cut at those
//! corners, it falls into jumps, each a sweep and then a run. The jumps are the arcs, and those at its two ends
//! join a query to the graph.

use crate::algorithm::jps::{JumpTable, Pruning, jump_points};
use crate::grid::{directions, opposite};
use crate::search::{Board, Hops, Next};

pub(super) struct Corners {
    onward: JumpTable,
    /// The directions in which a path can go on after a jump from another corner. The stairs of a slanted wall have
    /// others, out of the nook above each, by which a goal in the open would be joined to them all.
    relays: Vec<u8>,
    /// The jumps in those directions from their far end, so that the run comes first.
    back: Hops,
    /// For the direction of a run, the sweeps that it branches from.
    trunks: [u8; 8],
}

impl Corners {
    pub fn new(board: &Board, pruning: &'static Pruning) -> Self {
        let forced = jump_points(board, pruning);
        // A sweep along a slanted wall ends at the first stair, or every stair would have an arc to every other.
        let sweeps =
            (0..8).fold(0, |sweeps, ahead| sweeps | u8::from(pruning.runs_from(ahead) != 0) << ahead);
        let ends = (0..board.len())
            .map(|cell| forced[cell] | sweeps & ways_on(board, pruning, cell, forced[cell]))
            .collect();
        let trunks = std::array::from_fn(|run| {
            (0..8).fold(0, |sweeps, sweep| sweeps | (pruning.runs_from(sweep) >> run & 1) << sweep)
        });
        let onward = JumpTable::new(board, pruning, ends);
        let mut corners = Self { onward, relays: Vec::new(), back: Hops::default(), trunks };

        let mut relays = vec![0; board.len()];
        for cell in (0..board.len()).filter(|&cell| corners.has(cell)) {
            corners.arcs(board, cell, |head, last| {
                relays[head] |= ways_on(board, pruning, head, forced[head] & 1 << last)
            });
        }
        let mut order = pruning.runs_then_sweeps();
        order.reverse();
        let back = Hops::new(board, order, |hops, next, back| {
            let ahead = opposite(back);
            match forced[board.neighbour(next, ahead)] >> ahead & 1 == 1 {
                true => Next::Blocked,
                false if relays[next] >> ahead & 1 == 1 || hops.leads(next) & trunks[back] != 0 => Next::Stop,
                false => Next::Pass,
            }
        });
        (corners.relays, corners.back) = (relays, back);
        corners
    }

    pub fn bytes(&self) -> usize {
        self.onward.bytes() + self.relays.len() + self.back.bytes()
    }

    pub fn has(&self, cell: usize) -> bool {
        self.onward.ends[cell] != 0
    }

    /// Tells `found` the head and the last direction of each arc out of a corner.
    pub fn arcs(&self, board: &Board, cell: usize, found: impl FnMut(usize, usize)) {
        self.onward.jumps(
            board,
            cell,
            ways_on(board, self.onward.pruning, cell, self.onward.ends[cell]),
            found,
        );
    }

    /// The corners that can be the first on a path from `cell`.
    #[inline(always)]
    pub fn after(&self, board: &Board, cell: usize, mut found: impl FnMut(usize)) {
        self.onward.jumps(board, cell, u8::MAX, |corner, _| found(corner));
    }

    /// The corners that can be the last of two or more on a path to `cell`, which may be one itself.
    #[inline(always)]
    pub fn before(&self, board: &Board, cell: usize, mut found: impl FnMut(usize)) {
        if self.relays[cell] != 0 {
            found(cell);
        }
        let mut look = |cell: usize, back: usize| {
            if self.relays[cell] >> opposite(back) & 1 == 1 {
                found(cell);
            }
        };
        for back in directions(self.back.leads(cell)) {
            for turn in self.back.stops(board, cell, back) {
                look(turn, back);
                for sweep in directions(self.back.leads(turn) & self.trunks[back]) {
                    self.back.stops(board, turn, sweep).for_each(|cell| look(cell, sweep));
                }
            }
        }
    }
}

/// The directions in which a canonical path can leave `cell` after one of the `arrivals`, and the runs from those
/// that are sweeps.
fn ways_on(board: &Board, pruning: &Pruning, cell: usize, arrivals: u8) -> u8 {
    let ways =
        directions(arrivals).fold(arrivals, |ways, ahead| ways | pruning.forced_at(board, cell, ahead));
    directions(ways).fold(0, |ways, way| ways | pruning.natural(way))
}
