//! A grid with its contestants and its judge.

use crate::algorithm::{Algorithm, Promise};
use crate::grid::{Cost, FLOOR, Grid, Point, Query, Rules, Size};
use crate::judge::{self, Optimiser, Ruling, Verdict};
use crate::pathfinder::Pathfinder;
use crate::search::Observer;

pub(crate) struct Arena {
    pub pathfinder: Pathfinder,
    optimiser: Optimiser,
    rules: Rules,
}

impl Observer for Optimiser {
    #[inline]
    fn expand(&mut self, point: Point) {
        self.settle(point);
    }
}

impl Arena {
    pub fn new(grid: Grid, rules: Rules) -> Self {
        Self { pathfinder: Pathfinder::new(&grid, rules), optimiser: Optimiser::new(grid, rules), rules }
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
        self.optimiser.load(grid, rules);
        self.rules = rules;
    }

    pub fn grid(&self) -> &Grid {
        self.optimiser.grid()
    }

    /// The certified optimum. `astar` only suggests the order in which the judge looks at cells.
    pub fn optimum(&mut self, query: Query) -> Option<Cost> {
        self.pathfinder.prepare(Algorithm::Astar);
        self.optimiser
            .optimum_with_hint(query, |judge| drop(self.pathfinder.search(Algorithm::Astar, query, judge)))
    }

    pub fn rule(&self, query: Query, path: Option<&[Point]>, optimum: Option<Cost>) -> Ruling {
        judge::rule(self.grid(), self.rules, query, path, optimum)
    }

    /// Whether an answer with this ruling keeps `promise`.
    pub fn keeps(&mut self, promise: Promise, query: Query, path: Option<&[Point]>, ruling: &Ruling) -> bool {
        let is_legal = ruling.verdict.is_right() || ruling.verdict == Verdict::Suboptimal;
        match promise {
            Promise::Nothing => true,
            Promise::LegalIfItArrives => is_legal || ruling.verdict == Verdict::Missed,
            Promise::Legal => is_legal,
            Promise::Optimal => ruling.verdict.is_right(),
            Promise::Within(weight) => {
                is_legal
                    && ruling
                        .cost
                        .zip(ruling.optimum)
                        .is_none_or(|(cost, optimum)| weight.allows(cost, optimum))
            }
            Promise::FewestSteps => {
                is_legal && path.is_none_or(|path| !self.optimiser.can_beat(query, path.len() - 1))
            }
        }
    }
}

#[cfg(test)]
mod tests;
