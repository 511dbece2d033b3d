//! `astar-bidirectional`: two searches that steer by the mean of their heuristics.
//!
//! A cell's key is `2g + h(far end) − h(own end) + D`, where D is the distance between the ends on an open grid.
//! Its two keys add up to twice the cost of the path through it, plus 2D, and neither key ever falls. So once
//! the two latest keys add up to that sum for the best path found, no better path is left.

use crate::grid::{Cost, Point, Query, STEPS};
use crate::search::{
    Board, BucketQueue, Counters, Method, Observer, Outcome, Progress, Refusal, Tree, Workspace,
};

pub(super) struct Bidirectional;

/// Forward and backward.
#[derive(Default)]
pub(super) struct Memory([(Tree, BucketQueue); 2]);

impl Workspace for Memory {
    fn fit(&mut self, board: &Board) {
        self.0.iter_mut().for_each(|(tree, _)| tree.fit(board));
    }
}

struct Side<'a> {
    tree: &'a mut Tree,
    queue: &'a mut BucketQueue,
    ends: Query,
    latest_key: Cost,
}

/// What the two sides share.
struct Meeting {
    span: Cost,
    /// The cost of the best path found, and a cell on it that both sides have reached.
    best: Option<(Cost, usize)>,
    expansions: usize,
    generated: usize,
}

impl Method for Bidirectional {
    type Index = ();
    type Workspace = Memory;

    fn index(&self, _: &Board, _: Progress) -> Result<(), Refusal> {
        Ok(())
    }

    fn search(
        &self,
        board: &Board,
        (): &(),
        Memory([forward, backward]): &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let (start, goal) = (board.cell(query.start), board.cell(query.goal));
        let span = board.cheapest.distance(query.start, query.goal);
        let mut forward = Side::new(board, forward, query, span);
        let mut backward = Side::new(board, backward, Query::new(query.goal, query.start), span);
        let (mut meeting, mut peak_open) = (Meeting { span, best: None, expansions: 0, generated: 2 }, 2);
        // The side with the shorter queue goes next.
        while match forward.queue.len() <= backward.queue.len() {
            true => forward.advance::<false>(board, &backward, &mut meeting, observer),
            false => backward.advance::<true>(board, &forward, &mut meeting, observer),
        } {
            peak_open = peak_open.max(forward.queue.len() + backward.queue.len());
        }
        let path = meeting.best.map(|(_, middle)| {
            let mut path = forward.tree.path(board, start, middle);
            path.extend(backward.tree.path(board, goal, middle).into_iter().rev().skip(1));
            path
        });
        Outcome::new(path, Counters::once_each(meeting.expansions, meeting.generated, peak_open))
    }
}

impl<'a> Side<'a> {
    fn new(board: &Board, (tree, queue): &'a mut (Tree, BucketQueue), ends: Query, span: Cost) -> Self {
        tree.plant(board.cell(ends.start));
        queue.restart(2 * span, board.cell(ends.start), 2 * board.steepest_rise);
        Self { tree, queue, ends, latest_key: 2 * span }
    }

    /// Handles one pop, and says whether the search goes on.
    #[inline(always)]
    fn advance<const BACKWARD: bool>(
        &mut self,
        board: &Board,
        other: &Side,
        meeting: &mut Meeting,
        observer: &mut impl Observer,
    ) -> bool {
        let (ends, span) = (self.ends, meeting.span);
        let key = |point: Point, g: Cost| {
            2 * g + span + board.cheapest.distance(point, ends.goal)
                - board.cheapest.distance(point, ends.start)
        };
        let Some((popped, cell)) = self.queue.pop() else { return false };
        self.latest_key = popped;
        if meeting.best.is_some_and(|(cost, _)| popped + other.latest_key >= 2 * (cost + span)) {
            return false;
        }
        let (point, g) = (board.point(cell), self.tree.cost(cell));
        if popped != key(point, g) {
            return true;
        }
        observer.expand(point);
        meeting.expansions += 1;
        if ends.start == ends.goal {
            meeting.best = Some((0, cell));
            return false;
        }
        self.tree.relax::<BACKWARD>(board, cell, g, |direction, child, g| {
            self.queue.push(key(point.step(STEPS[direction]), g), child);
            meeting.generated += 1;
            if let Some(rest) = other.tree.cost_if_reached(child)
                && meeting.best.is_none_or(|(cost, _)| g + rest < cost)
            {
                meeting.best = Some((g + rest, child));
            }
        });
        true
    }
}
