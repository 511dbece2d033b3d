//! An A* with a switch for each defect. It counts the copies of a queue entry as [`super::counter`] does.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::trail::{Totals, Trail};
use super::{Defect, Defects};
use crate::grid::{Cost, Point, Query, directions};
use crate::search::{
    Arrival, Board, Method, Observer, Outcome, Popped, Progress, Queued, Refusal, Scores, Workspace, grow,
};
use crate::util::big_count::BigCount;

pub(crate) struct Switched(pub Defects);

impl Method for Switched {
    type Index = ();
    type Workspace = Memory;

    fn index(&self, _: &Board, _: Progress) -> Result<(), Refusal> {
        Ok(())
    }

    fn search(
        &self,
        board: &Board,
        (): &(),
        memory: &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        memory.search(board, self.0, query, observer)
    }

    fn only_counts(&self) -> bool {
        self.0.has(Defect::Requeue)
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    best_f: Cost,
    /// The entry that holds `best_f`.
    entry: u32,
    stamp: u16,
    step_in: u8,
    closed: bool,
}

struct Entry {
    copies: BigCount,
    first_is_popped: bool,
}

/// Copies of an entry that leave the queue together.
struct Pop {
    rank: Cost,
    cell: usize,
    copies: BigCount,
    copies_left: BigCount,
}

#[derive(Default)]
pub(crate) struct Memory {
    nodes: Vec<Node>,
    stamp: u16,
    /// Rank, cell and entry in one key, so ties go to the lowest row, then the lowest column.
    queue: BinaryHeap<Reverse<u128>>,
    entries: Vec<Entry>,
    spare_entries: Vec<u32>,
}

impl Workspace for Memory {
    fn fit(&mut self, board: &Board) {
        grow(&mut self.nodes, board.len());
    }
}

impl Memory {
    /// The observer sees a run of copies as at most two expansions.
    fn search(
        &mut self,
        board: &Board,
        defects: Defects,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        self.reset();
        let (start, goal) = (board.cell(query.start), board.cell(query.goal));
        let flip = if defects.has(Defect::MaxHeap) { Cost::MAX } else { 0 };
        let h = |point: Point| match (defects.has(Defect::ZeroH), defects.has(Defect::ManhattanH)) {
            (true, _) => 0,
            (false, true) => point.manhattan(query.goal) * board.cheapest.straight,
            (false, false) => board.cheapest.distance(point, query.goal),
        };
        let (mut totals, mut trail) = (Totals::new(), Trail::on(board));
        self.enqueue(start, h(query.start), flip, BigCount::ONE, 0);
        let queued = |memory: &Self, cell: usize, g: Cost| {
            let Node { best_f, entry, .. } = memory.nodes[cell];
            let arrival = if defects.has(Defect::Requeue) {
                Arrival::AddsCopies { copies: memory.entries[entry as usize].copies }
            } else if defects.has(Defect::MaxHeap) {
                Arrival::Joins
            } else {
                Arrival::Replaces
            };
            Queued { point: board.point(cell), scores: Some(Scores::new(board.units, g, best_f)), arrival }
        };
        observer.queue(&|| queued(self, start, 0));

        let mut arrived = false;
        while !arrived && let Some(Pop { rank, cell, copies, copies_left }) = self.pop() {
            let f = rank ^ flip;
            observer.pop(&|| Popped {
                point: board.point(cell),
                f: board.units.in_steps(f),
                copies,
                copies_left,
            });
            let is_first = !std::mem::replace(&mut self.nodes[cell].closed, true);
            if !is_first && !defects.has(Defect::Requeue) {
                totals.skip_stale();
                continue;
            }
            let point = board.point(cell);
            observer.expand(point);
            if defects.has(Defect::PopTrail) {
                trail.push(point, copies);
            }
            arrived = cell == goal;
            let g_here = f - h(point);
            let mut children = 0;
            for direction in directions(if arrived { 0 } else { board.moves[cell] }) {
                let next = board.neighbour(cell, direction);
                let node = Some(self.nodes[next]).filter(|node| node.stamp == self.stamp);
                if node.is_some_and(|node| node.closed) {
                    continue;
                }
                let g = match defects.has(Defect::StraightG) {
                    true => query.start.manhattan(board.point(next)) * board.cheapest.straight,
                    false => g_here + board.units.step(direction) * Cost::from(board.weights[next]),
                };
                let f = g + h(board.point(next));
                match node {
                    Some(node) if node.best_f == f && defects.has(Defect::Requeue) => {
                        self.entries[node.entry as usize].copies += copies;
                        self.nodes[next].step_in = direction as u8;
                    }
                    Some(node) if node.best_f <= f => continue,
                    _ => self.enqueue(next, f, flip, copies, direction),
                }
                observer.queue(&|| queued(self, next, g));
                children += 1;
            }
            totals.expand(copies, children, is_first);
        }

        let path = match defects.has(Defect::PopTrail) {
            true => Some(trail.pops),
            false => arrived.then(|| board.path(start, goal, |cell| self.nodes[cell].step_in.into())),
        };
        Outcome::new(path, totals.counters())
    }

    fn reset(&mut self) {
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.nodes.fill(Node::default());
            1
        });
        self.queue.clear();
        self.entries.clear();
        self.spare_entries.clear();
    }

    fn enqueue(&mut self, cell: usize, f: Cost, flip: Cost, copies: BigCount, step_in: usize) {
        let fresh = Entry { copies, first_is_popped: false };
        let entry = self.spare_entries.pop().unwrap_or(self.entries.len() as u32);
        match self.entries.get_mut(entry as usize) {
            Some(spare) => *spare = fresh,
            None => self.entries.push(fresh),
        }
        self.nodes[cell] =
            Node { best_f: f, entry, stamp: self.stamp, step_in: step_in as u8, closed: false };
        self.queue.push(Reverse(u128::from(f ^ flip) << 64 | (cell as u128) << 32 | u128::from(entry)));
    }

    /// The first copy of the top entry, or else all the others.
    fn pop(&mut self) -> Option<Pop> {
        let &Reverse(key) = self.queue.peek()?;
        let (rank, cell) = ((key >> 64) as Cost, (key >> 32) as u32 as usize);
        let entry = &mut self.entries[key as u32 as usize];
        if !entry.first_is_popped && entry.copies > BigCount::ONE {
            *entry = Entry { copies: entry.copies.less_one(), first_is_popped: true };
            return Some(Pop { rank, cell, copies: BigCount::ONE, copies_left: entry.copies });
        }
        self.queue.pop();
        self.spare_entries.push(key as u32);
        Some(Pop { rank, cell, copies: entry.copies, copies_left: BigCount::ZERO })
    }
}
