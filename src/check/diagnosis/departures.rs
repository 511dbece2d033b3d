//! Tests for conventions that are not the ones which the solver was asked to keep.

use super::outcome::Outcome;
use crate::check::Promise;
use crate::check::cases::reachable;
use crate::check::conventions::Conventions;
use crate::check::examiner::Examiner;
use crate::check::shrink::Case;
use crate::check::trial::Trial;
use crate::grid::Rules;
use crate::judge::Verdict;
use crate::solver::Habits;
use crate::util::random::Random;
use crate::util::words::{count, listed};

pub(super) fn swaps_the_axes(examiner: &mut Examiner, conventions: &Conventions) -> Outcome {
    let own = examiner.habits;
    needs_its_habits(examiner, conventions, with_axes_of(allowed_habits(examiner), own))
}

pub(super) fn writes_paths_another_way(examiner: &mut Examiner, conventions: &Conventions) -> Outcome {
    let own = examiner.habits;
    needs_its_habits(examiner, conventions, with_axes_of(own, allowed_habits(examiner)))
}

fn allowed_habits(examiner: &Examiner) -> Habits {
    if examiner.check.is_function() {
        Habits { repeats_cells: false, ..examiner.habits }
    } else {
        let check = examiner.check;
        Habits { waypoints: check.waypoints, partial_is_none: check.nearest, ..Habits::default() }
    }
}

fn with_axes_of(axes: Habits, rest: Habits) -> Habits {
    Habits { reads_row_first: axes.reads_row_first, writes_row_first: axes.writes_row_first, ..rest }
}

/// Whether answers that are legal when read with the solver's own habits are broken when read with `required`.
fn needs_its_habits(examiner: &mut Examiner, conventions: &Conventions, required: Habits) -> Outcome {
    let own = examiner.habits;
    if own == required {
        return Outcome::Open;
    }
    let clauses = listed(own.clauses().into_iter().filter(|clause| !required.clauses().contains(clause)));
    let loosest = if examiner.rules.moves.is_any_angle() { examiner.rules } else { Rules::NOTES };
    let is_legal =
        |trial: &&Trial| matches!(trial.verdict_under(loosest), Verdict::Optimal | Verdict::Suboptimal);
    let samples: Vec<Case> = conventions.trials.iter().take(12).filter(is_legal).map(Trial::case).collect();
    examiner.with_habits(required, |examiner| {
        let Some(failure) = samples.iter().map(|case| examiner.play_one(case)).find(Trial::is_broken) else {
            return Outcome::Open;
        };
        Outcome::with_shrunk_witness(examiner, &[failure], |examiner, trial| {
            let is_mended = trial.is_broken()
                && !trial.starts_at_goal()
                && examiner.with_habits(own, |examiner| examiner.play_one(&trial.case())).has_legal_path();
            is_mended.then(|| format!("its path here is legal once it is known that {clauses}."))
        })
    })
}

pub(super) fn plays_by_other_rules(examiner: &mut Examiner, conventions: &Conventions) -> Outcome {
    let (check, played, held_to) = (examiner.check, examiner.rules, conventions.held_to);
    if played == held_to {
        return Outcome::Open;
    }
    let describe = |trial: &Trial| match trial.verdict_under(played) {
        verdict if verdict.is_right() => Some(format!("its answer here is right under {}", played.flags())),
        Verdict::Suboptimal if check.promise == Promise::Legal || trial.verdict() == Verdict::Illegal => {
            Some(format!("its path here is legal under {}", played.flags()))
        }
        _ => None,
    };
    // The queries that showed its rules are the likeliest to show the difference, but the forks among them are large.
    let known = conventions
        .trials
        .iter()
        .filter(|trial| describe(trial).is_some() && !trial.verdict_under(held_to).is_right());
    let (small, forks): (Vec<Case>, Vec<Case>) =
        known.map(Trial::case).partition(|case| case.grid.width() < 20);
    let gap = Case::drawn("####/#S##/##G#/####");
    let random = reachable(check, (8, 8), 200, &mut Random::new("rules", &[check.seed]));
    let cases = small.into_iter().take(5).chain([gap]).chain(random).chain(forks);
    let outcome = examiner.with_rules(held_to, |examiner| {
        let mut trials = cases.map(|case| examiner.play_one(&case));
        match trials.find(|trial| !trial.is_right && describe(trial).is_some()) {
            Some(failure) => Outcome::with_shrunk_witness(examiner, &[failure], |_, trial| describe(trial)),
            None => Outcome::Open,
        }
    });
    outcome.confirmed_by(
        "the steps that it takes, and its choices between straight and diagonal ways, fit those rules.",
    )
}

pub(super) fn cuts_only_some_corners(examiner: &mut Examiner, conventions: &Conventions) -> Outcome {
    let Some(shunned) = conventions.shunned.as_ref().filter(|shunned| shunned.directions.is_empty()) else {
        return Outcome::Open;
    };
    shown_by_one_step(examiner, &shunned.probes).confirmed_by(
        "it cuts some corners of walls but not their mirror images, so it follows no one move rule.",
    )
}

pub(super) fn lacks_a_direction(examiner: &mut Examiner, conventions: &Conventions) -> Outcome {
    let Some(shunned) = conventions.shunned.as_ref().filter(|shunned| !shunned.directions.is_empty()) else {
        return Outcome::Open;
    };
    let directions = listed(&shunned.directions).replace(" and ", " or ");
    let mut confirmation =
        format!("in {} steps on other grids, it never went {directions}.", count(shunned.steps_seen));
    if shunned.has_lone_diagonal {
        confirmation += " It uses only one diagonal direction, which may be a typo for the missing one.";
    }
    shown_by_one_step(examiner, &shunned.probes).confirmed_by(confirmation)
}

/// The probes are asked again, since they were judged before the rules were known.
fn shown_by_one_step(examiner: &mut Examiner, probes: &[Trial]) -> Outcome {
    let cases: Vec<Case> = probes.iter().map(Trial::case).collect();
    let trials = examiner.play_each(&cases);
    let Some(failure) = trials.into_iter().find(|trial| !trial.is_right) else { return Outcome::Open };
    let step = failure.query.start.toward(failure.query.goal);
    Outcome::with_shrunk_witness(examiner, &[failure], |_, trial| {
        let (start, goal) = (trial.query.start, trial.query.goal);
        let is_that_step = start.step(step) == goal && trial.rules.allows(&trial.grid, start, goal);
        (is_that_step && trial.reply.is_ok())
            .then(|| "the goal is one step away, and it does not take that step.".into())
    })
}
