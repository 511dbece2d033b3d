//! Glue that the user has saved, and perhaps changed. It is trusted, so any path or length that it gives gets a verdict.

use std::time::Duration;

use super::caller::Caller;
use super::fit::{attempt_in_scope, with_scope};
use super::outcome;
use crate::solver::{Form, Process};

const TIMEOUT: Duration = Duration::from_secs(1);

/// The form with its scope, or else what the glue did in place of giving a path.
pub(super) fn working_form(process: Process, form: &Form) -> Result<Form, String> {
    let mut caller = Caller::new(process, TIMEOUT);
    let attempt = attempt_in_scope(&mut caller, form);
    if attempt.has_path() {
        return Ok(with_scope(&mut caller, &attempt));
    }
    let outcome = outcome::in_words(&mut caller, &attempt);
    let lengths = caller.attempt_as_lengths(&attempt.form);
    if lengths.has_length() { Ok(with_scope(&mut caller, &lengths)) } else { Err(outcome) }
}
