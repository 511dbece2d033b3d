//! Jump distances from a table (Harabor and Grastien, 2014).

use super::pruning::Pruning;
use crate::grid::{directions, opposite};
use crate::search::{Board, Hops, Next};

pub(crate) struct JumpTable {
    pub pruning: &'static Pruning,
    /// For each cell, the directions of arrival in which a jump ends there.
    pub ends: Vec<u8>,
    /// A run stops where it ends. A sweep also stops where a run from it would find an end.
    hops: Hops,
}

impl JumpTable {
    pub fn new(board: &Board, pruning: &'static Pruning, ends: Vec<u8>) -> Self {
        let hops = Hops::new(board, pruning.runs_then_sweeps(), |hops, next, ahead| {
            match ends[next] >> ahead & 1 == 1 || hops.leads(next) & pruning.runs_from(ahead) != 0 {
                true => Next::Stop,
                false => Next::Pass,
            }
        });
        Self { pruning, ends, hops }
    }

    pub fn bytes(&self) -> usize {
        self.ends.len() + self.hops.bytes()
    }

    /// Tells `found` the last cell and direction of each jump that leaves `cell` in one of the `ways`.
    #[inline(always)]
    pub fn jumps(&self, board: &Board, cell: usize, ways: u8, mut found: impl FnMut(usize, usize)) {
        for ahead in directions(ways & self.hops.leads(cell)) {
            for stop in self.hops.stops(board, cell, ahead) {
                if self.ends[stop] >> ahead & 1 == 1 {
                    found(stop, ahead);
                    break;
                }
                for run in directions(self.hops.leads(stop) & self.pruning.runs_from(ahead)) {
                    found(self.hops.stop(board, stop, run), run);
                }
            }
        }
    }
}

/// For each cell, the directions of arrival that make it a jump point.
pub(crate) fn jump_points(board: &Board, pruning: &Pruning) -> Vec<u8> {
    let arrivals = |cell: usize| {
        let is_in_the_open = board.moves[cell] == u8::MAX;
        let ways_in = directions(if is_in_the_open { 0 } else { board.moves[cell] }).map(opposite);
        ways_in.fold(0, |mask, ahead| mask | u8::from(pruning.forced_at(board, cell, ahead) != 0) << ahead)
    };
    (0..board.len()).map(arrivals).collect()
}
