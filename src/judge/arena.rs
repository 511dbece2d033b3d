//! A grid with its contestants and its judge.

use crate::algorithm::Pathfinder;
use crate::algorithm::{Algorithm, Promise};
use crate::grid::{Cost, FLOOR, Grid, Point, Query, Rules, Size};
use crate::judge::{self, Judgement, Oracle, Verdict};
use crate::search::Observer;

pub(crate) struct Arena {
    pub pathfinder: Pathfinder,
    oracle: Oracle,
    rules: Rules,
}

impl Observer for Oracle {
    #[inline]
    fn expand(&mut self, point: Point) {
        self.settle(point);
    }
}

impl Arena {
    pub fn new(grid: Grid, rules: Rules) -> Self {
        Self { pathfinder: Pathfinder::new(&grid, rules), oracle: Oracle::new(grid, rules), rules }
    }

    /// For a caller that will [`Self::load`] its grids.
    pub fn empty(rules: Rules) -> Self {
        Self::new(Grid::filled(Size { width: 1, height: 1 }, FLOOR), rules)
    }

    /// Moves on to another grid, and keeps the workspaces.
    pub fn load(&mut self, grid: Grid, rules: Rules) {
        self.pathfinder.load(&grid, rules);
        self.load_judge(grid, rules);
    }

    /// Half of [`Self::load`], for a caller that times the pathfinder's half.
    pub fn load_judge(&mut self, grid: Grid, rules: Rules) {
        self.oracle.load(grid, rules);
        self.rules = rules;
    }

    pub fn grid(&self) -> &Grid {
        self.oracle.grid()
    }

    /// The certified optimum. `astar` only suggests the order in which the judge looks at cells.
    pub fn optimum(&mut self, query: Query) -> Option<Cost> {
        self.pathfinder.prepare(Algorithm::Astar);
        self.oracle
            .optimum_with_hint(query, |judge| drop(self.pathfinder.search(Algorithm::Astar, query, judge)))
    }

    pub fn rule(&self, query: Query, path: Option<&[Point]>, optimum: Option<Cost>) -> Judgement {
        judge::rule(self.grid(), self.rules, query, path, optimum)
    }

    /// Whether an answer with this judgement keeps `promise`.
    pub fn keeps(
        &mut self,
        promise: Promise,
        query: Query,
        path: Option<&[Point]>,
        judgement: &Judgement,
    ) -> bool {
        let is_legal = judgement.verdict.is_right() || judgement.verdict == Verdict::Suboptimal;
        match promise {
            Promise::Nothing => true,
            Promise::LegalIfItArrives => is_legal || judgement.verdict == Verdict::Missed,
            Promise::Legal => is_legal,
            Promise::Optimal => judgement.verdict.is_right(),
            Promise::Within(weight) => {
                is_legal
                    && judgement
                        .cost
                        .zip(judgement.optimum)
                        .is_none_or(|(cost, optimum)| weight.allows(cost, optimum))
            }
            Promise::FewestSteps => {
                is_legal && path.is_none_or(|path| !self.oracle.can_beat(query, path.len() - 1))
            }
        }
    }
}
