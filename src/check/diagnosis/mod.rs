//! Naming the cause of a failure from behaviour alone. Each test either explains all that was seen or stands aside.

mod cause;
mod conventions;
mod searching;
mod survey;

pub use cause::Cause;

use super::Counterexample;
use super::coverage::FEATURES;
use super::examiner::{Examiner, Trial};
use crate::check::shrink::Case;
use crate::judge::Verdict;
use crate::util::words::{count, counted};

#[derive(Debug)]
pub(super) struct Finding {
    pub cause: Cause,
    pub evidence: String,
    pub fix: &'static str,
}

impl Cause {
    fn because(self, evidence: impl ToString) -> Finding {
        Finding { cause: self, evidence: evidence.to_string(), fix: self.usual_fix() }
    }
}

pub(super) fn diagnose(examiner: &mut Examiner, failure: &Counterexample, failures: &[Trial]) -> Finding {
    if let Some(finding) = from_the_failure(examiner, failure) {
        return finding;
    }
    let mut trials = survey::small_grids(examiner, failure.trial.judgement.verdict == Verdict::Timeout);
    let surveyed = trials.len();
    trials.extend(failures.iter().chain([&failure.trial]).cloned());
    let (rules, wrong): (_, Vec<&Trial>) =
        (examiner.check.rules, trials.iter().filter(|trial| !trial.is_right()).collect());
    let finding = conventions::other_rules(examiner, &trials)
        .or_else(|| conventions::path_format(&trials, rules))
        .or_else(|| unreachable_goal(&trials, &wrong))
        .or_else(|| conventions::swapped_axes(&trials, surveyed, rules))
        .or_else(|| searching::pop_trail(&wrong, rules))
        .or_else(|| conventions::other_moves_and_more(&trials, rules))
        .or_else(|| searching::long_paths(examiner, &trials));
    finding.unwrap_or_else(|| unknown(&trials, &wrong))
}

fn from_the_failure(examiner: &mut Examiner, failure: &Counterexample) -> Option<Finding> {
    let trial = &failure.trial;
    if trial.reply.as_ref().is_err_and(|breakdown| breakdown.is_garbled) && trial.judgement.optimum.is_some()
    {
        return Some(
            Cause::PathFormat.because("what it printed is not `path` and then whole numbers in pairs."),
        );
    }
    if !examiner.has_answered() {
        return Some(Finding {
            fix: "run it by hand with the saved case as its stdin, until it starts and answers.",
            ..Cause::Unknown.because("it gave no answer at all, so its search has not been tested.")
        });
    }
    if examiner.is_stuck() {
        let cause = if trial.judgement.optimum.is_none() { Cause::UnreachableGoal } else { Cause::Unknown };
        return Some(cause.because(format!(
            "it hangs, here on a goal that {} be reached.",
            if cause == Cause::Unknown { "can" } else { "cannot" }
        )));
    }
    let erratic = || {
        Cause::Unknown.because("the same questions do not always get the same answer. Look for randomness, threads or uninitialised memory.")
    };
    if !failure.is_confirmed {
        return Some(erratic());
    }
    let earlier = Some(failure.earlier_queries().len()).filter(|&earlier| earlier > 0)?;
    if let Some(finding) = out_of_step(examiner, failure) {
        return Some(finding);
    }
    let alone = [Case::single(trial.grid.clone(), trial.query)];
    let mut is_the_history = || {
        examiner.play_afresh(&alone).kind() != trial.kind()
            && examiner.play_afresh(&failure.cases).kind() == trial.kind()
    };
    Some(match is_the_history() && is_the_history() {
        true => Cause::StaleState.because(format!(
            "asked alone, this query does not fail so. It does after {}.",
            counted(earlier, "earlier query")
        )),
        false => erratic(),
    })
}

/// A solver that does not give one answer for each query also fails only after earlier ones.
fn out_of_step(examiner: &mut Examiner, failure: &Counterexample) -> Option<Finding> {
    let fix = "print exactly one `path` or `none` line for each query, and go on until stdin ends.";
    if failure.trial.reply.as_ref().is_err_and(|breakdown| breakdown.has_quit) {
        return Some(Finding { fix, ..Cause::Unknown.because("it quits by itself after an earlier query.") });
    }
    let mut earlier = failure.cases.clone();
    earlier.last_mut()?.queries.pop();
    examiner.play_afresh(&earlier);
    let evidence = "it gave more answers than there were queries, so each was taken for the next query's.";
    examiner.has_answer_to_spare().then(|| Finding { fix, ..Cause::PathFormat.because(evidence) })
}

fn unreachable_goal(trials: &[Trial], wrong: &[&Trial]) -> Option<Finding> {
    let reachable = trials.iter().filter(|trial| trial.judgement.optimum.is_some()).count();
    let evidence = format!(
        "it is right on all {} further queries whose goal can be reached, and fails only where there is no path.",
        count(reachable)
    );
    (reachable >= 20 && wrong.iter().all(|trial| trial.judgement.optimum.is_none()))
        .then(|| Cause::UnreachableGoal.because(evidence))
}

fn unknown(trials: &[Trial], wrong: &[&Trial]) -> Finding {
    let is_telling = |has: fn(&Trial) -> bool| {
        wrong.len() >= 5
            && wrong.iter().all(|trial| has(trial))
            && 2 * trials.iter().filter(|trial| has(trial)).count() < trials.len()
    };
    let clue = FEATURES
        .into_iter()
        .find(|(_, has)| is_telling(*has))
        .map(|(words, _)| format!(" Every failure was {words}."));
    Cause::Unknown.because(format!(
        "no known cause explains its {}.{}",
        counted(wrong.len(), "wrong answer"),
        clue.unwrap_or_default()
    ))
}
