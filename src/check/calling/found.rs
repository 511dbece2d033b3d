//! The search that was found, and the sentences that say how it is called.

use std::time::Duration;

use crate::check::conventions::sample;
use crate::check::examiner::Examiner;
use crate::check::shrink::Case;
use crate::check::{Check, Report};
use crate::glue::names_an_algorithm;
use crate::solver::{Form, Habits, Process};
use crate::util::names::excerpt;
use crate::util::words::listed;

pub(crate) struct Found {
    pub form: Form,
    /// The other functions that could be meant.
    pub(super) others: Vec<String>,
    /// What a draft of glue takes upon itself, as clauses such as "sets ROWS and COLS".
    pub(super) guesses: Vec<String>,
    /// A search that was tried first, and gave no path.
    pub(super) likelier: Option<String>,
}

impl Found {
    pub(super) fn among(form: Form, candidates: impl Iterator<Item = String>) -> Self {
        let mut others = Vec::new();
        for name in candidates.filter(|name| *name != form.function && names_an_algorithm(name)) {
            if !others.contains(&excerpt(&name)) {
                others.push(excerpt(&name));
            }
        }
        Self { form, others, guesses: Vec::new(), likelier: None }
    }

    /// A pass must not be taken for one of a likelier search, which could not be called.
    pub fn add_remarks(&self, report: &mut Report) {
        if let Some(name) = self.likelier.as_deref().map(excerpt) {
            let remark = format!(
                "`{name}` gave no path however it was called, so it was not checked. To see why, check FILE:{name}."
            );
            report.remarks.insert(0, remark);
        }
    }

    /// How it was called and read.
    pub fn description(&self, process: &mut Process, habits: Habits) -> String {
        let form = &self.form;
        let mut clauses = vec![form.to_string()];
        if form.glue.is_some() {
            clauses.extend((!self.guesses.is_empty()).then(|| format!("the glue {}", listed(&self.guesses))));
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
            text += &format!(" To check {}, pass FILE:FUNCTION.", listed(&self.others));
        }
        text
    }
}

/// In words, what the function returns where there is no path.
fn no_path_form(process: &mut Process, habits: Habits) -> Option<String> {
    let mut examiner = Examiner::new(process, Check::new().timeout(Duration::from_secs(1)));
    examiner.habits = habits;
    let trial = examiner.play_one(&sample(&Case::drawn("#####/#S#G#/#####/#####/#####"), examiner.scope()));
    let has_said_none = trial.is_right && trial.left_out().is_none();
    process.request("describe", Duration::from_secs(1)).filter(|_| has_said_none).map(|words| excerpt(&words))
}
