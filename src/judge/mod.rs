//! Verdicts. The judge takes nothing on a contestant's word: it walks each path and proves each optimum.

mod oracle;
mod verdict;
mod walk;

pub(crate) use oracle::Oracle;
pub use verdict::{Judgement, Verdict};
pub(crate) use walk::{BadStep, Flaw, Walk, walk};

use crate::algorithm::{ASTAR, AstarMemory, Promise, StepTable};
use crate::grid::{Cost, FLOOR, Grid, Point, Query, Rules, Size};
use crate::search::{Board, Method, Observer, Workspace};

/// Judges paths on one grid, whoever found them.
///
/// ```
/// use mazebench::{Grid, Judge, Point, Rules, Verdict};
///
/// let grid: Grid = "...\n...".parse()?;
/// let path = [Point::new(0, 0), Point::new(1, 1), Point::new(2, 0)];
/// let judgement = Judge::new(&grid, Rules::default()).judge(path[0], path[2], Some(&path));
/// assert_eq!(judgement.verdict(), Verdict::Suboptimal);
/// assert_eq!((judgement.cost(), judgement.optimal_cost()), (Some(2.8), Some(2.0)));
/// # Ok::<(), mazebench::Error>(())
/// ```
pub struct Judge {
    oracle: Oracle,
    /// `astar` suggests the order in which the oracle looks at cells. It has tables of its own here, so that it
    /// warms none of a contestant's.
    board: Board,
    index: StepTable,
    workspace: AstarMemory,
}

impl Observer for Oracle {
    #[inline]
    fn expand(&mut self, point: Point) {
        self.settle(point);
    }
}

impl Judge {
    /// A judge of paths on `grid` under `rules`.
    pub fn new(grid: &Grid, rules: Rules) -> Self {
        let board = Board::new(grid, rules);
        let index = ASTAR.index(&board, &|_| ()).expect("astar takes every grid");
        Self { oracle: Oracle::new(grid.clone(), rules), board, index, workspace: Default::default() }
    }

    /// Judges an answer to the query from `start` to `goal`: every cell of a path, or `None` for "there is no
    /// path". The verdict is [`Verdict::Skipped`] if either end is a wall or outside the grid.
    pub fn judge(&mut self, start: Point, goal: Point, path: Option<&[Point]>) -> Judgement {
        let query = Query::new(start, goal);
        if self.grid().objection(query).is_some() {
            return Judgement::without_answer(Verdict::Skipped, self.board.rules, None);
        }
        let optimum = self.optimum(query);
        self.against(optimum, query, path)
    }

    /// For a caller that will [`Self::load`] its grids.
    pub(crate) fn empty(rules: Rules) -> Self {
        Self::new(&Grid::filled(Size { width: 1, height: 1 }, FLOOR), rules)
    }

    /// Moves on to another grid, and keeps the workspace.
    pub(crate) fn load(&mut self, grid: &Grid, rules: Rules) {
        let workspace = std::mem::take(&mut self.workspace);
        // Two grids' worth of tables are never held at once.
        *self = Self::empty(rules);
        *self = Self { workspace, ..Self::new(grid, rules) };
    }

    pub(crate) fn grid(&self) -> &Grid {
        self.oracle.grid()
    }

    /// The certified optimum, or `None` for a goal that is cut off. Both ends must be floor.
    pub(crate) fn optimum(&mut self, query: Query) -> Option<Cost> {
        self.workspace.fit(&self.board);
        self.oracle.optimum_with_hint(query, |oracle| {
            ASTAR.search(&self.board, &self.index, &mut self.workspace, query, oracle);
        })
    }

    pub(crate) fn against(&self, optimum: Option<Cost>, query: Query, path: Option<&[Point]>) -> Judgement {
        Judgement::of(self.grid(), self.board.rules, query, path, optimum)
    }

    /// Whether an answer with this judgement keeps `promise`.
    pub(crate) fn keeps(&mut self, promise: Promise, query: Query, judgement: &Judgement) -> bool {
        let is_legal = judgement.verdict.is_right() || judgement.verdict == Verdict::Suboptimal;
        let costs = judgement.cost.zip(judgement.optimum);
        match promise {
            Promise::Nothing => true,
            Promise::LegalIfItArrives => is_legal || judgement.verdict == Verdict::Missed,
            Promise::Legal => is_legal,
            Promise::Optimal => judgement.verdict.is_right(),
            Promise::OptimalIfAdmissible(_) => self.keeps(promise.under(self.board.rules), query, judgement),
            Promise::Within(weight) => {
                is_legal && costs.is_none_or(|(cost, optimum)| weight.allows(cost, optimum))
            }
            Promise::FewestSteps => {
                is_legal && judgement.steps.is_none_or(|steps| !self.oracle.can_beat(query, steps as usize))
            }
        }
    }
}

#[cfg(test)]
mod tests;
