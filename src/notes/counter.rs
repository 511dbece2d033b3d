//! `astar-notes` in its counting form: copies of a queue entry are counted, not queued.
//!
//! The first copy of an entry is popped alone. Whatever it queued ahead of itself is closed by the time the
//! entry is on top again, so the other copies pop in a row and all queue the same neighbours: one step. If it
//! queued nothing ahead of itself, the first copy joins that step too.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::trail::{Totals, Trail};
use crate::grid::{Query, STEPS, directions, opposite};
use crate::search::{Arrival, Board, Observer, Outcome, Popped, Queued, Scores, Workspace, grow};
use crate::util::big_count::BigCount;

/// In the listing a cell's f never changes, so it has one entry.
#[derive(Default)]
pub(crate) struct Counter {
    /// For each cell, its place in `copies`, or 0 if it is not queued.
    places: Vec<u32>,
    copies: Vec<BigCount>,
    spare_places: Vec<u32>,
    /// For each cell, the directions of its closed neighbours.
    closed_around: Vec<u8>,
    is_closed: Vec<bool>,
    closed: Vec<u32>,
    /// f above the cell, so ties go to the lowest row, then the lowest column.
    queue: BinaryHeap<Reverse<u64>>,
}

impl Workspace for Counter {
    fn fit(&mut self, board: &Board) {
        grow(&mut self.places, board.len());
        grow(&mut self.closed_around, board.len());
        grow(&mut self.is_closed, board.len());
    }
}

impl Counter {
    /// The observer sees a run of copies as at most two expansions.
    pub fn search(&mut self, board: &Board, query: Query, observer: &mut impl Observer) -> Outcome {
        let (start, goal) = (board.cell(query.start), board.cell(query.goal));
        let (mut totals, mut trail) = (Totals::new(), Trail::on(board));
        self.copies.splice(.., [BigCount::ZERO, BigCount::ONE]);
        self.spare_places.clear();
        self.places[start] = 1;
        self.queue.push(Reverse(start as u64));
        observer.queue(&|| queued(board, start as u64, BigCount::ONE));
        while let Some(&Reverse(key)) = self.queue.peek() {
            let (cell, point) = (key as u32 as usize, board.point(key as u32 as usize));
            let key_toward = |direction: usize| {
                query.start.manhattan(point.step(STEPS[direction])) << 32
                    | board.neighbour(cell, direction) as u64
            };
            let children = if cell == goal { 0 } else { board.moves[cell] & !self.closed_around[cell] };
            let is_first = !self.is_closed[cell];
            let is_alone = is_first
                && (cell == goal || directions(children).any(|direction| key_toward(direction) < key));
            let place = self.places[cell] as usize;
            let waiting = self.copies[place];
            let (copies, left) =
                if is_alone { (BigCount::ONE, waiting.less_one()) } else { (waiting, BigCount::ZERO) };
            self.copies[place] = left;
            if left == BigCount::ZERO {
                self.queue.pop();
                self.spare_places.push(std::mem::take(&mut self.places[cell]));
            }
            if is_first {
                self.mark(board, cell, true);
                self.closed.push(cell as u32);
            }
            observer.pop(&|| Popped { point, f: (key >> 32) as f64, copies, copies_left: left });
            observer.expand(point);
            trail.push(point, copies);
            totals.expand(copies, children.count_ones(), is_first);
            if cell == goal {
                break;
            }
            for direction in directions(children) {
                let place = &mut self.places[board.neighbour(cell, direction)];
                if *place == 0 {
                    *place = self.spare_places.pop().unwrap_or_else(|| {
                        self.copies.push(BigCount::ZERO);
                        self.copies.len() as u32 - 1
                    });
                    self.queue.push(Reverse(key_toward(direction)));
                }
                self.copies[*place as usize] += copies;
                observer.queue(&|| queued(board, key_toward(direction), self.copies[*place as usize]));
            }
        }
        self.queue.drain().for_each(|Reverse(key)| self.places[key as u32 as usize] = 0);
        while let Some(cell) = self.closed.pop() {
            self.mark(board, cell as usize, false);
        }
        Outcome::new(Some(trail.pops), totals.counters())
    }

    #[inline(always)]
    fn mark(&mut self, board: &Board, cell: usize, is_closed: bool) {
        self.is_closed[cell] = is_closed;
        for direction in 0..STEPS.len() {
            let around = &mut self.closed_around[board.neighbour(cell, direction)];
            *around = if is_closed { *around | 1 << opposite(direction) } else { 0 };
        }
    }
}

/// The entry with this key of the queue. Its h is 0, so its f is its g.
fn queued(board: &Board, key: u64, copies: BigCount) -> Queued {
    let f = (key >> 32) as f64;
    Queued {
        point: board.point(key as u32 as usize),
        scores: Some(Scores { g: f, h: 0.0, f }),
        arrival: Arrival::AddsCopies { copies },
    }
}
