//! From a failure to the least that provokes it in a fresh process.

use std::time::{Duration, Instant};

use super::Counterexample;
use super::examiner::{Examiner, Trial};
use super::shrink::{Case, shrink};
use crate::judge::Verdict;

/// A slow solver gets a larger witness. Its diagnosis does not depend on that.
const BUDGET: Duration = Duration::from_secs(3);
/// With a failure this small, other failures are not shrunk in the hope of a smaller.
const SMALL_ENOUGH: usize = 12;

pub(super) struct Minimiser<'a, 'b> {
    examiner: &'a mut Examiner<'b>,
    /// Whether a trial shows the failure in question.
    shows: Box<dyn Fn(&Trial) -> bool + 'a>,
    deadline: Instant,
}

impl<'a, 'b> Minimiser<'a, 'b> {
    pub fn new(examiner: &'a mut Examiner<'b>, shows: impl Fn(&Trial) -> bool + 'a) -> Self {
        Self { examiner, shows: Box::new(shows), deadline: Instant::now() + BUDGET }
    }

    /// For failures of the same kind as `trial`.
    pub fn like(examiner: &'a mut Examiner<'b>, trial: &Trial) -> Self {
        let kind = (trial.kind(), trial.is_still());
        Self::new(examiner, move |other| !other.is_right && (other.kind(), other.is_still()) == kind)
    }

    /// The least of `failures`, each of which fails when it is asked alone. There must be one.
    pub fn witness(mut self, failures: &[Trial]) -> Counterexample {
        let mut failures: Vec<&Trial> = failures.iter().collect();
        failures.sort_by_key(|trial| trial.grid.size().cells());
        let (first, mut least) = (failures[0], failures[0].case());
        // A timeout on a large grid would take long to shrink, and stop being one.
        for trial in
            failures.iter().filter(|trial| trial.verdict() != Verdict::Timeout || trial.grid.floor() < 1200)
        {
            let mut fails = |case: &Case| self.has_time() && (self.shows)(&self.examiner.play_one(case));
            let (case, plain) = (trial.case(), trial.case().with_open_ends());
            let case = if plain != case && fails(&plain) { plain } else { case };
            least = std::cmp::min_by_key(least, shrink(case, fails), Case::complexity);
            if least.grid.size().cells() <= SMALL_ENOUGH || !self.has_time() {
                break;
            }
        }
        let confirmed = self.confirm(vec![least]).or_else(|| self.confirm(vec![first.case()]));
        confirmed.unwrap_or_else(|| Counterexample::as_found(first, Vec::new(), false))
    }

    /// For a failure that needs earlier queries: the fewest of them. `None` if even all of them do not bring it back.
    pub fn with_history(mut self, trial: &Trial) -> Option<Counterexample> {
        let history = self.examiner.history(trial);
        let cases = self.shortest_history(&history)?;
        self.deadline = Instant::now() + 2 * BUDGET;
        let shrunk = self.shrink_afresh(cases.clone());
        self.confirm(shrunk).or_else(|| self.confirm(cases))
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline && self.examiner.hang.is_none()
    }

    fn fails_afresh(&mut self, cases: &[Case]) -> bool {
        self.examiner.hang.is_none() && (self.shows)(&self.examiner.play_afresh(cases))
    }

    fn confirm(&mut self, cases: Vec<Case>) -> Option<Counterexample> {
        let trial = self
            .examiner
            .hang
            .is_none()
            .then(|| self.examiner.patiently(|examiner| examiner.play_afresh(&cases)))?;
        // The history has the grids as they were sent, padding and all.
        let cases = if cases.len() == 1 { self.examiner.history(&trial) } else { cases };
        (self.shows)(&trial).then(|| Counterexample {
            cases,
            trial,
            log: self.examiner.log(),
            is_confirmed: true,
        })
    }

    /// The queries on the failing map, or more and more of the maps before.
    fn shortest_history(&mut self, history: &[Case]) -> Option<Vec<Case>> {
        let last = &history[history.len() - 1];
        // State that is left over from another map can often be left by the same query on this one.
        let twice = vec![Case { grid: last.grid.clone(), queries: last.queries.repeat(2) }];
        let lengths = std::iter::successors(Some(2), |&maps| (maps < history.len()).then_some(maps * 4));
        let longer = lengths.map(|maps| history[history.len().saturating_sub(maps)..].to_vec());
        [vec![last.clone()], twice].into_iter().chain(longer).find(|cases| self.fails_afresh(cases))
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
