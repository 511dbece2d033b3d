//! One thread's share of a run: timing and judging a batch of queries.

use std::sync::Arc;

use super::contestant::{self, Contestant, NoReply, Preparation, Reply, Stage};
use crate::algorithm::Promise;
use crate::error::Result;
use crate::grid::{Cost, Grid, Query};
use crate::judge::Judge;
use crate::store::{Batch, LoadedMaze, Plan, Row, csv_lines, spreadsheet_text};
use crate::util::big_count::BigCount;

pub(super) struct Measured {
    pub rows: Vec<Row>,
    /// Lines of `preparation.csv`.
    pub preparation: Vec<u8>,
}

pub(super) struct Worker<'a> {
    plan: &'a Plan,
    maze: Option<(usize, LoadedMaze<'a>)>,
    judge: Judge,
    /// With its maze, and whether it is that maze's water.
    stage: Option<((usize, bool), Stage)>,
    /// Started by the first batch.
    contestants: Vec<Box<dyn Contestant + 'a>>,
    /// For each contestant.
    preparation: Vec<Option<Preparation>>,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let judge = Judge::empty(plan.rules);
        Self { plan, maze: None, judge, stage: None, contestants: Vec::new(), preparation: Vec::new() }
    }

    pub fn measure(&mut self, batch: &Batch) -> Result<Measured> {
        if self.contestants.is_empty() {
            self.contestants = contestant::all(self.plan)?;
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
        let preparation = csv_lines(times.filter_map(|(name, preparation)| {
            let Preparation { nanos, index_bytes } = preparation.as_ref()?;
            Some([
                spreadsheet_text(&info.name).into(),
                name.clone(),
                nanos.to_string(),
                index_bytes.to_string(),
            ])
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
        if self.stage.as_ref().is_some_and(|(loaded, _)| *loaded == layer) {
            return;
        }
        self.judge.load(grid, self.plan.rules);
        let workspaces = self.stage.take().map(|(_, stage)| stage.workspaces).unwrap_or_default();
        let (_, stage) = self.stage.insert((layer, Stage::new(grid, self.plan.rules, workspaces)));
        self.preparation = self.contestants.iter_mut().map(|contestant| contestant.load(stage)).collect();
    }

    /// The judge goes first and each algorithm then takes all the queries in turn, so that none of them is
    /// timed on a search that the caches and the branch predictor have just seen.
    fn contest(&mut self, queries: &mut [&mut Vec<Row>]) {
        let optima: Vec<Option<Cost>> =
            queries.iter().map(|rows| self.judge.optimum(rows[0].query)).collect();
        let (_, stage) = self.stage.as_mut().expect("a grid has been entered");
        for (column, contestant) in self.contestants.iter_mut().enumerate() {
            for (rows, &optimum) in queries.iter_mut().zip(&optima) {
                let row = &mut rows[column];
                row.optimal_cost = optimum.map(|cost| self.plan.rules.units().in_steps(cost));
                match fastest_reply(contestant.as_mut(), stage, row.query, self.plan.repeat) {
                    Ok(reply) => fill_in(row, reply, &mut self.judge, optimum, contestant.promise()),
                    Err(NoReply(verdict, detail)) => (row.verdict, row.detail) = (verdict, detail),
                }
            }
        }
    }
}

/// The first answer is the one that is judged. Repeats can only lower its time.
fn fastest_reply(
    contestant: &mut dyn Contestant,
    stage: &mut Stage,
    query: Query,
    repeat: u32,
) -> std::result::Result<Reply, NoReply> {
    let first = contestant.ask(stage, query)?;
    let repeats = (1..repeat).map_while(|_| first.time.and_then(|_| contestant.ask(stage, query).ok()));
    let times = repeats.filter(|again| again.path == first.path).filter_map(|again| again.time);
    Ok(Reply { time: times.chain(first.time).min(), ..first })
}

fn fill_in(row: &mut Row, reply: Reply, judge: &mut Judge, optimum: Option<Cost>, promise: Promise) {
    let (path, work) = (reply.path.as_deref(), reply.work);
    let judgement = judge.against(optimum, row.query, path);
    (row.verdict, row.cost) = (judgement.verdict, judgement.cost());
    row.steps = judgement.cost.and(path).map(|path| path.len() as u64 - 1);
    row.detail = match (judge.keeps(promise, row.query, path, &judgement), judgement.flaw()) {
        (true, flaw) => flaw.unwrap_or_default(),
        (false, None) => format!("{} ({promise})", Row::BROKEN_PROMISE),
        (false, Some(flaw)) => format!("{} ({promise}): {flaw}", Row::BROKEN_PROMISE),
    };
    row.expansions = work.expansions.and_then(BigCount::exact);
    row.log10_expansions = work.expansions.and_then(BigCount::log10);
    (row.cells_expanded, row.generated, row.peak_open) =
        (work.cells_expanded, work.generated, work.peak_open);
    (row.clock, row.time_ns) = reply.time.unzip();
}
