//! Asking compiled glue a few easy queries, to see whether a verdict on it would be about the search or about the glue.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::marks::marks_for;
use crate::check::Check;
use crate::check::conventions::{Lengths, Reading, sample, samples};
use crate::check::examiner::Examiner;
use crate::check::shrink::Case;
use crate::check::trial::Trial;
use crate::error::Result;
use crate::glue::compiled::{CORNERS_ONLY, SQUARE_ONLY};
use crate::grid::{Moves, Rules};
use crate::judge::Oracle;
use crate::solver::compiled::SourceFile;
use crate::solver::{Form, Habits, Process, Script};
use crate::util::names::excerpt_of;

const SAMPLES: usize = 12;
/// Marks that get no answer to this many samples are wrong.
const FIRST_SAMPLES: usize = 3;
const TIMEOUT: Duration = Duration::from_millis(250);
/// For marks beyond the usual ones. A wrong mark may make the search hang.
const BUDGET: Duration = Duration::from_secs(3);
const USUAL_MARKS: usize = 4;
/// It is the same with x and y swapped.
const WALLED_IN: &str = "#######/#S..#.#/#...#.#/#...#.#/#####.#/#....G#/#######";
/// Between them they run along all four edges, of a wide grid and of a tall one.
const ALONG_THE_EDGES: [&str; 2] = [
    "S.................../###################./###################G",
    "S##/.##/.##/.##/.##/.##/.##/.##/.##/.##/.##/.##/.##/.##/.##/.##/.##/.##/.##/..G",
];

/// A text says what the glue did, in words that follow the function's name.
pub(super) enum Outcome {
    Works(Form),
    FailsAtTheEdges(Form, String),
    /// It gives answers, but so few make sense that the fault may be the glue's.
    Doubtful(Form, String),
    Fails(String),
}

pub(super) struct Prober {
    process: Process,
    form: Form,
    marks: Vec<[Value; 2]>,
    cases: Vec<Case>,
}

/// What the samples got with one pair of marks.
struct Attempt {
    form: Form,
    habits: Habits,
    answers: usize,
    /// Right lengths, or paths that run over floor from one end to the other.
    sensible: usize,
    /// Right lengths, or legal paths.
    sound: usize,
    heeds_walls: bool,
    first: Trial,
}

impl Prober {
    pub fn new(script: &Script, mut form: Form, files: &[SourceFile]) -> Result<Self> {
        let source = form.glue.as_ref().map_or("", |glue| &glue.source);
        let marks = marks_for(source, files);
        (form.scope.square_only, form.scope.corners_only) =
            (source.contains(SQUARE_ONLY), source.contains(CORNERS_ONLY));
        let cases = (0..).flat_map(samples).map(|case| sample(&case, form.scope));
        let cases = cases.filter(has_a_path).take(SAMPLES).collect();
        Ok(Self { process: script.start(Some(&form))?, form, marks, cases })
    }

    /// A path that is read from what the search prints or paints must be flawless, as the reading may be wrong.
    pub fn probe(mut self, has_guessed_the_path: bool) -> Outcome {
        let Attempt { mut form, habits, answers, sensible, sound, heeds_walls, first } = self.best_attempt();
        let needed = if form.scope.length_only { 3 * SAMPLES / 4 } else { SAMPLES / 2 };
        if answers == 0 {
            return Outcome::Fails(what_it_gave(&first));
        }
        if sensible < needed || has_guessed_the_path && sound < SAMPLES {
            let why = format!("gave a sound answer to only {sound} of {SAMPLES} easy queries");
            return Outcome::Doubtful(form, why);
        }
        if !heeds_walls {
            return Outcome::Doubtful(form, "found a way to a goal that is walled in".into());
        }
        if self.walled_in(&form).breakdown().is_some_and(|breakdown| breakdown.has_quit) {
            return Outcome::Doubtful(
                form,
                "ends the program where there is no path; let it return instead".into(),
            );
        }
        let is_for_squares = form.scope.corners_only && form.scope.square_only;
        match self.failure_at_the_edges(&form, habits).filter(|_| !is_for_squares) {
            None => Outcome::Works(form),
            // Puzzles between two corners are often set on a square, and the samples have tried its edges.
            Some(_) if form.scope.corners_only => {
                form.scope.square_only = true;
                Outcome::Works(form)
            }
            Some(trial) => {
                let why = format!(
                    "works inside a border of walls, but along the edge of a grid it {}",
                    what_it_gave(&trial)
                );
                Outcome::FailsAtTheEdges(form, why)
            }
        }
    }

