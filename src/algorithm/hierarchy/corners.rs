//! The jump point graph of a grid without terrain (Harabor, Uras, Stuckey and Koenig, 2019), with one node for
//! all the jump points of a cell.
//!
//! Between any two cells some best path is canonical, and turns only where a wall forces it to. Cut at those
//! corners, it falls into pieces that each sweep and then run. The pieces are the arcs, and those at its two ends
//! join a query to the graph.

use crate::algorithm::jps::pruning::Pruning;
use crate::grid::{directions, opposite};
use crate::search::{Board, Hops, Next};

pub(super) struct Corners {
    pruning: &'static Pruning,
    /// The directions in which a path can go on after a piece has ended at a cell. Only corners have any.
    launches: Vec<u8>,
    /// A run stops at a corner. A sweep also stops where a run from it would find one.
    onward: Hops,
    /// The launches that can follow a piece from another corner. The stairs of a slanted wall have others, out of
    /// the nook above each, and a goal in the open would be joined to them all.
    relays: Vec<u8>,
    /// The scans of the relays from their far end, so that the run comes first.
    back: Hops,
    /// For the direction of a run, the sweeps that it branches from.
    trunks: [u8; 8],
}

impl Corners {
    pub fn new(board: &Board, pruning: &'static Pruning) -> Self {
        let can_step = |cell: usize, ahead: usize| board.moves[cell] >> ahead & 1 == 1;
        let forced = |cell: usize, ahead: usize| match can_step(cell, opposite(ahead)) {
            true => pruning.forced(ahead, board.moves[cell], board.moves[board.neighbour(cell, opposite(ahead))]),
            false => 0,
        };
        let ways_on = |cell: usize, ahead: usize| {
            directions(1 << ahead | forced(cell, ahead)).fold(0, |ways, way| ways | pruning.natural(way))
        };
        let launches_at = |cell: usize| {
            let is_beside_a_wall = board.moves[cell] != u8::MAX;
            let arrivals = directions(if is_beside_a_wall { board.moves[cell] } else { 0 }).map(opposite);
            arrivals.filter(|&ahead| forced(cell, ahead) != 0).fold(0, |ways, ahead| ways | ways_on(cell, ahead))
        };
        let launches: Vec<u8> = (0..board.len()).map(launches_at).collect();
        // A sweep along a slanted wall ends at the first stair, or every stair would have an arc to every other.
        let ends_at = |launches: &[u8], cell: usize, ahead: usize| {
            launches[cell] >> ahead & 1 == 1 && (pruning.branches[ahead].is_some() || forced(cell, ahead) != 0)
        };
        let branches = |ahead: usize| pruning.natural(ahead) & !(1 << ahead);
        let trunks: [u8; 8] = std::array::from_fn(|run| {
            (0..8).fold(0, |sweeps, sweep| sweeps | (branches(sweep) >> run & 1) << sweep)
        });
        let mut order = pruning.runs_then_sweeps();
        let onward = Hops::new(board, order, |hops, cell, ahead| match board.neighbour(cell, ahead) {
            _ if !can_step(cell, ahead) => Next::Blocked,
            next if ends_at(&launches, next, ahead) || hops.leads(next) & branches(ahead) != 0 => Next::Stop,
            _ => Next::Pass,
        });
        let mut corners = Self { pruning, launches, onward, relays: Vec::new(), back: Hops::default(), trunks };

        let mut relays = vec![0; board.len()];
        for cell in (0..board.len()).filter(|&cell| corners.launches[cell] != 0) {
            corners.after(board, cell, corners.launches[cell], |head, ahead| relays[head] |= ways_on(head, ahead));
        }
        order.reverse();
        corners.back = Hops::new(board, order, |hops, cell, back| match board.neighbour(cell, back) {
            _ if !can_step(cell, back) || ends_at(&corners.launches, cell, opposite(back)) => Next::Blocked,
            next if relays[next] >> opposite(back) & 1 == 1 || hops.leads(next) & trunks[back] != 0 => Next::Stop,
            _ => Next::Pass,
        });
        Self { relays, ..corners }
    }

    pub fn bytes(&self) -> usize {
        self.launches.len() + self.relays.len() + self.onward.bytes() + self.back.bytes()
    }

    pub fn launches(&self, cell: usize) -> u8 {
        self.launches[cell]
    }

    /// The corners that one piece leads to from `cell`, if it sets out in one of the `ways`, and its last direction.
    #[inline(always)]
    pub fn after(&self, board: &Board, cell: usize, ways: u8, mut found: impl FnMut(usize, usize)) {
        for ahead in directions(ways & self.onward.leads(cell)) {
            let (mut cell, natural) = (cell, self.pruning.natural(ahead));
            loop {
                cell = self.onward.stop(board, cell, ahead);
                if self.launches[cell] >> ahead & 1 == 1 {
                    break found(cell, ahead);
                }
                let leads = self.onward.leads(cell) & natural;
                directions(leads & !(1 << ahead)).for_each(|run| found(self.onward.stop(board, cell, run), run));
                if leads >> ahead & 1 == 0 {
                    break;
                }
            }
        }
    }

    /// The corners that can be the last of two or more on a path to `cell`, which may be one itself.
    #[inline(always)]
    pub fn before(&self, board: &Board, cell: usize, mut found: impl FnMut(usize)) {
        if self.relays[cell] != 0 {
            found(cell);
        }
        for back in directions(self.back.leads(cell)) {
            let mut cell = cell;
            loop {
                cell = self.back.stop(board, cell, back);
                if self.relays[cell] >> opposite(back) & 1 == 1 {
                    found(cell);
                }
                let leads = self.back.leads(cell);
                directions(leads & self.trunks[back]).for_each(|sweep| found(self.back.stop(board, cell, sweep)));
                if leads >> back & 1 == 0 {
                    break;
                }
            }
        }
    }
}
