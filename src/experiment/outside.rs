//! An outside solver as a contestant.

use std::time::Duration;

use super::conduct::Conduct;
use super::contestant::{Contestant, NoReply, Reply, Stage, Work};
use super::plausible::Plausible;
use crate::algorithm::Promise;
use crate::error::Error;
use crate::grid::{Point, Query, Rules};
use crate::judge::Verdict;
use crate::solver::{Answer, Breakdown, Figure, Process, Subject, Timeout};
use crate::store::{Clock, OutsideSolver, Preparation};
use crate::util::big_count::BigCount;

/// The least that a second answer is waited for, at first.
const PATIENCE: Duration = Duration::from_millis(500);
/// There may be no end of spare answers.
const MOST_SPARE_ANSWERS: usize = 99;

pub(super) struct Outside<'a> {
    solver: &'a OutsideSolver,
    conduct: &'a Conduct,
    process: Process,
    plausible: Option<Plausible>,
    rules: Rules,
    refusal: Option<&'static str>,
    preparation: Preparation,
    /// How long the first answer on this map took.
    first_answer: Option<Duration>,
    slowest_answer: Duration,
    /// The last query, if its answer did not fit it.
    unanswered: Option<Query>,
    fruitless_waits: u32,
    has_waited_in_full: bool,
}

impl<'a> Outside<'a> {
    pub fn start(solver: &'a OutsideSolver, conduct: &'a Conduct) -> Result<Self, Error> {
        Ok(Self {
            solver,
            conduct,
            process: solver.start()?,
            plausible: None,
            rules: Rules::default(),
            refusal: None,
            preparation: Preparation::default(),
            first_answer: None,
            slowest_answer: Duration::ZERO,
            unanswered: None,
            fruitless_waits: 0,
            has_waited_in_full: false,
        })
    }

    fn plausible(&self) -> &Plausible {
        self.plausible.as_ref().expect("a grid is loaded first")
    }

    fn timeout(&self) -> Timeout {
        let usual = Timeout::new(Duration::from_secs_f64(self.solver.timeout_seconds));
        let allowed = Duration::from_secs_f64(self.solver.prepare_timeout());
        // After a restart on a map whose cost is known, a hang need not cost the whole allowance.
        let preparation = self.first_answer.map_or(allowed, |first| allowed.min(usual.start_up + 4 * first));
        Timeout { start_up: Duration::ZERO, preparation, ..usual }
    }

    /// Answers do not name their queries, so one too many would be taken for the next query's, and so on.
    fn answer_in_step(&mut self, query: Query) -> Result<Answer, Breakdown> {
        if (0..MOST_SPARE_ANSWERS).map_while(|_| self.process.another_answer(Duration::ZERO)).count() > 0 {
            self.conduct.record().has_answered_twice = true;
        }
        let unanswered = self.unanswered.take();
        let mut answer = self.process.ask(self.solver.habits().query(query), self.timeout())?;
        for _ in 0..MOST_SPARE_ANSWERS {
            self.slowest_answer = self.slowest_answer.max(answer.elapsed);
            answer.path = self.solver.habits().read(answer.path, &self.plausible().grid, self.rules, query);
            // Our own adapter gives one answer for each query.
            if self.solver.function.is_some() || self.plausible().accepts(query, answer.path.as_deref()) {
                break;
            }
            let is_behind =
                unanswered.is_some_and(|last| last != query && joins(last, answer.path.as_deref()));
            let Some(next) = self.wait_for_another(is_behind) else {
                self.unanswered = Some(query);
                break;
            };
            self.conduct.record().has_answered_twice = true;
            answer = next;
        }
        Ok(answer)
    }

