//! An entry of the competition in a run. Unlike a `Contestant`, it is asked a whole list of queries at once.

use std::path::Path;
use std::time::Duration;

use super::contestant::{GridSetup, NoReply};
use super::index_cache::SharedEntry;
use super::solver_history::SolverHistory;
use super::waits::Waits;
use crate::error::Result;
use crate::grid::{Grid, Query};
use crate::judge::{Verdict, Walk};
use crate::solver::Breakdown;
use crate::solver::entry::{CheckedPath, EntryResult, PreparedEntry, Program, TimedPath, Track};
use crate::store::{OutsideSolver, Plan, Preparation};

pub(super) struct Entry<'a> {
    plan: &'a Plan,
    solver: &'a OutsideSolver,
    history: &'a SolverHistory,
    on_map: SharedEntry,
    preparation: Preparation,
}

pub(super) struct EntryReply {
    /// `None` for "there is no path".
    pub walk: Option<Walk>,
    pub nanos: Option<u64>,
}

impl<'a> Entry<'a> {
    pub fn new(plan: &'a Plan, solver: &'a OutsideSolver, history: &'a SolverHistory) -> Self {
        Self { plan, solver, history, on_map: SharedEntry::default(), preparation: Preparation::default() }
    }

    /// Moves on to another grid.
    pub fn load(&mut self, setup: &GridSetup) {
        self.on_map = match setup.cache {
            Some(cache) => cache.entry(&self.solver.name),
            None => SharedEntry::default(),
        };
        self.preparation = Preparation::default();
    }

    /// What the present grid took to prepare. It is known after the first queries on it.
    pub fn preparation(&self) -> Preparation {
        self.preparation
    }

    pub fn ask(
        &mut self,
        grid: &Grid,
        queries: &[Query],
    ) -> Result<Vec<std::result::Result<EntryReply, NoReply>>> {
        // Threads take turns on one map, since an entry always writes to the same files.
        let on_map = self.on_map.clone();
        let mut on_map = on_map.lock().expect("no holder panics");
        let prepared = match &mut *on_map {
            Some(prepared) => prepared,
            empty => empty.insert(self.prepare(grid)?),
        };
        let outcomes = match prepared {
            Ok(entry) => {
                let nanos = entry.prepare_time.as_nanos() as u64;
                self.preparation = Preparation { nanos: Some(nanos), index_bytes: Some(entry.index_bytes) };
                self.measure(entry, grid, queries)?
            }
            Err(breakdown) => queries.iter().map(|_| Err(breakdown.clone())).collect(),
        };
        let no_reply = |Breakdown { verdict, detail, .. }| NoReply { verdict, detail };
        Ok(outcomes.into_iter().map(|outcome| outcome.map_err(no_reply)).collect())
    }

    fn prepare(&self, grid: &Grid) -> Result<EntryResult<PreparedEntry>> {
        let program = Program::new(Path::new(&self.solver.command[0]))?;
        let timeout = Duration::from_secs_f64(self.solver.timeout_seconds);
        PreparedEntry::new(&program, grid, timeout, Duration::from_secs_f64(self.solver.prepare_timeout()))
    }

    /// `-run` comes first because it shows at once which query broke down, whereas `-check` buffers its output.
    fn measure(
        &self,
        entry: &mut PreparedEntry,
        grid: &Grid,
        queries: &[Query],
    ) -> Result<Vec<EntryResult<EntryReply>>> {
        let first_pass = self.time(entry, grid, queries)?;
        let (mut answered, mut outlines) = (Vec::new(), Vec::new());
        for (&query, outcome) in queries.iter().zip(&first_pass) {
            if let Ok(timed) = outcome {
                answered.push(query);
                outlines.push((query, timed.outline));
            }
        }

        let mut passes: Vec<Vec<EntryResult<TimedPath>>> = Vec::new();
        // A pass that broke down went on in many new processes, all with cold caches, so its times are not used.
        if answered.len() == queries.len() {
            passes.push(first_pass.clone());
        }
        while passes.len() < self.plan.repeat as usize {
            passes.push(self.time(entry, grid, &answered)?);
        }
        let paths = entry.paths(&outlines, grid, self.plan.rules)?;

        let mut replies = paths.into_iter().enumerate().map(|(place, path)| {
            let times = passes.iter().filter_map(|pass| pass[place].as_ref().ok());
            Ok(self.reply(path?, times))
        });
        let mut outcomes = Vec::new();
        for outcome in first_pass {
            outcomes.push(outcome.and_then(|_| replies.next().expect("each answered query was checked")));
        }
        if outcomes
            .iter()
            .any(|outcome| outcome.as_ref().is_err_and(|failure| failure.verdict == Verdict::Skipped))
        {
            self.warn("broke down on many queries in a row, so some of those that followed were skipped");
        }
        Ok(outcomes)
    }

    /// The first search of a process also pages in its code. The built-in algorithms are spared that by a small search
    /// that does not count, and so is an entry.
    fn time(
        &self,
        entry: &mut PreparedEntry,
        grid: &Grid,
        queries: &[Query],
    ) -> Result<Vec<EntryResult<TimedPath>>> {
        if queries.is_empty() {
            return Ok(Vec::new());
        }
        let mut all = Vec::new();
        all.extend(warm_up(grid, queries));
        let uncounted = all.len();
        all.extend(queries);
        let note_waits = |elapsed, queued| self.history.record().waits.add(Waits::of_solver(elapsed, queued));
        let mut answers = entry.time(&all, note_waits)?;
        if let Some(breakdown) = answers.first_breakdown
            && breakdown.verdict == Verdict::Crashed
            && answers.each.iter().all(EntryResult::is_ok)
        {
            self.warn("crashed on a list of queries, but answered them all when it was asked again in parts");
        }
        Ok(answers.each.split_off(uncounted))
    }

    /// A time counts only if it is that of the path which is judged.
    fn reply<'t>(&self, path: CheckedPath, times: impl Iterator<Item = &'t TimedPath>) -> EntryReply {
        let same_path = times.filter(|time| time.outline.matches(path.outline));
        // A clock that ticks slowly may give 0, which no ratio can use.
        let nanos = same_path.map(|time| time.nanos.max(1)).min();
        if nanos.is_none() {
            self.warn("gave some paths with -check that it did not give with -run, so those have no time");
        }
        match (path.track, Track::of(self.plan.rules)) {
            (Some(Track::AnyAngle), Some(Track::Classic)) => self.warn(
                "prints as an entry of the any-angle track does, and such paths are illegal on a grid. Race it with --moves any-angle",
            ),
            (Some(Track::Classic), Some(Track::AnyAngle)) => self.warn(
                "prints as an entry of the classic track does, and such paths are longer than any-angle ones. To race it by its own rules, leave out --moves",
            ),
            _ => {}
        }
        EntryReply { walk: path.walk, nanos }
    }

    /// `sentence` lacks its subject.
    fn warn(&self, sentence: &str) {
        self.history.record().warnings.insert(sentence.into());
    }
}

/// A query of one step that is not among `queries`, so that remembering its answer gains nothing.
fn warm_up(grid: &Grid, queries: &[Query]) -> Option<Query> {
    let mut steps = grid.points().map(|start| Query::new(start, start.step((1, 0))));
    steps.find(|step| grid.is_open(step.start) && grid.is_open(step.goal) && !queries.contains(step))
}
