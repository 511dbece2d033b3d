//! One thread's share of a run: timing and judging a batch of queries.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::algorithm::Algorithm;
use crate::error::Result;
use crate::grid::{Cost, Grid, Point, Query};
use crate::judge::Arena;
use crate::notes::Defect;
use crate::search::Outcome;
use crate::solver::{Answer, Process, Subject, Timeout, fill_in_waypoints};
use crate::store::{Batch, Clock, LoadedMaze, Plan, Row, csv_lines, spreadsheet_text};
use crate::util::big_count::BigCount;

pub(super) struct Measured {
    pub rows: Vec<Row>,
    /// Lines of `preparation.csv`.
    pub preparation: Vec<u8>,
}

pub(super) struct Worker<'a> {
    plan: &'a Plan,
    maze: Option<(usize, LoadedMaze<'a>)>,
    arena: Arena,
    /// The maze that the arena holds, and whether it is that maze's water.
    in_arena: Option<(usize, bool)>,
    /// Nanoseconds, for each algorithm.
    preparation: Vec<u64>,
    /// One for each outside solver, once the first batch has started them.
    processes: Vec<Process>,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let arena = Arena::empty(plan.rules);
        Self { plan, maze: None, arena, in_arena: None, preparation: Vec::new(), processes: Vec::new() }
    }

    pub fn measure(&mut self, batch: &Batch) -> Result<Measured> {
        for solver in &self.plan.solvers[self.processes.len()..] {
            self.processes.push(Process::start(&solver.command)?);
        }
        let maze = match self.maze.take().filter(|(index, _)| *index == batch.maze) {
            Some((_, maze)) => maze,
            None => self.plan.load(batch.maze)?,
        };
        let (info, contestants) = (Arc::new(maze.info.clone()), self.plan.contestants());
        let blank_rows = |position| {
            let question = maze.question(position);
            let detail = maze.map.objection(question.query).unwrap_or_default();
            let row =
                |name: &String| Row::skipped(info.clone(), question.number, question.query, name.clone());
            contestants
                .iter()
                .map(|name| Row { published_cost: question.length, detail: detail.clone(), ..row(name) })
                .collect()
        };
        let mut queries: Vec<Vec<Row>> = batch.queries.clone().map(blank_rows).collect();

        self.enter((batch.maze, false), &maze.map.ground);
        let times = contestants.iter().zip(&self.preparation).filter(|_| batch.is_first());
        let preparation = csv_lines(times.map(|(name, nanos)| {
            [spreadsheet_text(&info.name), name.into(), nanos.to_string().into()].map(String::from)
        }));
        for on_water in [false, true] {
            let belongs = |rows: &&mut Vec<Row>| {
                rows[0].detail.is_empty() && maze.map.is_water(rows[0].query.start) == on_water
            };
            let mut here: Vec<&mut Vec<Row>> = queries.iter_mut().filter(belongs).collect();
            if let Some(rows) = here.first() {
                self.enter((batch.maze, on_water), maze.map.layer(rows[0].query));
                self.contest(&mut here);
            }
        }
        self.maze = Some((batch.maze, maze));
        Ok(Measured { rows: queries.into_iter().flatten().collect(), preparation })
    }

    fn enter(&mut self, layer: (usize, bool), grid: &Grid) {
        if self.in_arena.replace(layer) == Some(layer) {
            return;
        }
        self.arena.load_judge(grid.clone(), self.plan.rules);
        let pathfinder = &mut self.arena.pathfinder;
        let ((), shared) = fastest(1, || pathfinder.load(grid, self.plan.rules));
        let prepare = |&algorithm| shared + fastest(1, || pathfinder.prepare(algorithm)).1;
        self.preparation = self.plan.algorithms.iter().map(prepare).collect();
    }

    /// The judge goes first and each algorithm then takes all the queries in turn, so that none of them is
    /// timed on a search that the caches and the branch predictor have just seen.
    fn contest(&mut self, queries: &mut [&mut Vec<Row>]) {
        let optima: Vec<Option<Cost>> =
            queries.iter().map(|rows| self.arena.optimum(rows[0].query)).collect();
        for (column, &algorithm) in self.plan.algorithms.iter().enumerate() {
            for (rows, &optimum) in queries.iter_mut().zip(&optima) {
                self.run_built_in(algorithm, &mut rows[column], optimum);
            }
        }
        for place in 0..self.processes.len() {
            self.processes[place].load(self.arena.grid(), self.plan.rules);
            for (rows, &optimum) in queries.iter_mut().zip(&optima) {
                self.run_outside(place, &mut rows[self.plan.algorithms.len() + place], optimum);
            }
        }
    }

    /// The first answer is the one that is judged. Repeats can only lower its time.
    fn run_outside(&mut self, place: usize, row: &mut Row, optimum: Option<Cost>) {
        let (solver, process) = (&self.plan.solvers[place], &mut self.processes[place]);
        let mut ask =
            || process.ask(row.query, Timeout::new(Duration::from_secs_f64(solver.timeout_seconds)));
        let timing = |answer: &Answer| {
            answer
                .nanos
                .map_or((Clock::Pipe, answer.elapsed.as_nanos() as u64), |nanos| (Clock::Solver, nanos))
        };
        match ask() {
            Ok(answer) => {
                let repeats =
                    (1..self.plan.repeat).map_while(|_| ask().ok()).filter(|again| again.path == answer.path);
                (row.clock, row.time_ns) =
                    repeats.map(|again| timing(&again)).chain([timing(&answer)]).min().unzip();
                (row.expansions, row.log10_expansions) =
                    (answer.expanded, answer.expanded.and_then(|count| BigCount::from(count).log10()));
                let path = answer.path.map(|path| {
                    if solver.waypoints { fill_in_waypoints(&path, self.arena.grid()) } else { path }
                });
                self.judge(row, path.as_deref(), optimum);
            }
            Err(breakdown) => {
                let last_words = process
                    .log()
                    .pop()
                    .map(|line| format!("; its last output: {}", line.trim()))
                    .unwrap_or_default();
                self.judge(row, None, optimum);
                (row.verdict, row.detail) = (breakdown.verdict, breakdown.detail + &last_words);
            }
        }
    }

    fn run_built_in(&mut self, algorithm: Algorithm, row: &mut Row, optimum: Option<Cost>) {
        if let Some(reason) = self.arena.pathfinder.refusal(algorithm) {
            (row.detail, row.optimal_cost) =
                (reason.into(), optimum.map(|cost| self.plan.rules.units().in_steps(cost)));
            return;
        }
        let (Outcome { path, counters }, time_ns) = self.timed_search(algorithm, row.query);
        let judgement = self.judge(row, path.as_deref(), optimum);
        if !self.arena.keeps(algorithm.promise(), row.query, path.as_deref(), &judgement) {
            let flaw = judgement.flaw.map(|flaw| format!(": {flaw}")).unwrap_or_default();
            row.detail = format!("{} ({}){flaw}", Row::BROKEN_PROMISE, algorithm.promise());
        }
        (row.expansions, row.log10_expansions) = (counters.expansions.exact(), counters.expansions.log10());
        (row.cells_expanded, row.generated, row.peak_open) =
            (Some(counters.cells_expanded), counters.generated, counters.peak_open);
        (row.time_ns, row.clock) = (time_ns, time_ns.and(Some(Clock::Harness)));
    }

    fn timed_search(&mut self, algorithm: Algorithm, query: Query) -> (Outcome, Option<u64>) {
        let (pathfinder, Plan { repeat, notes_budget, .. }) = (&mut self.arena.pathfinder, self.plan);
        if !algorithm.has(Defect::Requeue) {
            let (outcome, nanos) = fastest(*repeat, || pathfinder.search(algorithm, query, &mut ()));
            return (outcome, Some(nanos));
        }
        // Counting the pops is not the listing's work, so only the literal form is ever timed.
        let counted = pathfinder.search(algorithm, query, &mut ());
        if algorithm != Algorithm::AstarNotes || counted.counters.expansions > (*notes_budget).into() {
            return (counted, None);
        }
        let (performed, nanos) = fastest(*repeat, || pathfinder.perform_listing(query, *notes_budget));
        (performed.expect("the count was within the budget"), Some(nanos))
    }

    fn judge(&self, row: &mut Row, path: Option<&[Point]>, optimum: Option<Cost>) -> crate::judge::Judgement {
        let (judgement, units) = (self.arena.rule(row.query, path, optimum), self.plan.rules.units());
        row.verdict = judgement.verdict;
        row.detail = judgement.flaw.map(|flaw| flaw.to_string()).unwrap_or_default();
        row.cost = judgement.cost.map(|cost| units.in_steps(cost));
        row.optimal_cost = optimum.map(|cost| units.in_steps(cost));
        row.steps = judgement.cost.and(path).map(|path| path.len() as u64 - 1);
        judgement
    }
}

/// The last result of `work`, and the least nanoseconds that it took.
fn fastest<T>(repeat: u32, mut work: impl FnMut() -> T) -> (T, u64) {
    let once = |_| {
        let clock = Instant::now();
        let result = std::hint::black_box(work());
        (result, clock.elapsed().as_nanos() as u64)
    };
    (0..repeat.max(1))
        .map(once)
        .reduce(|earlier, later| (later.0, later.1.min(earlier.1)))
        .expect("it ran once")
}
