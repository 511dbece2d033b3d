//! Finding the search in a user's file, and how it wants to be called, by trying. Start at `script`.

mod attempts;
mod caller;
mod compiled;
mod contents;
mod costs;
mod drafting;
mod fit;
mod found;
mod outcome;
mod refusals;
mod saved;
mod script;

pub(crate) use compiled::examine_within_own_size;
pub(crate) use found::Found;
pub(crate) use refusals::Refusal;

use crate::solver::{Language, Target};

pub(crate) fn find_function(target: &Target) -> Result<Found, Refusal> {
    if let Language::Compiled(dialect) = target.script.language {
        return compiled::find_function(target, dialect);
    }
    match &target.glue {
        Some(glue) => script::of_saved_glue(&target.script, glue),
        None => script::find(&target.script, target.function.as_deref()),
    }
}