    /// A solver that is simply wrong has no other answer, so each wait in vain halves the next. With signs of
    /// a spare answer the wait is as long as a query may take, until that too is in vain.
    fn wait_for_another(&mut self, is_behind: bool) -> Option<Answer> {
        let Timeout { per_query, preparation, .. } = self.timeout();
        let longest = if self.first_answer.is_some() { per_query } else { per_query + preparation };
        let patience = (PATIENCE + 4 * self.slowest_answer) / 2u32.saturating_pow(self.fruitless_waits);
        let is_expected = !self.has_waited_in_full && (is_behind || self.conduct.record().has_answered_twice);
        let answer = self.process.another_answer(if is_expected { longest } else { patience.min(longest) });
        if answer.is_none() {
            self.fruitless_waits = self.fruitless_waits.saturating_add(1);
            self.has_waited_in_full |= is_expected;
        }
        answer
    }

    fn time(&self, answer: &Answer) -> (Clock, u64) {
        let (own, mut record) = (answer.figure(Figure::Nanos), self.conduct.record());
        // No search takes no time. A clock that says so is as far out on the searches that it does not call 0.
        record.has_coarse_clock |= own == Some(0);
        let elapsed = answer.elapsed.as_nanos() as u64;
        let preparation = answer.figure(Figure::PrepareNanos).filter(|&nanos| nanos < elapsed);
        match own {
            Some(nanos) if !record.has_coarse_clock => (Clock::Solver, nanos),
            _ => (Clock::Pipe, elapsed - preparation.unwrap_or(0)),
        }
    }

    fn explain(&mut self, breakdown: Breakdown) -> NoReply {
        let log = self.process.log();
        // The reason that a program cannot start is seldom in its last line.
        let first = if self.process.has_ever_answered() { log.len().saturating_sub(1) } else { 0 };
        let lines: Vec<&str> = log[first..].iter().map(|line| line.trim()).collect();
        let lead = if lines.is_empty() { "" } else { "; its last output: " };
        NoReply(breakdown.verdict, breakdown.detail + lead + &lines.join(" | "))
    }
}

fn joins(query: Query, path: Option<&[Point]>) -> bool {
    path.is_some_and(|path| path.first() == Some(&query.start) && path.last() == Some(&query.goal))
}

impl Contestant for Outside<'_> {
    fn promise(&self) -> Promise {
        Promise::Nothing
    }

    fn load(&mut self, stage: &Stage) {
        self.plausible = Some(Plausible::on(stage.grid, stage.board.rules));
        (self.preparation, self.first_answer) = (Preparation::default(), None);
        (self.rules, self.refusal) = (stage.board.rules, self.solver.refusal(stage.grid, &mut self.process));
        if self.refusal.is_none() {
            self.process.load(stage.grid, stage.board.rules);
        }
    }

    fn ask(&mut self, query: Query) -> Result<Reply, NoReply> {
        if let Some(reason) = self.refusal {
            return Err(NoReply(Verdict::Skipped, reason.into()));
        }
        let cells = self.plausible().grid.size().cells();
        if self.conduct.record().skips(cells) {
            return Err(NoReply(Verdict::Skipped, "it kept breaking down before it gave any path".into()));
        }
        let answer = self.answer_in_step(query).map_err(|breakdown| {
            self.conduct.record().add_breakdown(breakdown.verdict, cells);
            self.explain(breakdown)
        })?;
        self.first_answer.get_or_insert(answer.elapsed);
        self.preparation = Preparation {
            nanos: self.preparation.nanos.or(answer.figure(Figure::PrepareNanos)),
            index_bytes: self.preparation.index_bytes.or(answer.figure(Figure::IndexBytes)),
        };
        let work = Work {
            expansions: answer.figure(Figure::Expanded).map(BigCount::from),
            peak_open: answer.figure(Figure::PeakOpen),
            ..Work::default()
        };
        let time = Some(self.time(&answer));
        let mut record = self.conduct.record();
        record.has_given_path |= answer.path.as_ref().is_some_and(|path| path.len() > 1);
        if let Some(warning) = self.process.late_figures_warning() {
            record.late_figures_warning = Some(warning);
        }
        Ok(Reply { path: answer.path, work, time })
    }

    fn preparation(&self) -> Preparation {
        self.preparation
    }
}
