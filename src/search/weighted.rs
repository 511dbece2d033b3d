//! `astar-weighted` and `greedy`. Their keys can fall, so they need a heap. Neither reopens a cell: with a
//! consistent h, weighted A* stays within its bound without that.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Board, Counters, Observer, Outcome, Tree};
use crate::grid::{Cost, Query, STEPS};

const CELL_BITS: u32 = 27;
const ORDER_BITS: u32 = 30;

/// The workspace, reused from query to query.
#[derive(Default)]
pub(crate) struct Weighted {
    /// The key, the order of pushing reversed, and the cell.
    queue: BinaryHeap<Reverse<u128>>,
}

impl Weighted {
    /// Best-first on `g × weights.0 + h × weights.1`. The first weight is at most 1,000.
    pub fn search(
        &mut self,
        board: &Board,
        tree: &mut Tree,
        weights: (u32, u32),
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let (start, goal) = (board.cell(query.start), board.cell(query.goal));
        let (mut expansions, mut generated, mut peak_open) = (0, 1, 1);
        tree.plant(start);
        self.queue.clear();
        self.queue.push(Reverse(start as u128));
        let path = loop {
            let Some(Reverse(entry)) = self.queue.pop() else { break None };
            let cell = entry as usize % (1 << CELL_BITS);
            let (point, g) = (board.point(cell), tree.cost(cell));
            if g == 0 && cell != start {
                continue;
            }
            observer.expand(point);
            expansions += 1;
            if cell == goal {
                break Some(tree.path(board, start, goal));
            }
            tree.close(cell);
            tree.relax::<false>(board, cell, g, |direction, child, g| {
                let h: Cost = board.units.distance(point.step(STEPS[direction]), query.goal);
                let key = u128::from(g) * u128::from(weights.0) + u128::from(h) * u128::from(weights.1);
                let order = (1 << ORDER_BITS) - generated as u128;
                self.queue.push(Reverse((key << ORDER_BITS | order) << CELL_BITS | child as u128));
                generated += 1;
            });
            peak_open = peak_open.max(self.queue.len());
        };
        Outcome { path, counters: Counters::once_each(expansions, generated, peak_open) }
    }
}
