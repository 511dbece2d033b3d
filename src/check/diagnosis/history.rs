//! Whether a failure is the query's own, or comes of what was asked before.

use super::{Cause, Finding};
use crate::check::Counterexample;
use crate::check::examiner::{Examiner, Trial};
use crate::check::minimise::Minimiser;
use crate::util::words::counted;

pub(in crate::check) enum Dependence {
    /// A fresh process fails on the query alone, in this way.
    Alone(Trial),
    OnHistory(Finding),
    /// The same questions in the same order got another answer.
    Erratic(Finding),
}

/// `failures` are of one kind, and there must be one.
pub(in crate::check) fn dependence(examiner: &mut Examiner, failures: &[Trial]) -> Dependence {
    let mut alone = failures
        .iter()
        .take(3)
        .map(|trial| examiner.patiently(|examiner| examiner.play_afresh(&[trial.case()])));
    // A fault of its own on top may leave a path too long, where the history made it worse than that.
    if let Some(trial) = alone.find(|trial| !trial.is_right && trial.is_broken() == failures[0].is_broken()) {
        return Dependence::Alone(trial);
    }
    let trial = &failures[0];
    let is_the_history = |examiner: &mut Examiner, witness: &Counterexample| {
        (0..2).all(|_| {
            examiner.play_afresh(&[witness.trial.case()]).kind() != trial.kind()
                && examiner.play_afresh(&witness.cases).kind() == trial.kind()
        })
    };
    let Some(witness) = Minimiser::like(examiner, trial)
        .with_history(trial)
        .filter(|witness| is_the_history(examiner, witness))
    else {
        let evidence = "it gave this answer once, and another when it was asked the same again. Look for randomness, threads or uninitialised memory.";
        return Dependence::Erratic(Cause::Unknown.because(evidence).shown_by(Counterexample::as_found(
            trial,
            Vec::new(),
            false,
        )));
    };
    // A solver that does not give one answer for each query also fails only after earlier ones.
    let fix = "print exactly one `path` or `none` line for each query, and go on until stdin ends.";
    let mut earlier = witness.cases.clone();
    earlier.last_mut().map(|case| case.queries.pop());
    let explanation = if witness.trial.reply.as_ref().is_err_and(|breakdown| breakdown.has_quit) {
        Cause::Unknown.because("it quits by itself after an earlier query.").fixed_by(fix)
    } else if examiner.play_afresh(&earlier).reply.is_ok() && examiner.has_answer_to_spare() {
        Cause::PathFormat
            .because("it gave more answers than there were queries, so each was taken for the next query's.")
            .fixed_by(fix)
    } else {
        let earlier = counted(witness.earlier_queries().len(), "earlier query");
        Cause::StaleState
            .because(format!("asked alone, this query does not fail so. It does after {earlier}."))
    };
    Dependence::OnHistory(explanation.shown_by(witness))
}
