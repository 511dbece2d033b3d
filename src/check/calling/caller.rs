//! Asks a function for small paths, in any form.

use std::time::Duration;

use crate::check::Check;
use crate::check::conventions::{Lengths, LineReading, Reading, sample, samples};
use crate::check::examiner::Examiner;
use crate::check::shrink::Case;
use crate::check::trial::Trial;
use crate::grid::Rules;
use crate::solver::{Form, Habits, Process, Recorder, Subject, Timeout};

pub(super) const SAMPLES: usize = 8;
/// Each is the same with x and y swapped. Only the second has a path.
pub(super) const WALLED_IN: &str = "#######/#S..#.#/#...#.#/#...#.#/#####.#/#....G#/#######";
pub(super) const WITH_DOORS: &str = "#######/#S..#.#/#.....#/#...#.#/##.##.#/#....G#/#######";
const OPEN: &str = "#######/#S....#/#.....#/#.....#/#.....#/#....G#/#######";
/// About what it takes on our side to write a form and a query, and to judge the reply.
const ROUND_TRIP: Duration = Duration::from_micros(200);

/// A form, and what the samples got in it.
pub(super) struct Attempt {
    pub form: Form,
    pub trials: Vec<Trial>,
    /// How to read the answers, if they are known to be lines at any angle.
    pub lines: Option<LineReading>,
}

impl Attempt {
    /// Whether some answer has two cells or more.
    pub fn has_path(&self) -> bool {
        self.trials.iter().any(|trial| trial.points() > 1)
    }

    pub fn has_cells(&self) -> bool {
        self.trials.iter().any(|trial| trial.points() > 0)
    }

    pub fn has_length(&self) -> bool {
        self.trials.iter().filter_map(Trial::length).any(|length| length > 0.0)
    }

    pub fn breakdowns(&self) -> usize {
        self.trials.iter().filter(|trial| trial.reply.is_err()).count()
    }

    pub fn reading(&self) -> Reading {
        Reading::of(&self.trials)
    }

    pub fn habits(&self) -> Habits {
        let habits = if self.form.scope.length_only {
            Lengths::of(&self.trials).habits
        } else if let Some(lines) = self.lines {
            lines.habits
        } else {
            self.reading().habits
        };
        let reads_row_first = habits.reads_row_first || self.form.scope.corners_only;
        Habits { reads_row_first, empty_is_none: true, partial_is_none: true, ..habits }
    }
}

pub(super) struct Caller {
    process: Process,
    timeout: Duration,
    samples: Vec<Case>,
    /// Counted so that a busy machine changes nothing.
    pub time_spent: Duration,
    /// The part of that which ended in a timeout.
    pub time_hanging: Duration,
}

impl Caller {
    pub fn new(process: Process, timeout: Duration) -> Self {
        Self {
            process,
            timeout,
            samples: samples(0),
            time_spent: Duration::ZERO,
            time_hanging: Duration::ZERO,
        }
    }

    /// Asks the samples in turn, until `is_over`.
    pub fn attempt(&mut self, form: Form, afresh: bool, is_over: impl Fn(&Attempt) -> bool) -> Attempt {
        let mut attempt = Attempt { form, trials: Vec::new(), lines: None };
        while attempt.trials.len() < SAMPLES && !is_over(&attempt) {
            if afresh {
                self.restart();
            }
            let case = self.samples[attempt.trials.len()].clone();
            attempt.trials.push(self.ask(&attempt.form, &case));
        }
        attempt
    }

    /// A result may have two lists of cells, such as the path and the visited cells.
    pub fn attempt_with_either_list(
        &mut self,
        form: &Form,
        afresh: bool,
        is_over: impl Fn(&Attempt) -> bool,
    ) -> Attempt {
        let mut first = self.attempt(form.clone(), afresh, &is_over);
        if !first.has_path() || first.reading().explains_all() {
            return first;
        }
        let mut last = self.attempt(form.taking_the_last_list(), afresh, &is_over);
        let is_last_better = last.reading().legal > first.reading().legal;
        if is_last_better && last.reading().explains_all() {
            return last;
        }
        first.lines = self.lines_in(&first, afresh);
        if first.lines.is_some() {
            return first;
        }
        last.lines = self.lines_in(&last, afresh);
        if is_last_better || last.lines.is_some() { last } else { first }
    }

