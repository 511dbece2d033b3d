//! Asking compiled glue a few easy queries, to see whether a verdict on it would be about the search or about the glue.

use std::time::Duration;

use serde_json::Value;

use super::marks::marks_for;
use crate::check::calling::caller::{Attempt, Caller, SAMPLES, WALLED_IN};
use crate::check::conventions::{Lengths, Reading, sample, samples};
use crate::check::shrink::Case;
use crate::check::trial::Trial;
use crate::error::Result;
use crate::glue::compiled::directives::{CORNERS_ONLY, SQUARE_ONLY};
use crate::grid::{Moves, Rules};
use crate::judge::Oracle;
use crate::solver::compiled::SourceFile;
use crate::solver::{Form, Script};
use crate::util::names::excerpt_of;

/// Marks that get no answer to this many samples are wrong.
const FIRST_SAMPLES: usize = 3;
const TIMEOUT: Duration = Duration::from_millis(250);
/// For marks beyond the usual ones. A wrong mark may make the search hang.
const BUDGET: Duration = Duration::from_secs(3);
/// What the start of a driver counts for in that budget.
const START: Duration = Duration::from_millis(40);
const USUAL_MARKS: usize = 4;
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

pub(super) struct Prober<'a> {
    script: &'a Script,
    form: Form,
    marks: Vec<[Value; 2]>,
    /// The caller's own samples would not do, as a search between corners has no path on most of them.
    cases: Vec<Case>,
}

/// How well the samples went with one pair of marks.
struct Rating {
    /// Its driver has these marks.
    caller: Caller,
    attempt: Attempt,
    answers: usize,
    /// Right lengths, or paths that run over floor from one end to the other.
    sensible: usize,
    /// Right lengths, or legal paths.
    sound: usize,
    heeds_walls: bool,
}

impl<'a> Prober<'a> {
    pub fn new(script: &'a Script, mut form: Form, files: &[SourceFile]) -> Self {
        let source = form.glue.as_ref().map_or("", |glue| &glue.source);
        let marks = marks_for(source, files);
        (form.scope.square_only, form.scope.corners_only) =
            (source.contains(SQUARE_ONLY), source.contains(CORNERS_ONLY));
        let cases = (0..).flat_map(samples).filter(|case| has_a_path(&sample(case, form.scope)));
        let cases = cases.take(SAMPLES).collect();
        Self { script, form, marks, cases }
    }

    /// A path that is read from what the search prints or paints must be flawless, as the reading may be wrong.
    pub fn probe(&self, has_guessed_the_path: bool) -> Result<Outcome> {
        let Rating { mut caller, attempt, answers, sensible, sound, heeds_walls } = self.best_rating()?;
        let form = attempt.form.clone();
        let needed = if form.scope.length_only { 3 * SAMPLES / 4 } else { SAMPLES / 2 };
        let mut quits_without_a_path = || {
            caller.ask(&form, &Case::drawn(WALLED_IN)).breakdown().is_some_and(|breakdown| breakdown.has_quit)
        };
        Ok(if answers == 0 {
            Outcome::Fails(what_it_gave(&attempt.trials[0]))
        } else if sensible < needed || has_guessed_the_path && sound < SAMPLES {
            Outcome::Doubtful(form, format!("gave a sound answer to only {sound} of {SAMPLES} easy queries"))
        } else if !heeds_walls {
            Outcome::Doubtful(form, "found a way to a goal that is walled in".into())
        } else if quits_without_a_path() {
            Outcome::Doubtful(form, "ends the program where there is no path; let it return instead".into())
        } else if let Some(trial) = failure_at_the_edges(&mut caller, &attempt) {
            let what = what_it_gave(&trial);
            let why = format!("works inside a border of walls, but along the edge of a grid it {what}");
            Outcome::FailsAtTheEdges(form, why)
        } else {
            Outcome::Works(form)
        })
    }

    fn best_rating(&self) -> Result<Rating> {
        let merit = |one: &Rating| (one.heeds_walls, one.sensible + one.sound, one.answers);
        let (mut best, mut time_spent) = (None::<Rating>, Duration::ZERO);
        for (tried, [wall, floor]) in self.marks.iter().cloned().enumerate() {
            if tried >= USUAL_MARKS && time_spent > BUDGET {
                break;
            }
            let rating = self.rate(self.form.with_marks(wall, floor))?;
            if rating.heeds_walls && rating.sound == SAMPLES {
                return Ok(rating);
            }
            time_spent += START + rating.caller.time_spent;
            if best.as_ref().is_none_or(|best| merit(&rating) > merit(best)) {
                best = Some(rating);
            }
        }
        Ok(best.expect("there are marks"))
    }

    /// A driver is told its marks as it starts, so each pair gets a process of its own.
    fn rate(&self, form: Form) -> Result<Rating> {
        let mut caller = Caller::new(self.script.start(Some(&form))?, TIMEOUT);
        let mut attempt = Attempt { form, trials: Vec::new(), lines: None };
        for case in &self.cases {
            attempt.trials.push(caller.ask(&attempt.form, case));
            let trials = &attempt.trials;
            let has_had_its_chance = trials.len() == FIRST_SAMPLES || trials.iter().any(Trial::is_timeout);
            if has_had_its_chance && !trials.iter().any(has_answer) {
                break;
            }
        }
        let answers = attempt.trials.iter().filter(|trial| has_answer(trial)).count();
        attempt.form.scope.length_only = attempt.trials.iter().any(|trial| trial.length().is_some());
        attempt.lines = caller.lines_in(&attempt, false);
        let (sensible, sound, through_walls) = if attempt.form.scope.length_only {
            let right = Lengths::of(&attempt.trials).right;
            (right, right, 0)
        } else if let Some(lines) = attempt.lines {
            (lines.roughly_legal, lines.legal, 0)
        } else {
            let Reading { spanning, legal, through_walls, .. } = attempt.reading();
            (spanning, legal, through_walls)
        };
        let heeds_walls = sensible > 0
            && through_walls <= 1
            && !reaches_a_walled_goal(&mut caller, &attempt.form)
            && !caller.jumps_over_walls(&attempt);
        Ok(Rating { caller, attempt, answers, sensible, sound, heeds_walls })
    }
}

fn reaches_a_walled_goal(caller: &mut Caller, form: &Form) -> bool {
    if !form.scope.length_only {
        return caller.comes_through_walls(form);
    }
    // A larger number stands for no path.
    let trial = caller.ask(form, &Case::drawn(WALLED_IN));
    trial.length().is_some_and(|length| length < trial.grid.size().cells() as f64)
}

fn failure_at_the_edges(caller: &mut Caller, attempt: &Attempt) -> Option<Trial> {
    let (form, habits) = (&attempt.form, attempt.habits());
    // Such a search takes neither grid, and the samples have tried the edges of a square.
    if form.scope.corners_only && form.scope.square_only {
        return None;
    }
    let mut trials = ALONG_THE_EDGES.iter().map(|rows| caller.ask_with(habits, form, &Case::drawn(rows)));
    trials.find(|trial| !has_answer(trial) && trial.left_out().is_none())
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
