//! What an entry of the table consists of.

use super::Cause;
use super::likeness::is_like_a_model;
use super::long_paths::LongPaths;
use super::outcome::Outcome;
use crate::check::Counterexample;
use crate::check::conventions::Conventions;
use crate::check::examiner::Examiner;
use crate::check::model::Fault;
use crate::check::trial::Trial;

/// In groups, so that entries can share them.
pub(super) type Causes = &'static [&'static [Cause]];

pub(super) struct Entry {
    pub cause: Cause,
    pub test: Test,
    /// `{distance}` stands for the best heuristic under the solver's rules, and `{weight}` for too high a weight.
    /// `{point}`, `{points}` and `{waypoints}` stand for words that differ between steps and lines.
    pub fix: &'static str,
    /// Causes that this fault could be mistaken for. They are not tested or reported beside it.
    pub hides: Causes,
    pub workaround: Workaround,
}

impl Entry {
    pub fn hides(&self, cause: Cause) -> bool {
        self.hides.iter().any(|group| group.contains(&cause))
    }
}

/// Something that the check has seen, and that the table is asked to explain.
#[derive(Clone, Copy)]
pub(in crate::check) enum Symptom<'a> {
    /// A program's reply to its first query. There may be nothing wrong with it.
    FirstReply(&'a Trial),
    /// There may be nothing wrong with these either.
    Conventions(&'a Conventions),
    /// A wrong answer other than a long path, which a fresh process gives too.
    Failure(&'a Trial),
    /// A wrong answer that comes only after earlier queries.
    AfterOthers(&'a Counterexample),
    LongPaths(&'a LongPaths),
}

/// A test, by the kind of symptom that it looks at.
pub(super) enum Test {
    FirstReply(fn(&mut Examiner, &Trial) -> Outcome),
    Conventions(fn(&mut Examiner, &Conventions) -> Outcome),
    Failure(fn(&mut Examiner, &Trial) -> Outcome),
    AfterOthers(fn(&mut Examiner, &Counterexample) -> Outcome),
    LongPaths(fn(&mut Examiner, &LongPaths) -> Outcome),
    /// For long paths: a model with one of these faults foretells them.
    Model(&'static [Fault]),
}

impl Test {
    pub fn run(&self, examiner: &mut Examiner, symptom: Symptom) -> Outcome {
        match (self, symptom) {
            (Self::FirstReply(test), Symptom::FirstReply(trial)) => test(examiner, trial),
            (Self::Conventions(test), Symptom::Conventions(conventions)) => test(examiner, conventions),
            (Self::Failure(test), Symptom::Failure(trial)) => test(examiner, trial),
            (Self::AfterOthers(test), Symptom::AfterOthers(witness)) => test(examiner, witness),
            (Self::LongPaths(test), Symptom::LongPaths(paths)) => test(examiner, paths),
            (Self::Model(faults), Symptom::LongPaths(paths)) => is_like_a_model(examiner, paths, faults),
            _ => Outcome::Open,
        }
    }
}

/// How the check gets round a fault, so that the next one can show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::check) enum Workaround {
    NotNeeded,
    /// Nothing more can be learnt.
    Stop,
    /// Later answers that are wrong in the same way are counted, but not explained.
    IgnoreAlike,
    SkipStartAtGoal,
    SkipCutOff,
    SkipCutOffAndIgnoreHangs,
    PadToSquare,
    AddBorder,
    ReadEmptyAsNone,
    DropRepeatedCells,
}
