//! What a solver means: how it writes cells and paths, and the rules that it plays by. They are worked out first, so
//! that the diagnosis sees through them.

mod agreement;
mod any_angle;
mod lines;
mod moves;
mod reading;
mod step_cost;

#[cfg(feature = "cli")]
pub(super) use agreement::{Lengths, sample};
#[cfg(feature = "cli")]
pub(super) use lines::LineReading;
pub(super) use moves::DIRECTIONS;
#[cfg(feature = "cli")]
pub(super) use reading::{Reading, samples};

use super::Promise;
use super::examiner::Examiner;
use super::trapping::has_a_faulty_g;
use super::trial::Trial;
use crate::grid::{Moves, Rules};
use crate::solver::Habits;
use moves::ShunnedSteps;

/// What was seen on the way. The examiner is left with the solver's habits and rules.
pub(super) struct Conventions {
    /// As they were read under those habits.
    pub trials: Vec<Trial>,
    pub shunned: Option<ShunnedSteps>,
    /// The rules that it plays by, with those that the user asked for in their place.
    pub held_to: Rules,
}

pub(super) fn infer(examiner: &mut Examiner) -> Conventions {
    examiner.is_inferring = true;
    let conventions = ask_for_conventions(examiner);
    examiner.is_inferring = false;
    conventions
}

fn ask_for_conventions(examiner: &mut Examiner) -> Conventions {
    if examiner.scope().is_narrow() {
        let trials = agreement::infer(examiner);
        return Conventions { trials, shunned: None, held_to: examiner.rules };
    }
    let (check, given) = (examiner.check, examiner.habits);
    // Slips with width and height are faults, and must not spoil this.
    (examiner.habits, examiner.pads) = (Habits::default(), true);
    let cases = reading::samples(check.seed);
    let mut raw = reading::ask(examiner, &cases, false);
    let is_stateful = reading::depends_on_history(examiner, &raw);
    if is_stateful {
        raw = reading::ask(examiner, &cases[..10], true);
    }
    if check.rules.moves.is_any_angle()
        || check.may_infer_lines() && any_angle::draws_lines(examiner, &raw, is_stateful)
    {
        let trials = any_angle::infer(examiner, raw, is_stateful);
        examiner.pads = false;
        return Conventions { trials, shunned: None, held_to: held_to(examiner) };
    }
    let found = reading::Reading::of(&raw).habits;
    examiner.habits =
        Habits { waypoints: given.waypoints || found.waypoints, empty_is_none: check.is_function(), ..found };
    let mut trials = reading::ask(examiner, &cases[..raw.len()], is_stateful);
    examiner.borders = true;
    let (moves, shunned) = moves::infer(examiner, &mut trials, !is_stateful);
    examiner.rules.moves = moves;
    examiner.habits.partial_is_none = check.is_function() || check.nearest;
    if moves != Moves::Four && check.promise != Promise::Legal {
        let can_be_measured = !is_stateful && shunned.is_none();
        // Where g itself is faulty, some cost fits by chance.
        let cost = match can_be_measured && has_a_faulty_g(examiner) {
            true => step_cost::usual(check),
            false => step_cost::infer(examiner, &mut trials, can_be_measured),
        };
        examiner.rules = Rules::new(moves, cost);
    }
    (examiner.pads, examiner.borders) = (false, false);
    Conventions { trials, shunned, held_to: held_to(examiner) }
}

fn held_to(examiner: &Examiner) -> Rules {
    let check = examiner.check;
    Rules::new(
        if check.own.moves { examiner.rules.moves } else { check.rules.moves },
        if check.own.diagonal_cost { examiner.rules.diagonal_cost } else { check.rules.diagonal_cost },
    )
}
