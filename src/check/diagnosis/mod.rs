//! Naming causes from behaviour alone. `table.rs` lists them, each with the test that confirms it.
//! docs/diagnosis.md explains the design.

mod any_angle;
mod cause;
mod corridors;
mod departures;
mod edges;
mod endings;
mod entry;
mod finding;
mod fitting;
mod likeness;
mod limits;
mod long_paths;
mod mistakes;
mod outcome;
mod pieces;
mod prediction;
mod prices;
mod protocol;
mod steps;
mod stopping;
mod table;
mod walls;

pub use cause::Cause;
pub(super) use entry::{Symptom, Workaround};
pub(super) use finding::{Explanation, Finding};
pub(super) use long_paths::LongPaths;

use super::examiner::Examiner;
use super::minimise::Minimiser;
use super::{Counterexample, Promise, inside};
use crate::grid::Moves;
use crate::util::words::{counted, trimmed};
use entry::Entry;
use outcome::{Outcome, Proof};
use table::TABLE;

const REPLAY_IT: &str = "start from the failure above, and replay that one case until it passes.";

#[derive(Default)]
pub(super) struct Diagnosis {
    confirmed: Vec<&'static Entry>,
    /// At most one for each cause.
    findings: Vec<Finding>,
    has_unexplained: bool,
}

impl Diagnosis {
    /// Goes down the table, and gives the workaround of each entry that is confirmed.
    pub fn explain(&mut self, examiner: &mut Examiner, symptom: Symptom) -> Vec<Workaround> {
        let has_one_cause = !matches!(symptom, Symptom::Conventions(_) | Symptom::LongPaths(_));
        let (mut workarounds, mut ruled_out) = (Vec::new(), Vec::new());
        for entry in entries_under(examiner.rules.moves) {
            if self.hides(entry.cause) || examiner.scope().is_narrow() && !needs_no_path(entry, symptom) {
                continue;
            }
            match entry.test.run(examiner, symptom) {
                Outcome::Confirmed(proof) => {
                    self.confirm(entry, *proof, examiner);
                    workarounds.push(entry.workaround);
                    if has_one_cause || entry.workaround == Workaround::Stop {
                        break;
                    }
                }
                Outcome::RuledOut(fault) => ruled_out.push(fault),
                Outcome::Open => {}
            }
        }
        if workarounds.is_empty() && !matches!(symptom, Symptom::FirstReply(_) | Symptom::Conventions(_)) {
            self.admit_ignorance(examiner, symptom, ruled_out);
            workarounds.push(Workaround::IgnoreAlike);
        }
        workarounds
    }

    /// For an answer that the solver does not give again when it is asked the same.
    pub fn add_erratic(&mut self, witness: Counterexample) {
        let evidence = "it gave this answer once, and another when it was asked the same again.";
        self.add(Finding::unknown(
            witness,
            evidence,
            Vec::new(),
            "look for randomness, threads or uninitialised memory.",
        ));
    }

    pub fn add_too_slow(&mut self, witness: Counterexample) {
        let floor = counted(witness.grid().floor(), "floor cell");
        let evidence = format!("it is slower than --timeout on {floor}. That need not be a bug.");
        let fix =
            "raise --timeout, or leave it out. The solver is then checked only on grids that it can finish.";
        self.add(Finding::unknown(witness, evidence, Vec::new(), fix));
    }

    pub fn has_findings(&self) -> bool {
        !self.findings.is_empty()
    }

    /// The findings that no other cause hides, and a remark if that leaves some wrong answers without one.
    pub fn conclude(mut self) -> (Vec<Finding>, Option<String>) {
        let is_hidden =
            |cause: Cause| self.confirmed.iter().any(|entry| entry.cause != cause && entry.hides(cause));
        let is_incomplete = self.has_unexplained && is_hidden(Cause::Unknown);
        self.findings.retain(|finding| !finding.cause().is_some_and(is_hidden));
        // These two concern only special queries, so they matter least.
        self.findings.sort_by_key(|finding| {
            matches!(finding.cause(), Some(Cause::UnreachableGoal | Cause::StartIsGoal))
        });
        let remark = "Some wrong answers are not explained. Mend what is named, and check again.";
        (self.findings, is_incomplete.then(|| remark.into()))
    }

    fn hides(&self, cause: Cause) -> bool {
        self.confirmed.iter().any(|entry| entry.hides(cause))
    }

