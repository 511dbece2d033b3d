//! Calling a plain function in one form after another, until its answers make sense.

use std::cmp::Reverse;
use std::time::Duration;

use super::caller::{Attempt, Caller, SAMPLES, WALLED_IN, WITH_DOORS};
use super::costs::with_costs;
use super::outcome::has_returned;
use crate::check::conventions::Lengths;
use crate::check::shrink::Case;
use crate::check::trial::Trial;
use crate::grid::Point;
use crate::judge::Verdict;
use crate::solver::{Form, Process};

/// After this many breakdowns and no path, a form is given up.
const MOST_BREAKDOWNS: usize = 3;
const TIMEOUT: Duration = Duration::from_millis(250);
/// Each function has this much time for all its forms, since one that hangs does so in every form.
const BUDGET: Duration = Duration::from_secs(20);
/// A function that neither hangs nor gives a cell in this time is no plain search, and may need glue.
const SILENT_BUDGET: Duration = Duration::from_millis(800);
/// A new process for each query is slow, so only the likeliest functions and forms are tried in that way.
const FUNCTIONS_TRIED_AFRESH: usize = 2;
const FORMS_TRIED_AFRESH: usize = 12;

impl Attempt {
    fn has_broken_down(&self) -> bool {
        !self.has_path() && self.breakdowns() >= MOST_BREAKDOWNS
    }

    /// By the length of a path, since ties may be broken at random.
    fn answers_unlike(&self, other: &Self) -> bool {
        let length = |trial: &Trial| trial.path().map(<[Point]>::len);
        let mut pairs = self.trials.iter().zip(&other.trials);
        pairs.any(|(a, b)| a.reply.is_ok() && b.reply.is_ok() && length(a) != length(b))
    }

    /// How many answers are a walk from one end of their query. A helper that returns cells seldom gives those.
    fn walks(&self) -> usize {
        let is_near = |a: Point, b: Point| a.chebyshev(b) <= 1;
        let is_walk = |trial: &&Trial| {
            let Some(path @ [first, .., last]) = trial.path() else { return false };
            let is_at_an_end = |cell| is_near(cell, trial.query.start) || is_near(cell, trial.query.goal);
            path.array_windows().all(|&[from, to]| is_near(from, to))
                && [*first, *last].into_iter().any(is_at_an_end)
        };
        self.trials.iter().filter(is_walk).count()
    }
}

pub(super) struct Attempts {
    caller: Caller,
    /// In the order in which they were made.
    failed: Vec<Attempt>,
}

impl Attempts {
    pub fn new(process: Process) -> Self {
        Self { caller: Caller::new(process, TIMEOUT), failed: Vec::new() }
    }

    /// The first form in which it finds paths and heeds walls, or else takes the costs of cells. Failing that, the
    /// first form in which it treats walls as costly floor.
    pub fn best(&mut self, forms: &[Form], afresh: bool) -> Option<Form> {
        let (limit, silent_limit) =
            (self.caller.time_spent + BUDGET, self.time_without_hangs() + SILENT_BUDGET);
        let (mut over_costs, mut through_walls) = (None, None);
        let (mut answered, mut hung) = (Vec::new(), Vec::new());
        // A new process for each query is slow, so there are fewer.
        let is_over = |attempt: &Attempt| match attempt.trials.len() {
            asked if afresh => asked == SAMPLES / 2 || asked > 0 && !attempt.has_path(),
            _ => attempt.has_broken_down(),
        };
        for form in forms {
            if self.caller.time_spent > limit
                || answered.is_empty() && self.time_without_hangs() > silent_limit
            {
                break;
            }
            // With the wrong kind of cell, the goal is never equal, and it may hang whatever marks the walls.
            let is_among = |others: &[&Form]| others.iter().any(|other| other.passes_cells_like(form));
            if is_among(&hung) && !answered.is_empty() && !is_among(&answered) {
                continue;
            }
            let attempt = self.caller.attempt_with_either_list(form, afresh, is_over);
            if attempt.lines.is_some() {
                return Some(attempt.form);
            }
            if attempt.has_path() {
                answered.push(form);
            } else if attempt.trials.iter().any(|trial| trial.verdict() == Verdict::Timeout) {
                hung.push(form);
            }
            let reading = attempt.reading();
            // One that lacks a move finds few of the paths.
            if reading.spanning < 2 || reading.through_walls > 1 || self.overlooks_walls(&attempt) {
                self.failed.push(attempt);
                continue;
            }
            if afresh {
                self.caller.restart();
            }
            let comes_through = self.caller.comes_through_walls(&attempt.form);
            let form = with_costs(&mut self.caller, &attempt);
            match (comes_through, form.scope.no_walls) {
                (false, _) => return Some(form),
                (true, true) => over_costs.get_or_insert(form),
                (true, false) => through_walls.get_or_insert(attempt.form),
            };
        }
        over_costs.or(through_walls)
    }

