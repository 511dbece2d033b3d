//! `astar-notes` in its literal form: every pop of the listing is performed. This is the form that is timed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::counter::Counter;
use crate::grid::{Query, directions};
use crate::search::{Board, Counters, Method, Observer, Outcome, Progress, Refusal};

pub(crate) struct Listing;

impl Method for Listing {
    type Index = ();
    type Workspace = Counter;

    fn index(&self, _: &Board, _: Progress) -> Result<(), Refusal> {
        Ok(())
    }

    fn search(
        &self,
        board: &Board,
        (): &(),
        counter: &mut Counter,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        counter.search(board, query, observer)
    }

    fn only_counts(&self) -> bool {
        true
    }

    fn perform(&self, board: &Board, query: Query, budget: u64) -> Option<Outcome> {
        listing(board, query, budget)
    }
}

/// Gives `None` if the search needs more than `budget` pops.
fn listing(board: &Board, query: Query, budget: u64) -> Option<Outcome> {
    let (start, goal) = (board.cell(query.start), board.cell(query.goal));
    // The listing builds its tables anew for every search, so that belongs to its time.
    let mut best_f = vec![u32::MAX; board.len()];
    let mut visited = vec![false; board.len()];
    // The notes leave ties open. Lowest row, then lowest column keeps the pops independent of the heap.
    let mut queue = BinaryHeap::from([Reverse((0, start as u32))]);
    best_f[start] = 0;
    let mut trail = Vec::new();
    let (mut cells_expanded, mut generated, mut peak_open) = (0, 1, 1);

    while let Some(Reverse((_, cell))) = queue.pop() {
        if trail.len() as u64 == budget {
            return None;
        }
        let cell = cell as usize;
        // pop-trail: every pop joins the path.
        trail.push(board.point(cell));
        // requeue: a cell that was visited before is expanded all the same.
        cells_expanded += u64::from(!std::mem::replace(&mut visited[cell], true));
        if cell == goal {
            break;
        }
        for direction in directions(board.moves[cell]) {
            let next = board.neighbour(cell, direction);
            if visited[next] {
                continue;
            }
            // straight-g: the distance from the start, not the cost of getting here.
            let g = query.start.manhattan(board.point(next));
            // zero-h: measured from the goal to itself. manhattan-h: the formula overestimates anyway.
            let h = query.goal.manhattan(query.goal);
            let f = (g + h) as u32 * 10;
            // requeue: an equal f gets through.
            if best_f[next] < f {
                continue;
            }
            queue.push(Reverse((f, next as u32)));
            best_f[next] = f;
            generated += 1;
        }
        peak_open = peak_open.max(queue.len() as u64);
    }

    let expansions = (trail.len() as u64).into();
    let counters =
        Counters { expansions, cells_expanded, generated: Some(generated), peak_open: Some(peak_open) };
    // pop-trail: the trail is returned even if the goal was never popped.
    Some(Outcome::new(Some(trail), counters))
}