    fn best_attempt(&mut self) -> Attempt {
        let (began, mut attempts) = (Instant::now(), Vec::<Attempt>::new());
        for [wall, floor] in self.marks.clone() {
            let attempt = self.attempt(self.form.with_marks(wall, floor));
            if attempt.heeds_walls && attempt.sound == SAMPLES {
                return attempt;
            }
            attempts.push(attempt);
            if attempts.len() >= USUAL_MARKS && began.elapsed() > BUDGET {
                break;
            }
        }
        let merit = |one: &Attempt| (one.heeds_walls, one.sensible + one.sound, one.answers);
        attempts.into_iter().rev().max_by_key(merit).expect("there are marks")
    }

    fn attempt(&mut self, mut form: Form) -> Attempt {
        let mut trials = Vec::new();
        for case in self.cases.clone() {
            if trials.len() == FIRST_SAMPLES && !trials.iter().any(has_answer) {
                break;
            }
            let trial = self.ask(&form, Habits::default(), &case);
            let is_slow = trial.is_timeout();
            trials.push(trial);
            if is_slow && !trials.iter().any(has_answer) {
                break;
            }
        }
        let answers = trials.iter().filter(|trial| has_answer(trial)).count();
        form.scope.length_only = trials.iter().any(|trial| trial.length().is_some());
        let (mut habits, sensible, sound, through_walls) = if form.scope.length_only {
            let Lengths { habits, right } = Lengths::of(&trials);
            (habits, right, right, 0)
        } else {
            let Reading { habits, spanning, legal, through_walls, .. } = Reading::of(&trials);
            (habits, spanning, legal, through_walls)
        };
        habits.reads_row_first |= form.scope.corners_only;
        let heeds_walls = sensible > 0 && through_walls <= 1 && !self.breaks_in(&form);
        Attempt { form, habits, answers, sensible, sound, heeds_walls, first: trials.swap_remove(0) }
    }

    /// Whether it takes a wall for costly floor.
    fn breaks_in(&mut self, form: &Form) -> bool {
        let trial = self.walled_in(form);
        let is_plausible = |length: f64| length < trial.grid.size().cells() as f64;
        trial.length().is_some_and(is_plausible)
            || trial.cells().iter().any(|&cell| !trial.grid.is_open(cell))
    }

    fn walled_in(&mut self, form: &Form) -> Trial {
        self.ask(form, Habits::default(), &sample(&Case::drawn(WALLED_IN), form.scope))
    }

    fn failure_at_the_edges(&mut self, form: &Form, habits: Habits) -> Option<Trial> {
        let habits = Habits { empty_is_none: true, partial_is_none: true, ..habits };
        let mut trials = ALONG_THE_EDGES.iter().map(|rows| self.ask(form, habits, &Case::drawn(rows)));
        trials.find(|trial| !has_answer(trial) && trial.left_out().is_none())
    }

    fn ask(&mut self, form: &Form, habits: Habits, case: &Case) -> Trial {
        self.process.instruct(form.marks_line());
        self.process.limit_to(form.scope);
        let mut examiner = Examiner::new(&mut self.process, Check::new().timeout(TIMEOUT));
        examiner.habits = habits;
        examiner.play_one(case)
    }
}

/// Under any rules. The corners of a sample are often cut off.
fn has_a_path(case: &Case) -> bool {
    Oracle::new(case.grid.clone(), Rules { moves: Moves::Four, ..Rules::NOTES })
        .optimum(case.query())
        .is_some()
}

fn has_answer(trial: &Trial) -> bool {
    trial.cells().len() > 1 || trial.length().is_some()
}

fn what_it_gave(trial: &Trial) -> String {
    match trial.breakdown() {
        Some(_) if trial.is_timeout() => "gave no answer in time".into(),
        Some(breakdown) => format!("gave no answer: {}", excerpt_of(300, &breakdown.detail)),
        None => "found no path where there is one".into(),
    }
}
