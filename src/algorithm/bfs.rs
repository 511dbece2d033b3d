//! Breadth-first search. `bfs` stops when the goal is popped; `bfs-notes` floods the whole region first.

use crate::grid::{Query, directions};
use crate::search::{
    Arrival, Board, Counters, Index, Method, Observer, Outcome, Progress, Queued, Refusal, Visited,
    Workspace, grow,
};

pub(super) struct Bfs {
    pub floods: bool,
}

/// A cell times eight, plus the direction of the step into it.
type Entry = u32;

/// The children that a move mask gives, as differences from their parent's cell times eight.
#[derive(Clone, Copy)]
pub(super) struct Children {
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

/// By move mask.
type ChildTable = Box<[Children; 256]>;

impl Index for ChildTable {
    fn bytes(&self) -> usize {
        size_of_val(&**self)
    }
}

#[derive(Default)]
pub(super) struct Memory {
    seen: Vec<u8>,
    /// The step into each expanded cell, in the low three bits.
    parents: Vec<u8>,
    queue: Vec<Entry>,
}

impl Workspace for Memory {
    #[inline]
    fn fit(&mut self, board: &Board) {
        grow(&mut self.seen, Visited::bytes_for(board.len()));
        grow(&mut self.parents, board.len());
        grow(&mut self.queue, 1024);
    }
}

impl Method for Bfs {
    type Index = ChildTable;
    type Workspace = Memory;

    fn index(&self, board: &Board, _: Progress) -> Result<ChildTable, Refusal> {
        Ok(Box::new(std::array::from_fn(|moves| Children::of(moves as u8, board))))
    }

    fn search(
        &self,
        board: &Board,
        children: &ChildTable,
        memory: &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let (start, goal) = (board.cell(query.start), board.cell(query.goal));
        let stop_at = if self.floods { usize::MAX } else { goal };
        let mut seen = Visited::starting_at(start, &mut memory.seen, board.stride);
        let (parents, children) = (&mut memory.parents[..board.moves.len()], &**children);
        let mut queue = &mut memory.queue[..];
        let (mut head, mut tail, mut dropped, mut peak_open) = (0, 1, 0, 1);
        let queued = |entry: Entry| Queued {
            point: board.point(entry as usize >> 3),
            scores: None,
            arrival: Arrival::Replaces,
        };
        queue[0] = (start << 3) as Entry;
        observer.queue(&|| queued(queue[0]));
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
                queue = make_room(&mut memory.queue, head, tail);
                (head, tail, dropped) = (0, tail - head, dropped + head);
            }
            // Writing all eight and keeping only `count` spares a branch that is often mispredicted.
            let Children { entries, count } = children[usize::from(seen.spread(cell, board.moves[cell]))];
            queue[tail..tail + 8].copy_from_slice(&entries.map(|child| child.wrapping_add(entry & !7)));
            for child in 0..count as usize {
                observer.queue(&|| queued(queue[tail + child]));
            }
            tail += count as usize;
            peak_open = peak_open.max(tail - head);
        }
        let path = seen.contains(goal).then(|| board.path(start, goal, |cell| usize::from(parents[cell])));
        Outcome::new(path, Counters::once_each(dropped + head, dropped + tail, peak_open))
    }
}

/// Moves the waiting entries to the front of a queue that is at least four times as long as they are.
#[cold]
fn make_room(queue: &mut Vec<Entry>, head: usize, tail: usize) -> &mut [Entry] {
    queue.copy_within(head..tail, 0);
    queue.resize(queue.len().max(4 * (tail - head)), 0);
    queue
}