    fn has_named(&self, cause: Cause) -> bool {
        self.findings.iter().any(|finding| finding.cause() == Some(cause))
    }

    fn add(&mut self, finding: Finding) {
        self.has_unexplained |= finding.cause() == Some(Cause::Unknown);
        if !finding.cause().is_some_and(|cause| self.has_named(cause)) {
            self.findings.push(finding);
        }
    }

    fn confirm(&mut self, entry: &'static Entry, proof: Proof, examiner: &mut Examiner) {
        let Proof { witness, mut evidence, confirmation } = proof;
        if entry.cause == Cause::OverestimatingHeuristic {
            evidence.extend(inside::overestimate(examiner, &witness.trial).map(|quote| format!(" {quote}")));
        }
        let fix = filled_in(entry.fix, examiner);
        let explanation =
            Explanation { cause: entry.cause, evidence, confirmation, ruled_out: Vec::new(), fix };
        self.confirmed.push(entry);
        self.add(Finding { explanation: Some(explanation), witness });
    }

    fn admit_ignorance(&mut self, examiner: &mut Examiner, symptom: Symptom, ruled_out: Vec<&'static str>) {
        self.has_unexplained = true;
        if self.hides(Cause::Unknown) || self.has_named(Cause::Unknown) {
            return;
        }
        let witness = match symptom {
            // A solver that never works is best shown on the least grid of all, even if that has only one cell.
            Symptom::Failure(failure) if !examiner.has_given_a_path => {
                Minimiser::new(examiner, |_, trial| trial.verdict() == failure.verdict())
                    .witness(std::slice::from_ref(failure))
            }
            Symptom::Failure(trial) => {
                Minimiser::of_kind(examiner, trial.kind()).witness(std::slice::from_ref(trial))
            }
            Symptom::LongPaths(paths) => {
                Minimiser::of_kind(examiner, paths.long[0].kind()).witness(&paths.long)
            }
            Symptom::AfterOthers(witness) => witness.clone(),
            Symptom::FirstReply(_) | Symptom::Conventions(_) => return,
        };
        let evidence = match long_paths::first_loss(examiner, &witness.trial) {
            Some(loss) => format!("{loss} No test confirms a known cause."),
            None if examiner.has_given_a_path => "no test confirms a known cause for this answer.".into(),
            None => "it never gave a legal path between two different cells.".into(),
        };
        self.add(Finding::unknown(witness, evidence, ruled_out, REPLAY_IT));
    }
}

fn entries_under(moves: Moves) -> Vec<&'static Entry> {
    if moves.is_any_angle() { any_angle::entries().collect() } else { TABLE.iter().collect() }
}

/// Whether the entry's test goes only by which queries fail, so that it also holds for lengths and for fixed ends.
fn needs_no_path(entry: &Entry, symptom: Symptom) -> bool {
    use Cause::{RepeatedExpansion, StaleState, StartIsGoal, SwappedAxes, UnreachableGoal, WrongBounds};
    let causes = [StaleState, SwappedAxes, WrongBounds, StartIsGoal, UnreachableGoal, RepeatedExpansion];
    causes.contains(&entry.cause) && matches!(symptom, Symptom::Failure(_) | Symptom::AfterOthers(_))
}

fn filled_in(fix: &str, examiner: &Examiner) -> String {
    let diagonal = examiner.rules.diagonal_cost.value();
    let distance = match examiner.rules.moves {
        Moves::Four => "dx + dy".into(),
        _ if diagonal == 1.0 => "max(dx, dy), since your g counts a diagonal step as 1".into(),
        _ => format!("max(dx, dy) + {} * min(dx, dy)", trimmed(diagonal - 1.0, 3)),
    };
    let weight = match examiner.check.promise {
        Promise::Within(bound) => format!("a weight above {bound}"),
        Promise::Optimal | Promise::Legal => "a weight".into(),
    };
    let [point, points, waypoints] = if examiner.rules.moves.is_any_angle() {
        ["point", "each turning point", ""]
    } else {
        ["cell, as whole numbers", "every cell", " For turning points only, pass --waypoints."]
    };
    fix.replace("{distance}", &distance)
        .replace("{weight}", &weight)
        .replace("{point}", point)
        .replace("{points}", points)
        .replace("{waypoints}", waypoints)
}
