//! Whether a program speaks the protocol at all.

use super::{Cause, Finding};
use crate::check::Counterexample;
use crate::check::examiner::Examiner;
use crate::check::shrink::Case;
use crate::judge::Verdict;

pub(in crate::check) fn first_contact(examiner: &mut Examiner) -> Option<Finding> {
    if examiner.check.own.habits {
        return None;
    }
    let trial = examiner.play_one(&Case::drawn("S./.G"));
    let one_each = "print exactly one `path` or `none` line for each query, and go on until stdin ends.";
    let explanation = match &trial.reply {
            Err(breakdown) if breakdown.is_garbled => Cause::PathFormat.because("what it printed is not `path` and then whole numbers in pairs."),
            Err(breakdown) if breakdown.verdict == Verdict::Timeout => Cause::Unknown
                .because("it gave no answer to its first query. Either it does not keep to the protocol, or it hangs on any grid.")
                .fixed_by("run it by hand with the saved case as its stdin, until it answers."),
            Err(_) => return None,
            Ok(_) if examiner.has_answer_to_spare() => {
                Cause::PathFormat.because("it gave more answers than there were queries, so each would be taken for the next query's.").fixed_by(one_each)
            }
            Ok(_) => {
                let second = examiner.ask(trial.query);
                let has_quit = second.reply.as_ref().is_err_and(|breakdown| breakdown.has_quit);
                let witness = Counterexample { cases: examiner.history(&second), trial: second, log: Vec::new(), is_confirmed: true };
                return has_quit.then(|| Cause::Unknown.because("it quits by itself after an earlier query.").fixed_by(one_each).shown_by(witness));
            }
        };
    Some(explanation.shown_by(Counterexample::as_found(&trial, examiner.log(), true)))
}
