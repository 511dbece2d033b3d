//! Finding the search in a user's file, and how it wants to be called, by trying. Start at `script`.

mod attempts;
mod caller;
mod contents;
mod costs;
mod drafting;
mod fit;
mod found;
mod refusals;
mod saved;
mod script;

pub(crate) use found::Found;
pub(crate) use refusals::Refusal;

use crate::solver::Target;

pub(crate) fn find_function(target: &Target) -> Result<Found, Refusal> {
    match &target.glue {
        Some(glue) => script::of_saved_glue(&target.script, glue),
        None => script::find(&target.script, target.function.as_deref()),
    }
}
