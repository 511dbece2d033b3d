//! Naming causes from behaviour alone. Each test is built so that only one fault can fail it.

mod breakdowns;
mod cause;
mod contact;
mod history;
mod likeness;
mod open_list;
mod prices;
mod searching;

pub(super) use breakdowns::{explain, hang};
pub use cause::Cause;
pub(super) use contact::first_contact;
pub(super) use history::{Dependence, dependence};
pub(super) use searching::{has_a_faulty_g, long_paths};

use super::Counterexample;

#[derive(Clone, Debug)]
pub(super) struct Explanation {
    pub cause: Cause,
    pub evidence: String,
    pub fix: String,
}

#[derive(Debug)]
pub(super) struct Finding {
    /// A replay is not diagnosed.
    pub explanation: Option<Explanation>,
    pub witness: Counterexample,
}

impl Cause {
    pub(super) fn because(self, evidence: impl ToString) -> Explanation {
        Explanation { cause: self, evidence: evidence.to_string(), fix: self.usual_fix().into() }
    }
}

impl Explanation {
    pub fn fixed_by(self, fix: impl ToString) -> Self {
        Self { fix: fix.to_string(), ..self }
    }

    pub fn shown_by(self, witness: Counterexample) -> Finding {
        Finding { explanation: Some(self), witness }
    }
}

impl Finding {
    pub fn cause(&self) -> Option<Cause> {
        self.explanation.as_ref().map(|explanation| explanation.cause)
    }
}
