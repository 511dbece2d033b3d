//! Best-first search on a binary heap, for keys that can fall from one expansion to the next. It reopens no cell.
//!
//! `astar-weighted`, `greedy` and `astar-by` are this loop, and differ only in the entries that they queue.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::{Cost, Point, Query, STEPS};
use crate::search::{Board, Counters, Observer, Outcome, Plain, Queued, Scores, Tree, Workspace};

/// A cell in the open list. The least entry is expanded first.
pub(super) trait Entry: Ord + Plain {
    fn cell(&self) -> usize;
}

/// A cell to which the search has just found a cheaper way.
pub(super) struct Reached {
    pub cell: usize,
    pub point: Point,
    pub g: Cost,
    /// The number of entries that were queued before this one.
    pub pushes: u32,
}

pub(super) struct Memory<E> {
    tree: Tree,
    open: BinaryHeap<Reverse<E>>,
}

impl<E: Entry> Default for Memory<E> {
    fn default() -> Self {
        Self { tree: Tree::default(), open: BinaryHeap::new() }
    }
}

impl<E: Entry> Workspace for Memory<E> {
    fn fit(&mut self, board: &Board) {
        self.tree.fit(board);
    }
}

/// `scores_of` is for the observer. It is given an entry and its g.
#[inline(always)]
pub(super) fn best_first<E: Entry>(
    board: &Board,
    Memory { tree, open }: &mut Memory<E>,
    query: Query,
    observer: &mut impl Observer,
    entry_for: impl Fn(Reached) -> E,
    scores_of: impl Fn(&E, Cost) -> Scores,
) -> Outcome {
    let (start, goal) = (board.cell(query.start), board.cell(query.goal));
    let (mut expansions, mut generated, mut peak_open) = (0, 1, 1);
    tree.plant(start);
    open.clear();
    let first = entry_for(Reached { cell: start, point: query.start, g: 0, pushes: 0 });
    observer.queue(&|| Queued::best(query.start, scores_of(&first, 0)));
    open.push(Reverse(first));
    let path = loop {
        let Some(Reverse(entry)) = open.pop() else { break None };
        let cell = entry.cell();
        let (point, g) = (board.point(cell), tree.cost(cell));
        // Closing a cell sets its cost to 0, so this is a second entry of a cell that was expanded.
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
            let point = point.step(STEPS[direction]);
            let entry = entry_for(Reached { cell: child, point, g, pushes: generated as u32 });
            observer.queue(&|| Queued::best(point, scores_of(&entry, g)));
            open.push(Reverse(entry));
            generated += 1;
        });
        peak_open = peak_open.max(open.len());
    };
    Outcome::new(path, Counters::once_each(expansions, generated, peak_open))
}
