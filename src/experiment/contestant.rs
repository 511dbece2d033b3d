//! Built-in algorithms and outside solvers behind one trait, so that they are timed and judged by the same code.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::algorithm::{Algorithm, Promise};
use crate::error::Result;
use crate::grid::{Grid, Point, Query, Rules};
use crate::judge::Verdict;
use crate::search::{Board, Counters, Prepared, Refusal, Workspaces};
use crate::solver::{Process, Subject, Timeout, fill_in_waypoints};
use crate::store::{Clock, OutsideSolver, Plan};
use crate::util::big_count::BigCount;

pub(super) trait Contestant {
    fn promise(&self) -> Promise;

    /// Moves on to the stage's grid. Gives what that took, where it is known.
    fn load(&mut self, stage: &mut Stage) -> Option<Preparation>;

    fn ask(&mut self, stage: &mut Stage, query: Query) -> std::result::Result<Reply, NoReply>;
}

/// In the order of [`Plan::contestants`].
pub(super) fn all(plan: &Plan) -> Result<Vec<Box<dyn Contestant + '_>>> {
    let mut contestants: Vec<Box<dyn Contestant>> = Vec::new();
    for &algorithm in &plan.algorithms {
        contestants.push(Box::new(BuiltIn {
            algorithm,
            budget: plan.notes_budget,
            prepared: Err("no grid"),
        }));
    }
    for solver in &plan.solvers {
        contestants.push(Box::new(Outside { solver, process: Process::start(&solver.command)? }));
    }
    Ok(contestants)
}

/// One thread's grid, with what its contestants share.
pub(super) struct Stage {
    grid: Grid,
    board: Arc<Board>,
    board_nanos: u64,
    pub workspaces: Workspaces,
}

impl Stage {
    pub fn new(grid: &Grid, rules: Rules, workspaces: Workspaces) -> Self {
        let (board, board_nanos) = timed(|| Board::new(grid, rules));
        Self { grid: grid.clone(), board: Arc::new(board), board_nanos, workspaces }
    }
}

pub(super) struct Preparation {
    pub nanos: u64,
    pub index_bytes: usize,
}

pub(super) struct Reply {
    pub path: Option<Vec<Point>>,
    pub work: Work,
    pub time: Option<(Clock, u64)>,
}

/// An outside solver may report only some of these.
#[derive(Default)]
pub(super) struct Work {
    pub expansions: Option<BigCount>,
    pub cells_expanded: Option<u64>,
    pub generated: Option<u64>,
    pub peak_open: Option<u64>,
}

/// A refusal, a timeout or a crash, with its detail.
pub(super) struct NoReply(pub Verdict, pub String);

struct BuiltIn {
    algorithm: Algorithm,
    budget: u64,
    prepared: std::result::Result<Prepared, Refusal>,
}

impl Contestant for BuiltIn {
    fn promise(&self) -> Promise {
        self.algorithm.promise()
    }

    fn load(&mut self, stage: &mut Stage) -> Option<Preparation> {
        let (prepared, nanos) = timed(|| self.algorithm.prepare(&stage.board));
        // A workspace outlives the grid and may serve several algorithms, so it is charged to none.
        prepared.iter().for_each(|prepared| prepared.reserve(&mut stage.workspaces));
        let index_bytes = prepared.as_ref().map_or(0, |prepared| prepared.index_bytes());
        self.prepared = prepared;
        Some(Preparation { nanos: stage.board_nanos + nanos, index_bytes })
    }

    fn ask(&mut self, stage: &mut Stage, query: Query) -> std::result::Result<Reply, NoReply> {
        let prepared = self.prepared.as_ref().map_err(|&reason| NoReply(Verdict::Skipped, reason.into()))?;
        let (mut outcome, nanos) = timed(|| prepared.search(&mut stage.workspaces, query));
        let mut nanos = Some(nanos).filter(|_| !prepared.only_counts());
        if nanos.is_none()
            && outcome.counters.expansions <= self.budget.into()
            && let (Some(performed), time) = timed(|| prepared.perform(query, self.budget))
        {
            (outcome, nanos) = (performed, Some(time));
        }
        let Counters { expansions, cells_expanded, generated, peak_open } = outcome.counters;
        let work =
            Work { expansions: Some(expansions), cells_expanded: Some(cells_expanded), generated, peak_open };
        Ok(Reply { path: outcome.path, work, time: nanos.map(|nanos| (Clock::Harness, nanos)) })
    }
}

struct Outside<'a> {
    solver: &'a OutsideSolver,
    process: Process,
}

impl Contestant for Outside<'_> {
    fn promise(&self) -> Promise {
        Promise::Nothing
    }

    fn load(&mut self, stage: &mut Stage) -> Option<Preparation> {
        self.process.load(&stage.grid, stage.board.rules);
        None
    }

    fn ask(&mut self, stage: &mut Stage, query: Query) -> std::result::Result<Reply, NoReply> {
        let timeout = Timeout::new(Duration::from_secs_f64(self.solver.timeout_seconds));
        let answer = self.process.ask(query, timeout).map_err(|breakdown| {
            let last_words =
                self.process.log().pop().map(|line| format!("; its last output: {}", line.trim()));
            NoReply(breakdown.verdict, breakdown.detail + &last_words.unwrap_or_default())
        })?;
        let piped = (Clock::Pipe, answer.elapsed.as_nanos() as u64);
        let filled = |path: Vec<Point>| {
            if self.solver.waypoints { fill_in_waypoints(&path, &stage.grid) } else { path }
        };
        Ok(Reply {
            path: answer.path.map(filled),
            work: Work { expansions: answer.expanded.map(BigCount::from), ..Work::default() },
            time: Some(answer.nanos.map_or(piped, |nanos| (Clock::Solver, nanos))),
        })
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let clock = Instant::now();
    let result = std::hint::black_box(work());
    (result, clock.elapsed().as_nanos() as u64)
}
