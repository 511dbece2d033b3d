//! Breadth-first search. `bfs` stops when the goal is popped; `bfs-notes` floods the whole region first.

use super::neighbours::{around, mask};
use super::{Board, Counters, Observer, Outcome};
use crate::grid::{Query, directions};

/// The workspace, reused from query to query.
#[derive(Default)]
pub(crate) struct Bfs {
    /// The stamp of the last search that saw the cell, plus the step into it in the low three bits.
    marks: Vec<u16>,
    stamp: u16,
    /// A ring buffer; its length is a power of two.
    queue: Vec<u32>,
}

impl Bfs {
    pub fn prepare(&mut self, board: &Board) {
        self.marks.resize(board.len().max(self.marks.len()), 0);
        self.queue.resize(self.queue.len().max(1024), 0);
    }

    pub fn search(&mut self, board: &Board, query: Query, observer: &mut impl Observer) -> Outcome {
        self.spread(board, query, board.cell(query.goal), observer)
    }

    pub fn flood(&mut self, board: &Board, query: Query, observer: &mut impl Observer) -> Outcome {
        self.spread(board, query, usize::MAX, observer)
    }

    fn spread(
        &mut self,
        board: &Board,
        query: Query,
        stop_at: usize,
        observer: &mut impl Observer,
    ) -> Outcome {
        self.stamp = self.stamp.checked_add(8).unwrap_or_else(|| {
            self.marks.fill(0);
            8
        });
        let (marks, stamp) = (&mut self.marks[..], self.stamp);
        let mut queue = &mut self.queue[..];
        let (start, goal) = (board.cell(query.start), board.cell(query.goal));
        let (mut head, mut tail, mut peak_open) = (0, 1, 1);
        (queue[0], marks[start]) = (start as u32, stamp);
        while head < tail {
            let cell = queue[head & (queue.len() - 1)] as usize;
            head += 1;
            observer.expand(board.point(cell));
            if cell == stop_at {
                break;
            }
            let seen = around(marks, cell, board.stride);
            for direction in directions(mask(|direction| seen[direction] < stamp) & board.moves[cell]) {
                let child = board.neighbour(cell, direction);
                marks[child] = stamp | direction as u16;
                queue[tail & (queue.len() - 1)] = child as u32;
                tail += 1;
            }
            if tail - head > peak_open {
                peak_open = tail - head;
                if peak_open + 8 > queue.len() {
                    // Two copies end to end hold every entry where the wider mask will look for it.
                    self.queue.extend_from_within(..);
                    queue = &mut self.queue[..];
                }
            }
        }
        let path = (marks[goal] >= stamp).then(|| board.path(start, goal, |cell| usize::from(marks[cell])));
        Outcome { path, counters: Counters::once_each(head, tail, peak_open) }
    }
}
