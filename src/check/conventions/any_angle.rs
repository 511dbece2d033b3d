//! The conventions of a solver whose paths are lines at any angle.

use super::lines::LineReading;
use super::reading::{self, Reading};
use crate::check::Check;
use crate::check::examiner::Examiner;
use crate::check::shrink::Case;
use crate::check::trial::Trial;
use crate::solver::Habits;

/// Many a line is legal from corners and from centres alike, so it takes more samples to tell those apart.
const FURTHER_ROUNDS: u64 = 3;
/// A rule that was asked for yields to the other only if that scores so much more.
const CLEAR_LEAD: usize = 3;
/// Nor does it yield unless the other rule roughly explains this share of the paths.
const SHARE_EXPLAINED: f64 = 0.9;

/// Whether a solver that was given no rule draws lines. `raw` are its answers to the samples, read with no habits.
pub(super) fn draws_lines(examiner: &mut Examiner, raw: &[Trial], is_stateful: bool) -> bool {
    !Reading::of(raw).explains_all()
        && LineReading::of(raw).solver_means_lines(|case| {
            if is_stateful {
                examiner.restart();
            }
            examiner.play_one(case)
        })
}

/// Leaves the examiner with the solver's habits and rules, and gives the samples as they are read with those.
pub(super) fn infer(examiner: &mut Examiner, mut raw: Vec<Trial>, is_stateful: bool) -> Vec<Trial> {
    let check = examiner.check;
    let cases: Vec<Case> = raw.iter().map(Trial::case).collect();
    if !is_stateful && raw.iter().all(|trial| !trial.is_timeout()) {
        let further: Vec<Case> =
            (1..=FURTHER_ROUNDS).flat_map(|round| reading::samples(check.seed.wrapping_add(round))).collect();
        raw.extend(reading::ask(examiner, &further, false));
    }
    let LineReading { habits, rules, .. } = choose(check, &raw);
    let is_function = check.is_function();
    examiner.habits = Habits { empty_is_none: is_function, partial_is_none: is_function, ..habits };
    examiner.rules = rules;
    reading::ask(examiner, &cases, is_stateful)
}

fn choose(check: Check, raw: &[Trial]) -> LineReading {
    let best = LineReading::of(raw);
    if !check.rules.moves.is_any_angle() {
        return best;
    }
    let given = LineReading::under(check.rules.moves, raw);
    let is_clearly_better = best.score() >= given.score() + CLEAR_LEAD
        && best.roughly_legal as f64 >= SHARE_EXPLAINED * best.paths as f64;
    if is_clearly_better { best } else { given }
}
