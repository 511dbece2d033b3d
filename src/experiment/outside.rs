//! One process of an outside solver in a run.

use std::time::Duration;

use super::contestant::{GridSetup, NoReply, Reply, Time, Work};
use super::solver_history::SolverHistory;
use super::waits::Waits;
use crate::error::Error;
use crate::grid::{Query, Rules};
use crate::solver::{Answer, Breakdown, Client, Figure, Process, Subject, Timeout};
use crate::store::{Clock, OutsideSolver, Preparation};
use crate::util::big_count::BigCount;

/// A solver is not yet taken to hang when it needs so many times as long as it did before.
const SLOWDOWN_ALLOWED: u32 = 4;

pub(super) struct Outside<'a> {
    solver: &'a OutsideSolver,
    history: &'a SolverHistory,
    client: Client<Box<Process>>,
    /// Those of the map.
    cells: usize,
    rules: Rules,
    refusal: Option<&'static str>,
    preparation: Preparation,
    /// How long the first answer on this map took.
    first_answer: Option<Duration>,
}

impl<'a> Outside<'a> {
    pub fn start(solver: &'a OutsideSolver, history: &'a SolverHistory) -> Result<Self, Error> {
        Ok(Self {
            solver,
            history,
            client: Client::lenient(Box::new(solver.start()?)),
            cells: 0,
            rules: Rules::default(),
            refusal: None,
            preparation: Preparation::default(),
            first_answer: None,
        })
    }

    fn timeout(&self) -> Timeout {
        let usual = Timeout::new(Duration::from_secs_f64(self.solver.timeout_seconds));
        let allowed = Duration::from_secs_f64(self.solver.prepare_timeout());
        // After a restart on a map whose cost is known, a hang need not cost the whole allowance.
        let preparation = match self.first_answer {
            Some(first) => allowed.min(usual.start_up + SLOWDOWN_ALLOWED * first),
            None => allowed,
        };
        Timeout { start_up: Duration::ZERO, preparation, ..usual }
    }

    fn time(&self, answer: &Answer) -> Time {
        let own = answer.figure(Figure::Nanos);
        let mut record = self.history.record();
        // A clock that ever gives 0 for a search is too coarse for the other searches as well.
        record.has_coarse_clock |= own == Some(0);
        let elapsed = answer.elapsed.as_nanos() as u64;
        let preparation = answer.figure(Figure::PrepareNanos).filter(|&nanos| nanos < elapsed);
        match own {
            Some(nanos) if !record.has_coarse_clock => Time { clock: Clock::Solver, nanos },
            _ => Time { clock: Clock::Pipe, nanos: elapsed - preparation.unwrap_or(0) },
        }
    }

    fn explain(&mut self, breakdown: Breakdown) -> NoReply {
        let log = self.client.subject.log();
        // The last line of output usually explains a crash, but a failure to start needs all of them.
        let first = if self.client.subject.has_ever_answered() { log.len().saturating_sub(1) } else { 0 };
        let lines: Vec<&str> = log[first..].iter().map(|line| line.trim()).collect();
        let lead = if lines.is_empty() { "" } else { "; its last output: " };
        NoReply { verdict: breakdown.verdict, detail: breakdown.detail + lead + &lines.join(" | ") }
    }

    pub fn load(&mut self, setup: &GridSetup) {
        self.cells = setup.grid.size().cells();
        self.preparation = Preparation::default();
        self.first_answer = None;
        self.rules = setup.rules;
        self.refusal = setup
            .rules
            .refusal(setup.grid)
            .or_else(|| self.solver.refusal(setup.grid, &mut self.client.subject));
        if self.refusal.is_none() {
            self.client.load(setup.grid, setup.rules);
        }
    }

    pub fn ask(&mut self, query: Query) -> Result<Reply, NoReply> {
        if let Some(reason) = self.refusal {
            return Err(NoReply::skipped(reason));
        }
        if self.history.record().is_hopeless_on(self.cells) {
            self.history.record().add_skipped_query();
            return Err(NoReply::skipped("it kept breaking down before it gave any path"));
        }
        let has_started = self.client.subject.has_ever_answered();
        let answer = match self.client.ask(query, self.solver.habits(), self.rules, self.timeout()) {
            Ok(answer) => answer,
            Err(breakdown) => {
                self.history.record().add_failure(breakdown.verdict, self.cells);
                return Err(self.explain(breakdown));
            }
        };
        self.first_answer.get_or_insert(answer.work_time);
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
        let mut record = self.history.record();
        record.has_given_path |= answer.path.as_ref().is_some_and(|path| path.len() > 1);
        record.warnings.extend(self.client.warnings());
        // Waits during its start-up spoil no search.
        if has_started {
            record.waits.add(Waits::of_solver(answer.elapsed, answer.queued));
        }
        Ok(Reply { path: answer.path, work, time })
    }

    pub fn preparation(&self) -> Preparation {
        self.preparation
    }
}
