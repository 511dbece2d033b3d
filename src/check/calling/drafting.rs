//! Trying the drafts of glue for a search, to find the one that fits it best.

use std::cmp::Reverse;
use std::time::Duration;

use super::caller::{Attempt, Caller};
use super::fit::{Fit, attempt_in_scope};
use crate::glue::Draft;
use crate::glue::script::{Drafter, Drafts, Entry};
use crate::solver::{Form, Language, Process};

/// Far more than a search of a 9x9 grid takes. A wrong draft may hang.
const TIMEOUT: Duration = Duration::from_millis(100);
/// For the likeliest search and for those after it. With the loading of the file, a refusal takes under five seconds.
const BUDGETS_IN_MILLISECONDS: [u64; 5] = [1300, 700, 400, 200, 200];
/// Once a draft fits, there will be a verdict, and it is worth longer to see that no other fits better.
const BUDGET_TO_IMPROVE: Duration = Duration::from_secs(4);
const MOST_CONFIRMATIONS: usize = 3;
const WRITTEN_SIZE: &str = "it fails on some grids, perhaps because their size is written into it as a number. Take that from the grid";

/// The draft that got furthest, though not far enough.
pub(super) struct Furthest {
    pub draft: Draft,
    /// In words that follow the name of the search.
    pub outcome: String,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Progress {
    /// The glue itself raised an error.
    NotCalled,
    Crashed,
    Returned,
    ReturnedCells,
}

pub(super) struct Drafting {
    caller: Caller,
    language: Language,
    passed_over: Vec<usize>,
    /// Of the likeliest search that has any draft.
    pub furthest: Option<Furthest>,
}

impl Drafting {
    pub fn new(process: Process, language: Language, passed_over: Vec<usize>) -> Self {
        Self { caller: Caller::new(process, TIMEOUT), language, passed_over, furthest: None }
    }

    /// The best glue for the first of the entries that any fits.
    pub fn first_fit<'a>(&mut self, entries: impl Iterator<Item = &'a Entry<'a>>) -> Option<Form> {
        let budgets = BUDGETS_IN_MILLISECONDS.map(Duration::from_millis);
        entries.zip(budgets).find_map(|(entry, budget)| self.best_fit(entry, budget))
    }

    fn best_fit(&mut self, entry: &Entry, budget: Duration) -> Option<Form> {
        let (drafter, began) = (Drafter::new(entry, self.language), self.caller.time_spent);
        // Each with whether it runs the whole of the file's search. One that does not could hide a fault.
        let mut fits: Vec<(bool, Fit)> = Vec::new();
        for drafts in drafter.drafts() {
            let allowed = if fits.is_empty() { budget } else { BUDGET_TO_IMPROVE };
            let is_settled = fits.last().is_some_and(|(is_whole, fit)| *is_whole && fit.is_perfect());
            if is_settled || self.caller.time_spent > began + allowed {
                break;
            }
            let is_whole = !drafts.bypasses_code();
            if is_whole || fits.iter().all(|(is_whole, fit)| !is_whole && !fit.is_perfect()) {
                fits.extend(self.fit_of(&drafts).map(|fit| (is_whole, fit)));
            }
        }
        if entry.has_a_written_size() && !fits.is_empty() {
            fits.retain(|(_, fit)| fit.always_finds_a_path);
            if let Some(furthest) =
                self.furthest.as_mut().filter(|furthest| furthest.draft.entry == entry.name())
            {
                furthest.outcome = WRITTEN_SIZE.into();
            }
        }
        fits.sort_by_key(|(is_whole, fit)| Reverse((*is_whole, fit.score)));
        // A draft may have worked only through a global that an earlier draft has set.
        fits.into_iter().take(MOST_CONFIRMATIONS).map(|(_, fit)| fit.form).find(|form| self.fits_afresh(form))
    }

    /// A path is better than a length, so that comes last.
    fn fit_of(&mut self, drafts: &Drafts) -> Option<Fit> {
        let returned = self.attempt(&drafts.returned());
        self.keep_if_furthest(drafts, &returned);
        if let Some(fit) = Fit::of(&mut self.caller, &returned) {
            return Some(fit);
        }
        if progress_of(&returned) < Progress::Returned {
            return None;
        }
        let mut without_cells = Vec::from_iter((!returned.has_path()).then_some(returned.form));
        for draft in drafts.left_behind() {
            let attempt = self.attempt(&draft);
            match Fit::of(&mut self.caller, &attempt) {
                Some(fit) => return Some(fit),
                None if !without_cells.is_empty() && !attempt.has_path() => without_cells.push(attempt.form),
                None => {}
            }
        }
        without_cells.iter().find_map(|form| {
            let attempt = self.caller.attempt_with_right_lengths(form)?;
            Fit::of(&mut self.caller, &attempt)
        })
    }

    fn attempt(&mut self, draft: &Draft) -> Attempt {
        let mut form = draft.form();
        form.passed_over.clone_from(&self.passed_over);
        attempt_in_scope(&mut self.caller, &form)
    }

    fn fits_afresh(&mut self, form: &Form) -> bool {
        self.caller.restart();
        let mut form = form.clone();
        form.scope.square_only = false;
        let attempt = self.caller.attempt(form, false, |_| false);
        Fit::of(&mut self.caller, &attempt).is_some()
    }

    fn keep_if_furthest(&mut self, drafts: &Drafts, attempt: &Attempt) {
        let progress = progress_of(attempt);
        let is_further = |old: &Furthest| old.draft.entry == attempt.form.function && progress > old.progress;
        if self.furthest.as_ref().is_none_or(is_further) {
            let draft = drafts.to_complete(progress == Progress::Returned);
            self.furthest = Some(Furthest { draft, outcome: outcome(&mut self.caller, attempt), progress });
        }
    }
}

fn progress_of(attempt: &Attempt) -> Progress {
    // The adapter says so of a result that is neither a path nor nothing.
    let has_returned = |detail: &str| detail.starts_with("it returned");
    if attempt.has_path() {
        Progress::ReturnedCells
    } else if attempt
        .trials
        .iter()
        .all(|trial| trial.breakdown().is_none_or(|breakdown| has_returned(&breakdown.detail)))
    {
        Progress::Returned
    } else if attempt.trials.iter().any(|trial| trial.left_out().is_none()) {
        Progress::Crashed
    } else {
        Progress::NotCalled
    }
}

/// What the search did in an attempt that has just ended, as a clause.
pub(super) fn outcome(caller: &mut Caller, attempt: &Attempt) -> String {
    if attempt.has_path() {
        return "it returned cells, but too few of them were a path from the start to the goal".into();
    }
    match attempt.trials.iter().find_map(|trial| trial.breakdown()) {
        Some(breakdown) if ["it ", "the "].iter().any(|word| breakdown.detail.starts_with(word)) => {
            breakdown.detail.clone()
        }
        Some(breakdown) => format!("it ended with {}", breakdown.detail),
        None => match (caller.last_result(), caller.last_exception()) {
            (_, Some(exception)) => exception,
            (Some(number), None)
                if number.trim_matches('`').parse::<f64>().is_ok_and(|number| number > 0.0) =>
            {
                format!(
                    "it gave numbers such as {number}, but too few of them were the length of a shortest path"
                )
            }
            (result, None) => format!("it gave {} where there is a path", result.unwrap_or("nothing".into())),
        },
    }
}
