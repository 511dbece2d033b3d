//! What the adapter finds in a user's file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use crate::glue::script::{Function, Outline};
use crate::solver::{Form, Language};

#[derive(Deserialize)]
pub(super) struct Contents {
    #[serde(flatten)]
    pub outline: Outline,
    /// Those of statements that failed as the file was run.
    pub errors: Vec<String>,
    pub syntax_error: Option<SyntaxError>,
    /// Each with the names that the file wanted from it.
    pub missing_modules: BTreeMap<String, Vec<String>>,
    /// The lines of the statements that never end.
    pub passed_over: Vec<usize>,
}

#[derive(Deserialize)]
pub(super) struct SyntaxError {
    /// `None` for the file itself.
    pub file: Option<PathBuf>,
    /// What follows the name of the file, such as `:12`.
    pub place: String,
    pub text: String,
    pub message: String,
}

impl Contents {
    /// Those of its own functions and classes.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let functions = self.outline.functions.iter().filter(|function| !function.is_imported);
        functions.map(|function| &*function.name).chain(self.outline.classes.iter().map(|class| &*class.name))
    }

    /// A list for each function that could be a search, or only for the one with this name. The likeliest come first.
    pub fn forms(&self, language: Language, name: Option<&str>) -> Vec<Vec<Form>> {
        let forms = |function: &Function| plain_forms(function, language, &self.outline.literals);
        let is_wanted =
            |function: &&Function| name.map_or(!function.is_imported, |name| function.name == name);
        let wanted = self.outline.functions.iter().filter(is_wanted);
        let fitting: Vec<&Function> = wanted.filter(|function| !forms(function).is_empty()).collect();
        let mut ranked: Vec<&Function> = fitting.iter().rev().copied().collect();
        ranked.sort_by_key(|Function { name, .. }| {
            // A wrapper comes before what it wraps, which may rely on globals that the wrapper sets.
            let is_wrapped = fitting.iter().any(|other| other.name != *name && other.uses.contains(name));
            let words = ["star", "dijkstra", "solve", "path", "search"];
            (is_wrapped, words.map(|word| !name.to_lowercase().contains(word)))
        });
        ranked.into_iter().map(forms).collect()
    }
}

fn plain_forms(function: &Function, language: Language, literals: &[serde_json::Value]) -> Vec<Form> {
    let Function { name, parameters, required, .. } = function;
    let forms = |parameters: &[String]| Form::all(language, name, parameters, literals);
    if function.takes_any {
        return [3, 5].into_iter().flat_map(|count| forms(&vec![String::new(); count])).collect();
    }
    // A grid, a start and a goal are passed even if they have defaults.
    forms(&parameters[..(*required).max(3).min(parameters.len())])
}
