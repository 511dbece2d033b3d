//! Finding the function in a user's file, and how it wants to be called, by trying.

mod attempts;
mod contents;
mod refusals;

use std::time::Duration;

use super::Check;
use super::examiner::Examiner;
use super::shrink::Case;
use crate::solver::{Form, Habits, Process, Subject, Target};
use crate::util::names::excerpt;
use crate::util::words::listed;
use attempts::Attempts;
use contents::Contents;
pub(crate) use refusals::Refusal;

const IMPORT_TIME: Duration = Duration::from_secs(15);
/// A new process for each query is slow, so only the likeliest functions and forms are tried in that way.
const FUNCTIONS_TRIED_AFRESH: usize = 2;
const FORMS_TRIED_AFRESH: usize = 12;

pub(crate) struct Found {
    pub form: Form,
    /// The other functions that could be meant.
    others: Vec<String>,
}

pub(crate) fn find_function(target: &Target) -> Result<Found, Refusal> {
    let (script, name) = (&target.script, target.function.as_deref());
    let mut process = script.start(None)?;
    let listing = process.request("list", IMPORT_TIME);
    let Some(contents) = listing.and_then(|json| serde_json::from_str::<Contents>(&json).ok()) else {
        return Err(refusals::never_returns(script, &process.log()).into());
    };
    let forms = contents.forms(script.language, name);
    let mut attempts = Attempts::new(process);
    let mut form = working_form(&mut attempts, &forms);
    if form.is_none() {
        // In a file that it imports, a syntax error matters only if the function needs that file.
        if let Some(error) = &contents.syntax_error {
            return Err(refusals::syntax_error(script, error).into());
        }
        form = forms.iter().find_map(|forms| attempts.of_a_broken_function(&forms[0].function));
    }
    let functions: Vec<&str> = forms.iter().map(|forms| forms[0].function.as_str()).collect();
    let Some(form) = form else {
        return Err(match name {
            Some(name) if !contents.has(name) => refusals::no_such_function(script, &contents, name),
            _ => refusals::none_works(script, &contents, &functions, &attempts.complaint()),
        }
        .into());
    };
    let others = functions.into_iter().filter(|&other| other != form.function && is_named_as_a_search(other));
    Ok(Found { others: others.map(excerpt).collect(), form })
}

/// `forms` has a list for each function.
fn working_form(attempts: &mut Attempts, forms: &[Vec<Form>]) -> Option<Form> {
    if let Some(form) = forms.iter().find_map(|forms| attempts.best(forms, false)) {
        return Some(form);
    }
    // A function that keeps state from call to call works only once in a process.
    let mut likeliest = forms.iter().take(FUNCTIONS_TRIED_AFRESH);
    likeliest.find_map(|forms| attempts.best(&forms[..forms.len().min(FORMS_TRIED_AFRESH)], true))
}

fn is_named_as_a_search(name: &str) -> bool {
    ["star", "dijkstra", "bfs", "dfs", "greedy"].iter().any(|word| name.to_lowercase().contains(word))
}

impl Found {
    /// How it was called and read.
    pub fn description(&self, process: &mut Process, habits: Habits) -> String {
        let mut clauses = vec![self.form.to_string()];
        clauses.extend((habits.axes() == Habits::default()).then(|| "cells are (x, y)".into()));
        clauses.extend(habits.clauses().into_iter().map(String::from));
        clauses.extend(
            no_path_form(process, habits).map(|words| format!("where there is no path, it gives {words}")),
        );
        let others =
            (!self.others.is_empty()).then(|| format!(" For {}, pass FILE:FUNCTION.", listed(&self.others)));
        format!(
            "Checked the function {}: {}.{}",
            excerpt(&self.form.function),
            clauses.join("; "),
            others.unwrap_or_default()
        )
    }
}

/// In words, what the function returns where there is no path.
fn no_path_form(process: &mut Process, habits: Habits) -> Option<String> {
    let mut examiner = Examiner::new(process, Check::new().timeout(Duration::from_secs(1)));
    examiner.habits = habits;
    let is_right = examiner.play_one(&Case::drawn("#####/#S#G#/#####/#####/#####")).is_right;
    process.request("describe", Duration::from_secs(1)).filter(|_| is_right).map(|words| excerpt(&words))
}
