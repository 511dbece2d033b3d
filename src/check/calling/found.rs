//! The search that was found, and the sentences that say how it is called.

use std::time::Duration;

use crate::check::Check;
use crate::check::conventions::sample;
use crate::check::examiner::Examiner;
use crate::check::shrink::Case;
use crate::solver::{Form, Habits, Process};
use crate::util::names::excerpt;
use crate::util::words::listed;

pub(crate) struct Found {
    pub form: Form,
    /// The other functions that could be meant.
    others: Vec<String>,
}

impl Found {
    pub(super) fn among(form: Form, candidates: impl Iterator<Item = String>) -> Self {
        let mut others = Vec::new();
        for name in candidates.filter(|name| *name != form.function && is_named_as_a_search(name)) {
            if !others.contains(&excerpt(&name)) {
                others.push(excerpt(&name));
            }
        }
        Self { form, others }
    }

    /// How it was called and read.
    pub fn description(&self, process: &mut Process, habits: Habits) -> String {
        let form = &self.form;
        let mut clauses = vec![form.to_string()];
        if form.glue.is_some() {
            clauses.extend(form.marks_of_driver());
            // The order of the axes is the glue's affair.
            let without_axes = Habits { reads_row_first: false, writes_row_first: false, ..habits };
            clauses.extend(without_axes.clauses().into_iter().map(String::from));
        } else {
            clauses.extend((habits.axes() == Habits::default()).then(|| "cells are (x, y)".into()));
            clauses.extend(habits.clauses().into_iter().map(String::from));
        }
        clauses.extend(form.scope.clauses().map(String::from));
        clauses.extend(
            no_path_form(process, habits).map(|words| format!("where there is no path, it gives {words}")),
        );
        let mut text = format!("Checked the function {}: {}.", excerpt(&form.function), clauses.join("; "));
        if !form.passed_over.is_empty() {
            let lines = listed(form.passed_over.iter().map(|line| format!("line {line}")));
            text += &format!(" What begins at {lines} did not end, and was passed over.");
        }
        if !self.others.is_empty() {
            text += &format!(" For {}, pass FILE:FUNCTION.", listed(&self.others));
        }
        text
    }
}

/// A method goes by its own name, since `AStar.neighbours` is no search.
fn is_named_as_a_search(name: &str) -> bool {
    let name = name.rsplit('.').next().unwrap_or(name).to_lowercase().replace("start", "");
    ["star", "dijkstra", "bfs", "dfs", "greedy"].iter().any(|word| name.contains(word))
}

/// In words, what the function returns where there is no path.
fn no_path_form(process: &mut Process, habits: Habits) -> Option<String> {
    let mut examiner = Examiner::new(process, Check::new().timeout(Duration::from_secs(1)));
    examiner.habits = habits;
    let trial = examiner.play_one(&sample(&Case::drawn("#####/#S#G#/#####/#####/#####"), examiner.scope()));
    let has_said_none = trial.is_right && trial.left_out().is_none();
    process.request("describe", Duration::from_secs(1)).filter(|_| has_said_none).map(|words| excerpt(&words))
}