    /// One that reads no cell has a fault of its own, which no other form would mend.
    fn overlooks_walls(&mut self, attempt: &Attempt) -> bool {
        self.caller.jumps_over_walls(attempt) && !self.caller.reads_no_cell(&attempt.form)
    }

    /// For a function that keeps state from call to call, and so works only once in a process. `forms` has a list for
    /// each function, likeliest first.
    pub fn best_afresh(&mut self, forms: &[Vec<Form>]) -> Option<Form> {
        let mut likeliest = forms.iter().take(FUNCTIONS_TRIED_AFRESH);
        likeliest.find_map(|forms| self.best(&forms[..forms.len().min(FORMS_TRIED_AFRESH)], true))
    }

    fn time_without_hangs(&self) -> Duration {
        self.caller.time_spent - self.caller.time_hanging
    }

    /// For a function that has given no path in any form, the form in which most of its lengths are right.
    pub fn best_for_lengths(&mut self, function: &str) -> Option<Form> {
        let failed = || self.failed.iter().filter(|attempt| attempt.form.function == function);
        if failed().any(Attempt::has_path) {
            return None;
        }
        let (limit, mut attempts) = (self.caller.time_spent + SILENT_BUDGET, Vec::new());
        for quiet in failed().filter(|attempt| !attempt.has_broken_down()) {
            if self.caller.time_spent <= limit {
                attempts.extend(self.caller.attempt_with_right_lengths(&quiet.form));
            }
        }
        // A function over costs takes any number for a wall, but only its own mark cuts a goal off.
        let rank = |attempt: &Attempt| {
            let walled_in = self.caller.ask_with(attempt.habits(), &attempt.form, &Case::drawn(WALLED_IN));
            (walled_in.length().is_some(), Reverse(Lengths::of(&attempt.trials).right))
        };
        let best = attempts.into_iter().min_by_key(rank)?;
        Some(with_costs(&mut self.caller, &best)).filter(|form| !self.caller.comes_through_walls(form))
    }

    /// The form of a function that worked in none, if its answers show that the fault is its own and not our guess's.
    pub fn of_a_broken_function(&mut self, function: &str) -> Option<Form> {
        if let Some(form) = self.form_with_wrong_paths(function) {
            return Some(form);
        }
        let failed = self.failed.iter().filter(|attempt| attempt.form.function == function);
        let forms: Vec<Form> =
            failed.filter(|attempt| attempt.has_broken_down()).map(|attempt| attempt.form.clone()).collect();
        let (limit, silent_limit) =
            (self.caller.time_spent + BUDGET, self.time_without_hangs() + SILENT_BUDGET);
        forms.into_iter().find(|form| {
            self.caller.time_spent <= limit
                && self.time_without_hangs() <= silent_limit
                && self.breaks_down_only_at_the_goal(form)
        })
    }

    /// The best of the forms in which it walks. `None` if it reads the grid but answers alike for every wall mark,
    /// since we may not have tried its mark.
    pub fn form_with_wrong_paths(&mut self, function: &str) -> Option<Form> {
        let failed = || self.failed.iter().filter(|attempt| attempt.form.function == function);
        let best = failed().filter(|attempt| 2 * attempt.walks() >= SAMPLES).min_by_key(|attempt| {
            let reading = attempt.reading();
            (Reverse(reading.legal), reading.through_walls)
        })?;
        let heeds_the_marks =
            failed().any(|other| other.form.passes_cells_like(&best.form) && other.answers_unlike(best));
        let form = best.form.clone();
        (heeds_the_marks || self.caller.reads_no_cell(&form)).then_some(form)
    }

    /// A function that does so has understood the walls and both ends, and fails as it builds the path.
    fn breaks_down_only_at_the_goal(&mut self, form: &Form) -> bool {
        let mut ask = |rows| self.caller.ask(form, &Case::drawn(rows));
        ask(WALLED_IN).reply.is_ok() && !has_returned(&ask(WITH_DOORS))
    }
}
