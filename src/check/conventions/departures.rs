//! Where a solver's conventions are not the ones that it was asked to keep.

use super::Conventions;
use crate::check::cases::reachable;
use crate::check::diagnosis::{Cause, Finding};
use crate::check::examiner::{Examiner, Trial};
use crate::check::minimise::Minimiser;
use crate::check::shrink::Case;
use crate::grid::Rules;
use crate::judge::Verdict;
use crate::solver::Habits;
use crate::util::random::Random;
use crate::util::words::listed;

/// The rules that it is held to, and a finding for each kind of departure. One that no answer shows is none, and the
/// examiner goes back to what was asked.
pub(in crate::check) fn departures(
    examiner: &mut Examiner,
    conventions: &Conventions,
) -> (Rules, Vec<Finding>) {
    let (check, habits, played) = (examiner.check, examiner.habits, examiner.rules);
    let mut findings = Vec::new();
    let allowed = match check.own.habits {
        true => Habits { repeats_cells: false, ..habits },
        false => Habits { waypoints: check.waypoints, ..Habits::default() },
    };
    let is_legal =
        |trial: &&Trial| matches!(trial.verdict_under(played), Verdict::Optimal | Verdict::Suboptimal);
    let samples: Vec<Case> = conventions.trials.iter().take(12).filter(is_legal).map(Trial::case).collect();
    let with_axes_of = |axes: Habits, rest: Habits| Habits {
        reads_row_first: axes.reads_row_first,
        writes_row_first: axes.writes_row_first,
        ..rest
    };
    for (cause, without, own) in [
        (Cause::SwappedAxes, with_axes_of(allowed, habits), habits.axes()),
        (Cause::PathFormat, with_axes_of(habits, allowed), habits.without_axes()),
    ] {
        examiner.habits = without;
        let failure = (without != habits)
            .then(|| samples.iter().map(|case| examiner.play_one(case)).find(Trial::is_broken))
            .flatten();
        if let Some(trial) = failure {
            let clauses = own.clauses().into_iter().filter(|clause| !allowed.clauses().contains(clause));
            let evidence = format!("its answers make sense once it is known that {}.", listed(clauses));
            findings.push(
                cause
                    .because(evidence)
                    .shown_by(Minimiser::like(examiner, &trial).witness(std::slice::from_ref(&trial))),
            );
        }
        examiner.habits = habits;
    }

    let held_to = Rules::new(
        if check.own.moves { played.moves } else { check.rules.moves },
        if check.own.diagonal_cost { played.diagonal_cost } else { check.rules.diagonal_cost },
    );
    if held_to != played {
        examiner.rules = held_to;
        let is_right_by_its_own = move |trial: &Trial| match trial.verdict_under(played) {
            Verdict::Suboptimal => check.legal_only || trial.verdict() == Verdict::Illegal,
            verdict => verdict.is_right(),
        };
        let shows = move |trial: &Trial| !trial.is_right && is_right_by_its_own(trial);
        let known = conventions
            .trials
            .iter()
            .filter(|trial| is_right_by_its_own(trial) && !trial.verdict_under(held_to).is_right());
        let (small, forks): (Vec<Case>, Vec<Case>) =
            known.map(Trial::case).partition(|case| case.grid.width() < 20);
        let gap = Case::drawn("####/#S##/##G#/####");
        let more = reachable(check, (8, 8), 200, &mut Random::new("rules", &[check.seed]));
        let cases = small.into_iter().take(5).chain([gap]).chain(more).chain(forks);
        if let Some(trial) = cases.map(|case| examiner.play_one(&case)).find(shows) {
            let explanation = Cause::DifferentRules.because(format!(
                "the steps that it takes and the ways that it prefers fit {}",
                played.flags()
            ));
            findings.push(explanation.shown_by(Minimiser::new(examiner, shows).witness(&[trial])));
            examiner.rules = played;
        }
    }
    (held_to, findings)
}
