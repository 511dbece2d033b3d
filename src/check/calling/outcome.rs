//! How far a search got in an attempt that gave no verdict, and the words for that.

use super::caller::{Attempt, Caller};
use crate::check::trial::Trial;
use crate::judge::Verdict;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Progress {
    /// The glue itself raised an error.
    NotCalled,
    Crashed,
    Returned,
    ReturnedCells,
}

impl Progress {
    pub fn of(attempt: &Attempt) -> Self {
        if attempt.has_cells() {
            Self::ReturnedCells
        } else if attempt.trials.iter().all(has_returned) {
            Self::Returned
        } else if attempt.trials.iter().any(|trial| trial.left_out().is_none()) {
            Self::Crashed
        } else {
            Self::NotCalled
        }
    }
}

/// Whether the search ran to its end. Its result may still be no path and no `None`, but a set or some object.
pub(super) fn has_returned(trial: &Trial) -> bool {
    // Both adapters begin the report of such a result with these words.
    trial.breakdown().is_none_or(|breakdown| breakdown.detail.starts_with("it returned"))
}

/// What the search did in an attempt that has just ended, as a clause.
pub(super) fn in_words(caller: &mut Caller, attempt: &Attempt) -> String {
    if attempt.has_cells() {
        return "it returned cells, but too few of them were a path from the start to the goal".into();
    }
    if let Some((trial, breakdown)) =
        attempt.trials.iter().find_map(|trial| Some((trial, trial.breakdown()?)))
    {
        return match breakdown.verdict {
            Verdict::Crashed if !has_returned(trial) => format!("it crashed with {}", breakdown.detail),
            _ => breakdown.detail.clone(),
        };
    }
    let result = caller.last_result().unwrap_or("nothing".into());
    let is_a_length = result.trim_matches('`').parse::<f64>().is_ok_and(|number| number > 0.0);
    match caller.last_exception() {
        Some(exception) => exception,
        None if is_a_length => format!(
            "it gave numbers such as {result}, but too few of them were the length of a shortest path"
        ),
        None => format!("it gave {result} on grids that have a path"),
    }
}
