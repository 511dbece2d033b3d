//! What became of a query, and why.

use super::walk::{Flaw, Measures, Walk};
use crate::grid::{CellCost, Cost, Grid, Path, Query, Rules, Turning, Units};
use crate::util::names::named;

/// Half a hundredth for rounding, and a little for a √2 that is written as 1.4142.
const LENGTH_TOLERANCE: f64 = 0.009;

/// In cells. An any-angle path is optimal if it is no more than this longer than the shortest.
const ANY_ANGLE_TOLERANCE: f64 = 1e-6;

/// What became of one query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// A legal path of the least cost.
    Optimal,
    /// A legal path that costs more than it must.
    Suboptimal,
    /// A path that breaks the rules.
    Illegal,
    /// A path exists and none was given.
    Missed,
    /// Rightly no path.
    Unreachable,
    /// No answer in time.
    Timeout,
    /// The solver ended, panicked or broke the protocol.
    Crashed,
    /// The query or the pairing makes no sense.
    Skipped,
}

named!(Verdict, "verdict", {
    Optimal => "optimal",
    Suboptimal => "suboptimal",
    Illegal => "illegal",
    Missed => "missed",
    Unreachable => "unreachable",
    Timeout => "timeout",
    Crashed => "crashed",
    Skipped => "skipped",
});

impl Verdict {
    /// Whether this is the best possible answer: `optimal` or `unreachable`.
    pub fn is_right(self) -> bool {
        matches!(self, Self::Optimal | Self::Unreachable)
    }
}

/// A verdict on an answer, with its grounds. In its costs, a straight step on plain floor is 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub(crate) verdict: Verdict,
    pub(crate) cost: Option<Cost>,
    pub(crate) steps: Option<u64>,
    pub(crate) turning: Option<Turning>,
    pub(crate) optimum: Option<Cost>,
    pub(crate) flaw: Option<Flaw>,
    units: Units,
    unit: CellCost,
}

impl Judgement {
    /// Judges `path` against the optimum, which is `None` for a goal that is cut off.
    pub(crate) fn of(
        grid: &Grid,
        rules: Rules,
        query: Query,
        path: Option<&Path>,
        optimum: Option<Cost>,
    ) -> Self {
        Self::of_walk(path.and_then(|path| Walk::along(path, grid, rules, query)), rules, optimum)
            .priced_as(grid)
    }

    /// Gives its costs in the units of the user of `grid`.
    pub(crate) fn priced_as(self, grid: &Grid) -> Self {
        Self { unit: grid.unit(), ..self }
    }

    pub(crate) fn of_walk(walk: Option<Walk>, rules: Rules, optimum: Option<Cost>) -> Self {
        let bare = |verdict| Self::without_answer(verdict, rules, optimum);
        match walk {
            None => bare(if optimum.is_some() { Verdict::Missed } else { Verdict::Unreachable }),
            Some(Walk(Err(flaw))) => Self { flaw: Some(flaw), ..bare(Verdict::Illegal) },
            Some(Walk(Ok(Measures { cost, steps, turning }))) => {
                let tolerance =
                    if rules.moves.is_any_angle() { rules.units().of_length(ANY_ANGLE_TOLERANCE) } else { 0 };
                // A line may come a hair short at each corner that it touches.
                let is_possible = |&optimum: &Cost| optimum <= cost.saturating_add(tolerance * steps);
                let optimum = optimum.filter(is_possible).expect("no legal path beats the optimum");
                let (verdict, cost) = if cost <= optimum + tolerance {
                    (Verdict::Optimal, optimum)
                } else {
                    (Verdict::Suboptimal, cost)
                };
                Self { cost: Some(cost), steps: Some(steps), turning: Some(turning), ..bare(verdict) }
            }
        }
    }

    /// Judges an answer that is only a length, in straight steps. It may be rounded to two decimals.
    pub(crate) fn of_length(length: f64, rules: Rules, optimum: Option<Cost>) -> Self {
        let (bare, units) = (|verdict| Self::without_answer(verdict, rules, optimum), rules.units());
        match optimum.map(|optimum| length - units.in_steps(optimum)) {
            Some(excess) if excess.abs() <= LENGTH_TOLERANCE => {
                Self { cost: optimum, ..bare(Verdict::Optimal) }
            }
            Some(excess) if excess > 0.0 => {
                let cost = (length * units.straight as f64).ceil() as Cost;
                Self { cost: Some(cost), ..bare(Verdict::Suboptimal) }
            }
            _ => Self { flaw: Some(Flaw::ImpossibleLength), ..bare(Verdict::Illegal) },
        }
    }

    pub(crate) fn without_answer(verdict: Verdict, rules: Rules, optimum: Option<Cost>) -> Self {
        Self {
            verdict,
            cost: None,
            steps: None,
            turning: None,
            optimum,
            flaw: None,
            units: rules.units(),
            unit: CellCost::ONE,
        }
    }

    /// The verdict. It rests on exact costs, not on the rounded ones below. An any-angle path is optimal if it is within
    /// a millionth of a cell of the shortest.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The cost of the path, if it is legal.
    pub fn cost(&self) -> Option<f64> {
        self.cost.map(|cost| self.unit.of_path(self.units, cost))
    }

    /// The least cost of any path, if the goal can be reached.
    pub fn optimal_cost(&self) -> Option<f64> {
        self.optimum.map(|cost| self.unit.of_path(self.units, cost))
    }

    /// The first thing wrong with an illegal path, in words.
    pub fn flaw(&self) -> Option<String> {
        self.flaw.map(|flaw| flaw.to_string())
    }
}
