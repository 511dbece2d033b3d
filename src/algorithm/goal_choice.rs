//! Which of several goals is the cheapest to reach.

use crate::grid::{Point, STEPS};
use crate::search::{Board, BucketQueue, Tree, Workspace};

/// Memory for the choice, reused from query to query.
#[derive(Default)]
pub(super) struct GoalChoice {
    tree: Tree,
    open: BucketQueue,
}

impl GoalChoice {
    /// `goals` must be sorted as points are, by x first, and all be reachable from `start`.
    ///
    /// This is A* toward the box round the goals, so its heuristic costs the same however many they are.
    pub fn cheapest(&mut self, board: &Board, start: Point, goals: &[Point]) -> Option<Point> {
        if goals.len() <= 1 {
            return goals.first().copied();
        }
        let (left, right) = (goals[0].x, goals[goals.len() - 1].x);
        let rows = goals.iter().map(|goal| goal.y);
        let (top, bottom) = (rows.clone().min()?, rows.max()?);
        let h = |from: Point| {
            board.cheapest.distance(from, Point::new(from.x.clamp(left, right), from.y.clamp(top, bottom)))
        };

        let Self { tree, open } = self;
        tree.fit(board);
        tree.plant(board.cell(start));
        open.restart(h(start), board.cell(start), board.steepest_rise);
        while let Some((f, cell)) = open.pop() {
            let (point, g) = (board.point(cell), tree.cost(cell));
            // A cheaper way to the cell was found after this entry was queued.
            if f != g + h(point) {
                continue;
            }
            // Where h is 0 the cell is inside the box, and only there can it be a goal.
            if f == g && goals.binary_search(&point).is_ok() {
                return Some(point);
            }
            tree.relax::<false>(board, cell, g, |direction, child, g| {
                open.push(g + h(point.step(STEPS[direction])), child);
            });
        }
        None
    }
}
