//! What an algorithm guarantees. Every run holds it to that.

use std::fmt;

use super::weighted::Weight;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Promise {
    Optimal,
    Within(Weight),
    FewestSteps,
    Legal,
    LegalIfItArrives,
    Nothing,
}

impl fmt::Display for Promise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Optimal => "optimal",
            Self::Within(_) => "within W × optimal",
            Self::FewestSteps => "fewest steps",
            Self::Legal => "a legal path",
            Self::LegalIfItArrives => "legal if it arrives",
            Self::Nothing => "none",
        })
    }
}
