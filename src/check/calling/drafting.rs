//! Trying the drafts of glue for a search, to find the one that fits it best.

use std::cmp::Reverse;
use std::time::Duration;

use super::caller::{Attempt, Caller};
use super::fit::{Fit, attempt_in_scope};
use super::outcome::{self, Progress};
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

pub(super) struct Glued {
    pub form: Form,
    /// What the glue takes upon itself, as clauses such as "sets ROWS and COLS".
    pub guesses: Vec<String>,
}

/// The draft that got furthest, though not far enough.
pub(super) struct Furthest {
    pub draft: Draft,
    /// In words that follow the name of the search.
    pub outcome: String,
    progress: Progress,
}

struct Fitting {
    fit: Fit,
    guesses: Vec<String>,
    /// Such a draft could hide a fault, so any other is better.
    bypasses_code: bool,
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
    pub fn first_fit(&mut self, entries: &[Entry]) -> Option<Glued> {
        let budgets = BUDGETS_IN_MILLISECONDS.map(Duration::from_millis);
        entries.iter().zip(budgets).find_map(|(entry, budget)| self.best_fit(entry, budget))
    }

    fn best_fit(&mut self, entry: &Entry, budget: Duration) -> Option<Glued> {
        let mut fittings = self.fittings(entry, budget);
        if let Some(line) = entry.line_with_a_size().filter(|_| !fittings.is_empty()) {
            fittings.retain(|fitting| fitting.fit.always_finds_a_path);
            if let Some(furthest) =
                self.furthest.as_mut().filter(|furthest| furthest.draft.entry == entry.name())
            {
                furthest.outcome = format!(
                    "it fails on some grids, perhaps because their size is written into `{line}`. If so, take the size from the grid"
                );
            }
        }
        fittings.sort_by_key(|fitting| (fitting.bypasses_code, Reverse(fitting.fit.score)));
        // A draft may have worked only through a global that an earlier draft has set.
        let best = fittings
            .into_iter()
            .take(MOST_CONFIRMATIONS)
            .find(|fitting| self.fits_afresh(&fitting.fit.form))?;
        Some(Glued { form: best.fit.form, guesses: best.guesses })
    }

    /// Ends at the first draft that cannot be bettered.
    fn fittings(&mut self, entry: &Entry, budget: Duration) -> Vec<Fitting> {
        let (drafter, began) = (Drafter::new(entry, self.language), self.caller.time_spent);
        let mut fittings: Vec<Fitting> = Vec::new();
        for drafts in drafter.drafts() {
            let allowed = if fittings.is_empty() { budget } else { BUDGET_TO_IMPROVE };
            let is_settled = fittings.last().is_some_and(|last| !last.bypasses_code && last.fit.is_perfect());
            if is_settled || self.caller.time_spent > began + allowed {
                break;
            }
            let bypasses_code = drafts.bypasses_code();
            let could_be_best =
                !bypasses_code || fittings.iter().all(|other| other.bypasses_code && !other.fit.is_perfect());
            if could_be_best && let Some((fit, place)) = self.fit_of(&drafts) {
                fittings.push(Fitting { fit, guesses: drafts.guesses(place), bypasses_code });
            }
        }
        fittings
    }

    /// Gives the place where the answer was left too, if it was not returned. A length is the last resort.
    fn fit_of(&mut self, drafts: &Drafts) -> Option<(Fit, Option<String>)> {
        let returned = self.attempt(&drafts.returned());
        self.keep_if_furthest(drafts, &returned);
        if let Some(fit) = Fit::of(&mut self.caller, &returned) {
            return Some((fit, None));
        }
        let mut without_cells = match Progress::of(&returned) {
            Progress::Returned => vec![(returned.form, None)],
            // Other cells are meant as the path, and a right one elsewhere would not excuse them.
            Progress::ReturnedCells if drafts.returns_visited_cells() => Vec::new(),
            _ => return None,
        };
        for (place, draft) in drafts.left_behind() {
            let attempt = self.attempt(&draft);
            match Fit::of(&mut self.caller, &attempt) {
                Some(fit) => return Some((fit, Some(place))),
                // Its path is wrong. That its parents or its distances are right would not excuse it either.
                None if attempt.has_path() && drafts.is_the_path(&place) => return None,
                None if !attempt.has_cells() => without_cells.push((attempt.form, Some(place))),
                None => {}
            }
        }
        without_cells.into_iter().find_map(|(form, place)| {
            let attempt = self.caller.attempt_with_right_lengths(&form)?;
            Some((Fit::of(&mut self.caller, &attempt)?, place))
        })
    }

    fn attempt(&mut self, draft: &Draft) -> Attempt {
        let mut form = draft.form();
        form.passed_over.clone_from(&self.passed_over);
        attempt_in_scope(&mut self.caller, &form)
    }

    fn fits_afresh(&mut self, form: &Form) -> bool {
        self.caller.restart();
        // Otherwise grids would be filled out, and `Fit` could not see again that they need to be.
        let mut form = form.clone();
        form.scope.square_only = false;
        let mut attempt = self.caller.attempt(form, false, |_| false);
        attempt.lines = self.caller.lines_in(&attempt, false);
        Fit::of(&mut self.caller, &attempt).is_some()
    }

    fn keep_if_furthest(&mut self, drafts: &Drafts, attempt: &Attempt) {
        let progress = Progress::of(attempt);
        let is_further = |old: &Furthest| old.draft.entry == attempt.form.function && progress > old.progress;
        if self.furthest.as_ref().is_none_or(is_further) {
            let draft = drafts.to_complete(progress >= Progress::Returned);
            self.furthest =
                Some(Furthest { draft, outcome: outcome::in_words(&mut self.caller, attempt), progress });
        }
    }
}
