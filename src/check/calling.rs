//! Finding the function in a user's file, and how it wants to be called, by trying.

use std::time::Duration;

use serde::Deserialize;

use super::Check;
use super::conventions::{Reading, samples};
use super::examiner::{Examiner, Trial};
use super::shrink::Case;
use crate::error::{Error, Result};
use crate::solver::{Form, Habits, Language, Process, Script, Subject};
use crate::util::names::{excerpt, excerpt_of};
use crate::util::words::listed;

const IMPORT_TIME: Duration = Duration::from_secs(15);
const SAMPLES: usize = 8;

#[derive(Deserialize)]
struct Contents {
    /// Each with its parameters.
    functions: Vec<(String, Vec<String>)>,
    /// Those of statements that failed as the file was run.
    errors: Vec<String>,
}

/// The form that works best, and the other functions that could be meant.
pub(crate) fn find_function(script: &Script, name: Option<&str>) -> Result<(Form, Vec<String>)> {
    let refusal = |text: String| Error::new(format!("{}: {text}", script.path.display()));
    let mut process = script.start(None)?;
    let listing = process.request("list", IMPORT_TIME).and_then(|json| serde_json::from_str(&json).ok());
    let Some(Contents { mut functions, errors }) = listing else {
        return Err(refusal(never_returns(script.language, &process.log())));
    };
    let names: Vec<String> = functions.iter().map(|function| excerpt(&function.0)).collect();
    let trouble = errors
        .first()
        .map(|error| format!(" Running the file gave {}.", excerpt_of(400, error)))
        .unwrap_or_default();
    functions.retain(|function| name.is_none_or(|name| function.0 == name));
    if let Some(name) = name.filter(|_| functions.is_empty()) {
        return Err(refusal(format!(
            "there is no function `{}`; it has {}.{trouble}",
            excerpt(name),
            or_none(&names)
        )));
    }
    // A wrapper comes after what it wraps.
    functions.reverse();
    functions.sort_by_key(|(name, _)| {
        ["star", "dijkstra", "solve", "path", "search"].map(|word| !name.to_lowercase().contains(word))
    });
    let forms: Vec<Vec<Form>> =
        functions.iter().map(|(name, parameters)| Form::all(script.language, name, parameters)).collect();
    let mut attempts = Attempts { process, cases: samples(0), first_crash: None };
    // A function that keeps state from call to call works only once in a process.
    let found = forms
        .iter()
        .find_map(|forms| attempts.best(forms, false))
        .or_else(|| forms.iter().take(2).find_map(|forms| attempts.best(&forms[..forms.len().min(6)], true)));
    let Some(form) = found else {
        let tried: Vec<String> =
            forms.iter().filter_map(|forms| Some(excerpt(&forms.first()?.function))).collect();
        let why = match (&tried[..], attempts.first_crash) {
            ([], _) => {
                format!("no function takes just a grid, a start and a goal; it has {}.", or_none(&names))
            }
            (_, None) => format!(
                "{} gave no path from the start to the goal, on any kind of grid that was tried.",
                listed(tried)
            ),
            (_, Some(crash)) => format!(
                "{} gave no path on any kind of grid that was tried. The first failure: {crash}.",
                listed(tried)
            ),
        };
        return Err(refusal(format!("{why}{trouble}\n\n{}", wrapper(script.language))));
    };
    let is_search = |name: &&String| {
        ["star", "dijkstra", "bfs", "dfs", "greedy"].iter().any(|word| name.to_lowercase().contains(word))
    };
    let others = forms
        .iter()
        .filter_map(|forms| Some(&forms.first()?.function))
        .filter(|other| **other != form.function);
    let others = others.filter(is_search).map(|other| excerpt(other)).collect();
    Ok((form, others))
}

/// In words, what the function returns where there is no path.
pub(crate) fn no_path_form(process: &mut Process, habits: Habits) -> Option<String> {
    let mut examiner = Examiner::new(process, Check::new().timeout(Duration::from_secs(1)));
    examiner.habits = habits;
    let is_right = examiner.play_one(&Case::drawn("#####/#S#G#/#####/#####/#####")).is_right;
    process.request("describe", Duration::from_secs(1)).filter(|_| is_right).map(|words| excerpt(&words))
}

struct Attempts {
    process: Process,
    cases: Vec<Case>,
    first_crash: Option<String>,
}

impl Attempts {
    fn best(&mut self, forms: &[Form], afresh: bool) -> Option<Form> {
        let (mut best, samples) = (None, if afresh { 4 } else { SAMPLES });
        for form in forms {
            for form in [form.clone(), form.taking_the_last_list()] {
                let Some(Reading { spanning, legal, .. }) = self.read(&form, samples, afresh) else { break };
                if legal == samples {
                    return Some(form);
                }
                // One that lacks a move finds few of the paths.
                if (2 * spanning >= samples || legal >= 2)
                    && best.as_ref().is_none_or(|(score, _)| spanning + legal > *score)
                {
                    best = Some((spanning + legal, form));
                }
            }
        }
        best.map(|(_, form)| form)
    }

    /// `None` as soon as the form is plainly wrong.
    fn read(&mut self, form: &Form, samples: usize, afresh: bool) -> Option<Reading> {
        self.process.instruct(format!("form {}\n", serde_json::json!(form)));
        let mut examiner = Examiner::new(&mut self.process, Check::new().timeout(Duration::from_millis(250)));
        let mut trials: Vec<Trial> = Vec::new();
        for case in &self.cases[..samples] {
            if afresh {
                examiner.restart();
            }
            trials.push(examiner.play_one(case));
            let breakdowns = trials.iter().filter(|trial| trial.reply.is_err()).count();
            let has_no_path = trials.iter().all(|trial| trial.path().is_none_or(|path| path.len() < 2));
            if has_no_path && (breakdowns == 3 - usize::from(afresh) || trials.len() == samples) {
                let crash = trials.into_iter().find_map(|trial| trial.reply.err());
                self.first_crash = self.first_crash.take().or(crash.map(|crash| crash.detail));
                return None;
            }
        }
        Some(Reading::of(&trials))
    }
}

fn or_none(names: &[String]) -> String {
    if names.is_empty() { "none".into() } else { listed(names.iter().take(12)) }
}

fn never_returns(language: Language, log: &[String]) -> String {
    let line = log
        .iter()
        .rfind(|line| line.starts_with("line "))
        .map(|line| format!(" from {line}"))
        .unwrap_or_default();
    let guard = match language {
        Language::Python => "if __name__ == \"__main__\":\n        main()  # the demonstration",
        Language::Javascript => "if (require.main === module) {\n      main(); // the demonstration\n    }",
    };
    format!("importing the file does not return{line}. Put what runs there under a guard:\n\n    {guard}")
}

fn wrapper(language: Language) -> String {
    let lines = match language {
        Language::Python => {
            "def find_path(grid, start, goal):\n        # grid[row][column] is 1 for a wall; start and goal are (row, column).\n        \
             solver = YourClass(grid)\n        return solver.search(start, goal)  # a list of cells, or None"
        }
        Language::Javascript => {
            "function findPath(grid, start, goal) {\n      // grid[row][column] is 1 for a wall; start and goal are [row, column].\n      \
             return new YourClass(grid).search(start, goal); // an array of cells, or null\n    }"
        }
    };
    format!("Add a function like this at the end of the file:\n\n    {lines}")
}