    /// `None` unless the function means its answers as lines at any angle.
    pub fn lines_in(&mut self, attempt: &Attempt, afresh: bool) -> Option<LineReading> {
        if attempt.form.scope.is_narrow() || attempt.reading().explains_all() {
            return None;
        }
        let reading = LineReading::of(&attempt.trials);
        let ask = |case: &Case| {
            if afresh {
                self.restart();
            }
            self.ask(&attempt.form, case)
        };
        reading.solver_means_lines(ask).then_some(reading)
    }

    /// Takes what a form gives for a length.
    pub fn attempt_as_lengths(&mut self, form: &Form) -> Attempt {
        let mut form = form.clone();
        form.scope.length_only = true;
        self.attempt(form, false, |attempt| attempt.trials.len() > 2 && !attempt.has_length())
    }

    /// For a form that gives no path. `None` unless half of its numbers are the right lengths.
    pub fn attempt_with_right_lengths(&mut self, form: &Form) -> Option<Attempt> {
        let attempt = self.attempt_as_lengths(form);
        let is_mostly_right = attempt.has_length() && 2 * Lengths::of(&attempt.trials).right >= SAMPLES;
        // A heuristic is right on many grids too, but walls make no difference to it.
        let mut length = |rows| self.ask(&attempt.form, &Case::drawn(rows)).length();
        (is_mostly_right && length(WALLED_IN) != length(WITH_DOORS)).then_some(attempt)
    }

    /// The case must have a border, which is taken off if the ends must be corners.
    pub fn ask(&mut self, form: &Form, case: &Case) -> Trial {
        self.ask_with(Habits::default(), form, &sample(case, form.scope))
    }

    pub fn ask_with(&mut self, habits: Habits, form: &Form, case: &Case) -> Trial {
        self.ask_under(Rules::default(), habits, form, case)
    }

    pub fn ask_under(&mut self, rules: Rules, habits: Habits, form: &Form, case: &Case) -> Trial {
        self.process.instruct(format!("form {}\n", serde_json::json!(form)));
        self.process.limit_to(form.scope);
        let mut examiner = Examiner::new(&mut self.process, Check::new().rules(rules).timeout(self.timeout));
        examiner.habits = habits;
        let trial = examiner.play_one(case);
        let time = ROUND_TRIP
            + trial.reply.as_ref().map_or_else(|breakdown| breakdown.work_time, |answer| answer.work_time);
        self.time_spent += time;
        self.time_hanging += if trial.is_timeout() { time } else { Duration::ZERO };
        trial
    }

    pub fn restart(&mut self) {
        self.process.restart();
    }

    /// In words, what the last call gave in place of a path.
    pub fn last_result(&mut self) -> Option<String> {
        self.process.request("describe", Duration::from_secs(1))
    }

    /// The clause in which the adapter has logged an exception that the function raised on purpose.
    pub fn last_exception(&mut self) -> Option<String> {
        self.process.log().pop().filter(|line| line.starts_with("it raised") || line.starts_with("it threw"))
    }

    pub fn reads_no_cell(&mut self, form: &Form) -> bool {
        self.restart();
        let query = self.ask(form, &Case::drawn(WITH_DOORS)).query;
        // What it has kept from that call could spare it the search.
        self.restart();
        self.process
            .record(query, 0, Timeout::new(self.timeout))
            .is_some_and(|recording| recording.has_no_reads())
    }

    /// Whether it jumps to a goal that is walled in just as it does over open floor. An any-angle search does so if it does
    /// not know the mark for a wall.
    pub fn jumps_over_walls(&mut self, attempt: &Attempt) -> bool {
        if attempt.reading().explains_all() || !attempt.trials.iter().any(Trial::jumps) {
            return false;
        }
        // It may keep state from call to call.
        let [walled_in, open] = [WALLED_IN, OPEN].map(|rows| {
            self.restart();
            self.ask(&attempt.form, &Case::drawn(rows))
        });
        self.restart();
        walled_in.jumps() && walled_in.answer() == open.answer()
    }

    /// Whether its path goes through the wall of [`WALLED_IN`], or its length includes the cost of that wall.
    pub fn comes_through_walls(&mut self, form: &Form) -> bool {
        let (trial, wall) =
            (self.ask(form, &Case::drawn(WALLED_IN)), if form.scope.corners_only { 3 } else { 4 });
        trial.cells().iter().any(|cell| cell.x.max(cell.y) == wall)
            || form.scope.costs && trial.length().is_some()
    }
}
