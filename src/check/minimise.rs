//! From the first failure to the least that provokes it in a fresh process.

use std::time::{Duration, Instant};

use super::examiner::{Examiner, Kind, Trial};
use super::shrink::{Case, shrink};
use super::{Counterexample, Round};

const BUDGET: Duration = Duration::from_secs(6);
/// With a failure this small, other failures are not shrunk in the hope of a smaller.
const SMALL_ENOUGH: usize = 12;

struct Minimiser<'a, 'b> {
    examiner: &'a mut Examiner<'b>,
    kind: Kind,
    deadline: Instant,
}

pub(super) fn failure(examiner: &mut Examiner, round: &Round) -> Counterexample {
    let last = &round.history[round.history.len() - 1..];
    if !examiner.has_answered() || examiner.is_stuck() {
        return Counterexample::as_found(round, last, round.coverage.queries == 1);
    }
    examiner.hurry();
    let mut minimiser =
        Minimiser { examiner, kind: round.failures[0].kind(), deadline: Instant::now() + BUDGET };
    let Some(cases) = minimiser.shortest_history(&round.history) else {
        return Counterexample::as_found(round, last, false);
    };
    minimiser.deadline = Instant::now() + BUDGET;

    // One process is much faster, and is enough unless the solver carries something from map to map.
    let quickly = (cases.len() == 1).then(|| minimiser.shrink_in_one_process(&cases[0], &round.failures));
    let confirmed = quickly.and_then(|case| minimiser.confirm(vec![case]));
    let confirmed = confirmed.or_else(|| {
        let shrunk = minimiser.shrink_afresh(cases.clone());
        minimiser.confirm(shrunk)
    });
    confirmed
        .or_else(|| minimiser.confirm(cases))
        .unwrap_or_else(|| Counterexample::as_found(round, last, false))
}

impl Minimiser<'_, '_> {
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline && !self.examiner.is_stuck()
    }

    fn fails_afresh(&mut self, cases: &[Case]) -> bool {
        !self.examiner.is_stuck() && self.examiner.play_afresh(cases).kind() == self.kind
    }

    fn confirm(&mut self, cases: Vec<Case>) -> Option<Counterexample> {
        let trial = (!self.examiner.is_stuck())
            .then(|| self.examiner.patiently(|examiner| examiner.play_afresh(&cases)))?;
        (trial.kind() == self.kind).then(|| Counterexample {
            cases,
            trial,
            log: self.examiner.log(),
            is_confirmed: true,
        })
    }

    /// The failing query alone, or with those on its map, or with more and more of the maps before.
    fn shortest_history(&mut self, history: &[Case]) -> Option<Vec<Case>> {
        let last = &history[history.len() - 1];
        let alone = vec![Case::single(last.grid.clone(), last.query())];
        // State that is left over from another map can often be left by the same query on this one.
        let twice = vec![Case { grid: last.grid.clone(), queries: last.queries.repeat(2) }];
        let lengths = std::iter::successors(Some(2), |&maps| (maps < history.len()).then_some(maps * 4));
        let longer = lengths.map(|maps| history[history.len().saturating_sub(maps)..].to_vec());
        let mut candidates = vec![alone, vec![last.clone()], twice];
        candidates.dedup();
        candidates.into_iter().chain(longer).find(|cases| self.fails_afresh(cases))
    }

    fn shrink_in_one_process(&mut self, first: &Case, failures: &[Trial]) -> Case {
        let (mut least, kind) = (first.clone(), self.kind);
        let others = failures[1..].iter().filter(|trial| trial.kind() == kind && first.queries.len() == 1);
        for case in [first.clone()]
            .into_iter()
            .chain(others.map(|trial| Case::single(trial.grid.clone(), trial.query)))
        {
            let mut fails = |case: &Case| {
                self.has_time() && self.examiner.play(std::slice::from_ref(case)).kind() == kind
            };
            let plain = case.clone().with_open_ends();
            let case = if plain != case && fails(&plain) { plain } else { case };
            least = std::cmp::min_by_key(least, shrink(case, fails), Case::complexity);
            if least.grid.size().cells() <= SMALL_ENOUGH || !self.has_time() {
                break;
            }
        }
        least
    }

    fn shrink_afresh(&mut self, mut cases: Vec<Case>) -> Vec<Case> {
        let mut bite = cases.len() / 2;
        while bite > 0 {
            for first in (0..cases.len() - 1).step_by(bite).rev() {
                let fewer = [&cases[..first], &cases[(first + bite).min(cases.len() - 1)..]].concat();
                if self.has_time() && self.fails_afresh(&fewer) {
                    cases = fewer;
                }
            }
            bite /= 2;
        }
        for place in (0..cases.len()).rev() {
            let with =
                |case: &Case| [&cases[..place], std::slice::from_ref(case), &cases[place + 1..]].concat();
            cases[place] =
                shrink(cases[place].clone(), |case| self.has_time() && self.fails_afresh(&with(case)));
        }
        cases
    }
}
