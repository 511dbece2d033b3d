//! The best-first loop for terrain and for very long paths, shared by A* and Dijkstra.

use super::bucket_queue::BucketQueue;
use super::uniform::Heuristic;
use super::{Board, Counters, Observer, Outcome, Tree};
use crate::grid::{Cost, HEAVIEST, Query, STEPS};

/// The workspace, reused from query to query.
#[derive(Default)]
pub(crate) struct General {
    queue: BucketQueue,
}

impl General {
    pub fn search<H: Heuristic>(
        &mut self,
        board: &Board,
        tree: &mut Tree,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let (start, goal) = (board.cell(query.start), board.cell(query.goal));
        let h = |point| H::estimate(board.units, point, query.goal);
        let (mut expansions, mut generated, mut peak_open) = (0, 1, 1);
        tree.plant(start);
        self.queue.restart(h(query.start), start, Cost::from(HEAVIEST + 1) * board.units.diagonal);
        let path = loop {
            let Some((f, cell)) = self.queue.pop() else { break None };
            let (point, g) = (board.point(cell), tree.cost(cell));
            if f != g + h(point) {
                continue;
            }
            observer.expand(point);
            expansions += 1;
            if cell == goal {
                break Some(tree.path(board, start, goal));
            }
            tree.relax::<false>(board, cell, g, |direction, child, g| {
                self.queue.push(g + h(point.step(STEPS[direction])), child);
                generated += 1;
            });
            peak_open = peak_open.max(self.queue.len());
        };
        Outcome { path, counters: Counters::once_each(expansions, generated, peak_open) }
    }
}
