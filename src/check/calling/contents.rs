//! What the adapter finds in a user's file.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

use super::refusals;
use crate::error::Result;
use crate::glue::script::{Function, Outline};
use crate::solver::{Form, Glue, Language, Process, Script, Subject};

const IMPORT_TIME: Duration = Duration::from_secs(15);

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
    /// Gives the process too, in which the file is now loaded. For `glue`, it is loaded without a screen.
    pub fn list(script: &Script, glue: Option<Glue>, passed_over: &[usize]) -> Result<(Self, Process)> {
        let mut form = Form::for_listing(glue, passed_over);
        let mut process = script.start(Some(&form))?;
        let listing = process.request("list", IMPORT_TIME);
        let Some(mut contents) = listing.and_then(|json| serde_json::from_str::<Self>(&json).ok()) else {
            return Err(refusals::never_returns(script, &process.log()));
        };
        if !contents.passed_over.is_empty() {
            // The process is started again after a hang, and need not wait for those statements each time.
            form.passed_over.extend(&contents.passed_over);
            process = script.start(Some(&form))?;
        }
        contents.passed_over = form.passed_over;
        Ok((contents, process))
    }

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
