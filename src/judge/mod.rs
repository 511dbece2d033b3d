//! Verdicts. The judge shares no search code with the contestants, and takes nothing on their word.

mod arena;
mod oracle;
mod walk;

pub(crate) use arena::Arena;
pub(crate) use oracle::Oracle;
pub(crate) use walk::{BadStep, Flaw, walk};

use crate::grid::{Cost, Grid, Point, Query, Rules};
use crate::util::names::named;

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

/// A verdict on an answer, with its grounds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Judgement {
    pub verdict: Verdict,
    /// Of a legal path.
    pub cost: Option<Cost>,
    pub optimum: Option<Cost>,
    pub flaw: Option<Flaw>,
}

/// Judges `path` against the optimum, which is `None` for a goal that is cut off.
pub(crate) fn rule(
    grid: &Grid,
    rules: Rules,
    query: Query,
    path: Option<&[Point]>,
    optimum: Option<Cost>,
) -> Judgement {
    let (verdict, cost, flaw) = match (path.map(|path| walk(grid, rules, query, path)), optimum) {
        (None, None) => (Verdict::Unreachable, None, None),
        (None, Some(_)) => (Verdict::Missed, None, None),
        (Some(Err(flaw)), _) => (Verdict::Illegal, None, Some(flaw)),
        (Some(Ok(cost)), _) => {
            assert!(optimum.is_some_and(|optimum| optimum <= cost), "a legal path beats the optimum");
            (if optimum == Some(cost) { Verdict::Optimal } else { Verdict::Suboptimal }, Some(cost), None)
        }
    };
    Judgement { verdict, cost, optimum, flaw }
}

#[cfg(test)]
mod tests;
