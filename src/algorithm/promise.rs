//! What an algorithm guarantees. Every run holds it to that.

use std::fmt;

use super::heuristic::Heuristic;
use super::weighted::Weight;
use crate::grid::Rules;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Promise {
    /// Among paths from cell to cell.
    Optimal,
    OptimalAtAnyAngle,
    OptimalIfAdmissible(Heuristic),
    Within(Weight),
    FewestSteps,
    Legal,
    LegalIfItArrives,
    Nothing,
}

impl Promise {
    /// What it comes to under `rules`. A heuristic that overestimates is a consistent one times a weight.
    pub fn under(self, rules: Rules) -> Self {
        match self {
            Self::OptimalAtAnyAngle | Self::LegalIfItArrives | Self::Nothing => self,
            _ if rules.moves.is_any_angle() => Self::Legal,
            Self::OptimalIfAdmissible(distance) => distance
                .overestimate(rules)
                .map_or(Self::Optimal, |factor| Self::Within(Weight::above(factor))),
            _ => self,
        }
    }
}

impl fmt::Display for Promise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Optimal | Self::OptimalAtAnyAngle => "optimal",
            Self::OptimalIfAdmissible(_) => "optimal if admissible",
            Self::Within(_) => "within W × optimal",
            Self::FewestSteps => "fewest steps",
            Self::Legal => "a legal path",
            Self::LegalIfItArrives => "legal if it arrives",
            Self::Nothing => "none",
        })
    }
}
