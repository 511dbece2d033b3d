//! What an algorithm guarantees. Every run holds it to that.

use std::fmt;

use super::heuristic::Heuristic;
use super::weighted::Weight;
use crate::grid::Rules;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Promise {
    Optimal,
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
        let Self::OptimalIfAdmissible(distance) = self else { return self };
        distance.overestimate(rules).map_or(Self::Optimal, |factor| Self::Within(Weight::above(factor)))
    }
}

impl fmt::Display for Promise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Optimal => "optimal",
            Self::OptimalIfAdmissible(_) => "optimal if admissible",
            Self::Within(_) => "within W × optimal",
            Self::FewestSteps => "fewest steps",
            Self::Legal => "a legal path",
            Self::LegalIfItArrives => "legal if it arrives",
            Self::Nothing => "none",
        })
    }
}
