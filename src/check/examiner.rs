//! Asking a solver and judging what it says.

use std::mem::{Discriminant, discriminant};
use std::time::Duration;

use super::Check;
use super::shrink::Case;
use crate::algorithm::{Algorithm, Pathfinder};
use crate::grid::{Grid, Point, Query};
use crate::judge::{BadStep, Flaw, Judge, Judgement, Verdict};
use crate::solver::{Answer, Breakdown, Subject, Timeout, fill_in_waypoints};

/// One query and what became of it.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub grid: Grid,
    pub query: Query,
    pub reply: Result<Answer, Breakdown>,
    pub judgement: Judgement,
}

/// What shrinking must keep: the verdict, the sort of flaw, and whether the goal can be reached.
pub(super) type Kind = (Verdict, Option<(Discriminant<Flaw>, Option<BadStep>)>, bool);

impl Trial {
    pub fn is_right(&self) -> bool {
        self.judgement.verdict.is_right()
    }

    pub fn path(&self) -> Option<&[Point]> {
        self.reply.as_ref().ok()?.path.as_deref()
    }

    pub fn is_square(&self) -> bool {
        self.grid.width() == self.grid.height()
    }

    pub fn kind(&self) -> Kind {
        let sort =
            |flaw| (discriminant(&flaw), if let Flaw::Step { why, .. } = flaw { Some(why) } else { None });
        (self.judgement.verdict, self.judgement.flaw.map(sort), self.judgement.optimum.is_some())
    }
}

pub(super) struct Examiner<'a> {
    pub check: Check,
    subject: &'a mut dyn Subject,
    judge: Judge,
    timeout: Timeout,
    is_hurried: bool,
    is_fresh: bool,
    is_stuck: bool,
    /// The longest that an answer has taken: the first of a process, and any other.
    slowest_start: Option<Duration>,
    slowest_answer: Duration,
}

impl<'a> Examiner<'a> {
    pub fn new(subject: &'a mut dyn Subject, check: Check, timeout: Timeout) -> Self {
        Self {
            check,
            subject,
            judge: Judge::empty(check.rules),
            timeout,
            is_hurried: false,
            is_fresh: true,
            is_stuck: false,
            slowest_start: None,
            slowest_answer: Duration::ZERO,
        }
    }

    pub fn has_answered(&self) -> bool {
        self.slowest_start.is_some()
    }

    /// Whether the solver has hung and cannot be stopped, so that it must be left alone.
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }

    pub fn log(&mut self) -> Vec<String> {
        self.subject.log()
    }

    pub fn has_answer_to_spare(&mut self) -> bool {
        self.subject.has_answer_to_spare()
    }

    /// From now on, waits only a few times as long as the solver has ever needed. A timeout then is a hint,
    /// and must be confirmed [`Self::patiently`].
    pub fn hurry(&mut self) {
        self.is_hurried = self.subject.can_be_stopped();
    }

    pub fn patiently<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_hurried = std::mem::take(&mut self.is_hurried);
        let result = work(self);
        self.is_hurried = was_hurried;
        result
    }

    pub fn restart(&mut self) {
        self.subject.restart();
        self.is_fresh = true;
    }

    pub fn load(&mut self, grid: &Grid) {
        self.judge.load(grid, self.check.rules);
        self.subject.load(grid, self.check.rules);
    }

    pub fn ask(&mut self, query: Query) -> Trial {
        let mut reply = self.subject.ask(query, self.present_timeout());
        let optimum = self.judge.optimum(query);
        let judgement = match &mut reply {
            Ok(answer) => {
                match self.is_fresh {
                    true => self.slowest_start = self.slowest_start.max(Some(answer.elapsed)),
                    false => self.slowest_answer = self.slowest_answer.max(answer.elapsed),
                }
                if self.check.waypoints {
                    answer.path =
                        answer.path.as_ref().map(|path| fill_in_waypoints(path, self.judge.grid().size()));
                }
                self.judge.against(optimum, query, answer.path.as_deref())
            }
            Err(breakdown) => Judgement::without_answer(breakdown.verdict, self.check.rules, optimum),
        };
        self.is_fresh = reply.is_err();
        self.is_stuck |= judgement.verdict == Verdict::Timeout && !self.subject.can_be_stopped();
        Trial { grid: self.judge.grid().clone(), query, reply, judgement }
    }

    fn present_timeout(&self) -> Timeout {
        let Some(slowest_start) = self.slowest_start else { return self.timeout };
        let floor = Duration::from_millis(if self.is_hurried { 100 } else { 1000 });
        let hurried = (4 * self.slowest_answer + floor * (1 + self.judge.grid().size().cells() as u32 / 500))
            .min(self.timeout.per_query);
        let per_query = if self.is_hurried { hurried } else { self.timeout.per_query };
        Timeout {
            per_query,
            start_up: (2 * slowest_start + floor).min(self.timeout.start_up),
            ..self.timeout
        }
    }

    /// Asks everything in order, and gives the last trial.
    pub fn play(&mut self, cases: &[Case]) -> Trial {
        let mut last = None;
        for case in cases {
            self.load(&case.grid);
            case.queries.iter().for_each(|&query| last = Some(self.ask(query)));
        }
        last.expect("there is a query")
    }

    pub fn play_afresh(&mut self, cases: &[Case]) -> Trial {
        self.restart();
        self.play(cases)
    }

    /// What one of our algorithms needs on the grid that is loaded.
    pub fn own_expansions(&self, algorithm: Algorithm, query: Query) -> u64 {
        Pathfinder::new(self.judge.grid(), self.check.rules)
            .find(algorithm, query.start, query.goal)
            .expansions()
            .unwrap_or(0)
    }
}
