//! Passing over the answers that a program gives beyond one for each query.
//!
//! One answer too many would be taken for the next query's, and so on to the end. So an answer that does not fit its
//! query is doubted, and another is waited for.

use std::time::Duration;

use super::answer_check::AnswerCheck;
use crate::grid::{Grid, Path, Query, Rules};
use crate::solver::{Answer, Habits, Subject};

/// After an answer that does not fit its query, a second one is waited for at least this long, the first time.
const PATIENCE: Duration = Duration::from_millis(500);
/// The wait is longer by so many times the slowest answer, since the true answer may still have to be found.
const SEARCHES_WAITED_FOR: u32 = 4;
/// A solver may print answers without end, so no more than these are read for one query.
const MOST_SPARE_ANSWERS: usize = 99;

#[derive(Default)]
pub(in crate::solver) struct SpareAnswers {
    pub has_found_any: bool,
    answer_check: AnswerCheck,
    slowest_answer: Duration,
    /// The last query, if its answer did not fit it.
    unanswered: Option<Query>,
    /// How often a second answer was waited for in vain.
    fruitless_waits: u32,
    /// Whether one of those waits was as long as a query may take.
    has_waited_in_full: bool,
}

/// A query that has been sent, and how its answer is to be read.
pub(in crate::solver) struct Asked<'a> {
    pub grid: &'a Grid,
    pub rules: Rules,
    pub habits: Habits,
    pub query: Query,
    /// The time that its answer may take.
    pub limit: Duration,
}

impl SpareAnswers {
    pub fn begin_map(&mut self) {
        self.answer_check = AnswerCheck::default();
    }

    /// Whatever comes before a query is sent is not its answer.
    pub fn drop_arrived(&mut self, subject: &mut (impl Subject + ?Sized)) {
        for _ in 0..MOST_SPARE_ANSWERS {
            if subject.another_answer(Duration::ZERO).is_none() {
                break;
            }
            self.has_found_any = true;
        }
    }

    /// The first answer that fits the query, from `answer` on, or else the last that came.
    pub fn fitting_answer(
        &mut self,
        mut answer: Answer,
        asked: &Asked,
        subject: &mut (impl Subject + ?Sized),
    ) -> Answer {
        let Asked { grid, rules, habits, query, limit } = *asked;
        let unanswered = self.unanswered.take();
        for _ in 0..MOST_SPARE_ANSWERS {
            self.slowest_answer = self.slowest_answer.max(answer.work_time);
            let path = habits.read(answer.path.clone(), grid, rules, query);
            if self.answer_check.accepts(grid, rules, query, path.as_ref()) {
                break;
            }
            let is_behind = unanswered.is_some_and(|last| last != query && joins(last, path.as_ref()));
            let Some(next) = self.wait_for_another(subject, is_behind, limit) else {
                self.unanswered = Some(query);
                break;
            };
            self.has_found_any = true;
            answer = next;
        }
        answer
    }

    /// A solver that is simply wrong has no other answer, so each wait in vain halves the next. If the solver has
    /// answered twice before, or `is_behind` by a query, it gets the whole `limit`, until that too is in vain.
    fn wait_for_another(
        &mut self,
        subject: &mut (impl Subject + ?Sized),
        is_behind: bool,
        limit: Duration,
    ) -> Option<Answer> {
        let patience = (PATIENCE + SEARCHES_WAITED_FOR * self.slowest_answer)
            / 2u32.saturating_pow(self.fruitless_waits);
        let is_expected = !self.has_waited_in_full && (is_behind || self.has_found_any);
        let answer = subject.another_answer(if is_expected { limit } else { patience.min(limit) });
        if answer.is_none() {
            self.fruitless_waits = self.fruitless_waits.saturating_add(1);
            self.has_waited_in_full |= is_expected;
        }
        answer
    }
}

/// Whether `path` leads from the start of `query` to its goal.
fn joins(query: Query, path: Option<&Path>) -> bool {
    let points = path.map(Path::positions).unwrap_or_default();
    points.first() == Some(&query.start.into()) && points.last() == Some(&query.goal.into())
}
