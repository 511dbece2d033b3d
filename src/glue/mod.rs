//! Glue: source code that puts someone's search behind one plain function, `find_path(grid, start, goal)`.
//!
//! A draft is put together from small templates and the names in the user's file. Nothing here runs a draft or knows
//! whether it is right: `check/calling/` tries them.

pub(crate) mod compiled;
mod roles;
pub(crate) mod script;

pub(crate) use roles::{Role, has_word, names_an_algorithm, rank_as_search};

use crate::solver::{Form, Glue};

/// The comment on a line of a draft that the user must complete.
pub(crate) const BLANK: &str = "<-- complete this line";

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    /// The search that it calls, as `function` or `Class.method`.
    pub entry: String,
    pub source: String,
}

impl Draft {
    pub fn form(&self) -> Form {
        Form::of_glue(&self.entry, Glue { source: self.source.clone(), file: None })
    }
}
