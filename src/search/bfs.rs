//! Breadth-first search. `bfs` stops when the goal is popped; `bfs-notes` floods the whole region first.

use super::visited::Visited;
use super::{Board, Counters, Observer, Outcome};
use crate::grid::{Query, directions};

/// A cell times eight, plus the direction of the step into it.
type Entry = u32;

/// The children that a move mask gives, as differences from their parent's cell times eight.
#[derive(Clone, Copy)]
struct Children {
    entries: [Entry; 8],
    count: u32,
}

impl Children {
    fn of(moves: u8, board: &Board) -> Self {
        let mut entries = [0; 8];
        for (entry, direction) in entries.iter_mut().zip(directions(moves)) {
            *entry = (board.neighbour(0, direction) << 3 | direction) as Entry;
        }
        Self { entries, count: moves.count_ones() }
    }
}

/// The workspace, reused from query to query.
#[derive(Default)]
pub(crate) struct Bfs {
    seen: Vec<u8>,
    /// The step into each expanded cell, in the low three bits.
    parents: Vec<u8>,
    queue: Vec<Entry>,
    /// By move mask, on boards of this `stride`.
    children: Vec<Children>,
    stride: usize,
}

impl Bfs {
    pub fn prepare(&mut self, board: &Board) {
        self.seen.resize(Visited::bytes_for(board.len()).max(self.seen.len()), 0);
        self.parents.resize(board.len().max(self.parents.len()), 0);
        self.queue.resize(self.queue.len().max(1024), 0);
        if self.stride != board.stride {
            self.stride = board.stride;
            self.children = (0..=u8::MAX).map(|moves| Children::of(moves, board)).collect();
        }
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
        let (start, goal) = (board.cell(query.start), board.cell(query.goal));
        let mut seen = Visited::starting_at(start, &mut self.seen, board.stride);
        let (parents, children) = (&mut self.parents[..board.moves.len()], &self.children[..256]);
        let mut queue = &mut self.queue[..];
        let (mut head, mut tail, mut dropped, mut peak_open) = (0, 1, 0, 1);
        queue[0] = (start << 3) as Entry;
        while head < tail {
            let entry = queue[head];
            head += 1;
            let cell = (entry >> 3) as usize;
            parents[cell] = entry as u8;
            observer.expand(board.point(cell));
            if cell == stop_at {
                break;
            }
            if tail + 8 > queue.len() {
                queue = make_room(&mut self.queue, head, tail);
                (head, tail, dropped) = (0, tail - head, dropped + head);
            }
            // Writing all eight and keeping only `count` spares a branch that is often mispredicted.
            let Children { entries, count } = children[usize::from(seen.spread(cell, board.moves[cell]))];
            queue[tail..tail + 8].copy_from_slice(&entries.map(|child| child.wrapping_add(entry & !7)));
            tail += count as usize;
            peak_open = peak_open.max(tail - head);
        }
        let path = seen.contains(goal).then(|| board.path(start, goal, |cell| usize::from(parents[cell])));
        Outcome { path, counters: Counters::once_each(dropped + head, dropped + tail, peak_open) }
    }
}

/// Moves the waiting entries to the front of a queue that is at least four times as long as they are.
#[cold]
fn make_room(queue: &mut Vec<Entry>, head: usize, tail: usize) -> &mut [Entry] {
    queue.copy_within(head..tail, 0);
    queue.resize(queue.len().max(4 * (tail - head)), 0);
    queue
}
