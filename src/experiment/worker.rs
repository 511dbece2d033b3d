//! One thread's share of a run: timing a round of batches, and then judging it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::built_in::BuiltIn;
use super::conduct::Conduct;
use super::contestant::{Contestant, NoReply, Reply, Stage};
use super::outside::Outside;
use super::shelf::Shelves;
use super::{Building, schedule};
use crate::algorithm::Promise;
use crate::error::Result;
use crate::grid::{Grid, Rules};
use crate::judge::{Judge, Judgement, Walk};
use crate::search::Workspaces;
use crate::store::{Batch, LoadedMaze, Plan, Preparation, Row};
use crate::util::big_count::BigCount;

/// A round's part of one maze.
pub(super) struct Measured {
    /// For each query, a row for each contestant.
    pub rows: Vec<Vec<Row>>,
    /// For each contestant, if the maze's first batch is among these.
    pub preparation: Vec<Preparation>,
}

pub(super) struct Worker<'a> {
    plan: &'a Plan,
    /// Of each outside solver.
    conduct: &'a [Conduct],
    building: Building<'a>,
    names: Vec<String>,
    /// The last maze of the last round, which the next may go on with.
    maze: Option<(usize, LoadedMaze<'a>)>,
    workspaces: Rc<RefCell<Workspaces>>,
    /// For ground and for water, which are two grids.
    layers: [Layer<'a>; 2],
}

struct Layer<'a> {
    /// Started when they are first needed.
    contestants: Vec<Box<dyn Contestant + 'a>>,
    judge: Judge,
    /// The maze that they and the judge hold.
    maze: Option<usize>,
}

/// The queries of a round on one grid.
struct Heat<'a> {
    maze: usize,
    grid: &'a Grid,
    /// `None` if the contestants hold this grid already.
    stage: Option<Stage<'a>>,
    queries: Vec<Vec<Entry<'a>>>,
    preparation: &'a mut [Preparation],
}

/// A row, and its answer while that waits for the judge. The path itself is not kept, since it can be long.
struct Entry<'a> {
    row: &'a mut Row,
    answer: Option<Option<Walk>>,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan, conduct: &'a [Conduct], building: Building<'a>) -> Self {
        let layer = |_| Layer { contestants: Vec::new(), judge: Judge::empty(plan.rules), maze: None };
        Self {
            plan,
            conduct,
            building,
            names: plan.contestants(),
            maze: None,
            workspaces: Rc::default(),
            layers: [0, 1].map(layer),
        }
    }

    /// `number` counts the rounds.
    pub fn measure(&mut self, number: usize, round: &[Batch], shelves: &Shelves) -> Result<Vec<Measured>> {
        let (mut mazes, mut measured) = (Vec::new(), Vec::new());
        for batches in round.chunk_by(|a, b| a.maze == b.maze) {
            let index = batches[0].maze;
            let kept = self.maze.take().filter(|(kept, _)| *kept == index);
            let maze = kept.map_or_else(|| self.plan.load(index), |(_, maze)| Ok(maze))?;
            measured.push(self.blank_rows(&maze, batches));
            mazes.push((index, maze));
        }
        for on_water in [false, true] {
            let mut heats = self.heats(&mazes, &mut measured, shelves, on_water);
            if !heats.is_empty() {
                self.start_contestants(on_water)?;
                let layer = &mut self.layers[usize::from(on_water)];
                for (column, heat) in schedule::turns(&self.names, number, heats.len()) {
                    heats[heat].time(column, layer.contestants[column].as_mut(), self.plan);
                }
                heats.into_iter().for_each(|heat| layer.judge(heat, self.plan.rules));
            }
        }
        self.maze = mazes.pop();
        Ok(measured)
    }

    fn blank_rows(&self, maze: &LoadedMaze, batches: &[Batch]) -> Measured {
        let info = Arc::new(maze.info.clone());
        let rows = |position| {
            let question = maze.question(position);
            let detail = maze.map.objection(question.query).unwrap_or_default();
            let row = |name: &String| Row {
                published_cost: question.length,
                detail: detail.clone(),
                ..Row::skipped(info.clone(), question.number, question.query, name.clone())
            };
            self.names.iter().map(row).collect()
        };
        Measured {
            rows: batches.iter().flat_map(|batch| batch.queries.clone()).map(rows).collect(),
            preparation: vec![
                Preparation::default();
                if batches[0].is_first() { self.names.len() } else { 0 }
            ],
        }
    }

    fn heats<'r>(
        &self,
        mazes: &'r [(usize, LoadedMaze)],
        measured: &'r mut [Measured],
        shelves: &'r Shelves,
        on_water: bool,
    ) -> Vec<Heat<'r>> {
        let heat = |((index, maze), measured): (&'r (usize, LoadedMaze), &'r mut Measured)| {
            let grid = if on_water { maze.map.water.as_ref()? } else { &maze.map.ground };
            let belongs = |rows: &&mut Vec<Row>| {
                rows[0].detail.is_empty() && maze.map.is_water(rows[0].query.start) == on_water
            };
            let entries =
                |rows: &'r mut Vec<Row>| rows.iter_mut().map(|row| Entry { row, answer: None }).collect();
            let queries: Vec<_> = measured.rows.iter_mut().filter(belongs).map(entries).collect();
            let is_new = self.layers[usize::from(on_water)].maze != Some(*index);
            (!on_water || !queries.is_empty()).then(|| Heat {
                maze: *index,
                grid,
                stage: is_new.then(|| Stage::new(grid, self.plan.rules, shelves.of(*index, on_water))),
                queries,
                preparation: if on_water { &mut [] } else { &mut measured.preparation },
            })
        };
        mazes.iter().zip(measured).filter_map(heat).collect()
    }

    fn start_contestants(&mut self, on_water: bool) -> Result<()> {
        let contestants = &mut self.layers[usize::from(on_water)].contestants;
        if contestants.is_empty() {
            for &algorithm in &self.plan.algorithms {
                contestants.push(Box::new(BuiltIn::new(
                    algorithm,
                    self.plan,
                    self.workspaces.clone(),
                    self.building,
                )));
            }
            for (solver, conduct) in self.plan.solvers.iter().zip(self.conduct) {
                contestants.push(Box::new(Outside::start(solver, conduct)?));
            }
        }
        Ok(())
    }
}

impl Heat<'_> {
    fn time(&mut self, column: usize, contestant: &mut dyn Contestant, plan: &Plan) {
        self.stage.iter().for_each(|stage| contestant.load(stage));
        for Entry { row, answer } in self.queries.iter_mut().map(|entries| &mut entries[column]) {
            match fastest_reply(contestant, row, plan.repeat) {
                Ok(Reply { path, work, time }) => {
                    *answer = Some(path.map(|path| Walk::along(&path, self.grid, plan.rules, row.query)));
                    row.expansions = work.expansions.and_then(BigCount::exact);
                    row.log10_expansions = work.expansions.and_then(BigCount::log10);
                    (row.cells_expanded, row.generated, row.peak_open) =
                        (work.cells_expanded, work.generated, work.peak_open);
                    (row.clock, row.time_ns) = time.unzip();
                }
                Err(NoReply(verdict, detail)) => (row.verdict, row.detail) = (verdict, detail),
            }
        }
        if let Some(preparation) = self.preparation.get_mut(column) {
            *preparation = contestant.preparation();
        }
    }
}

/// The first answer is the one that is judged. Repeats can only lower its time.
fn fastest_reply(
    contestant: &mut dyn Contestant,
    row: &Row,
    repeat: u32,
) -> std::result::Result<Reply, NoReply> {
    let first = contestant.ask(row.query)?;
    let repeats = (1..repeat).map_while(|_| first.time.and_then(|_| contestant.ask(row.query).ok()));
    let times = repeats.filter(|again| again.path == first.path).filter_map(|again| again.time);
    Ok(Reply { time: times.chain(first.time).min(), ..first })
}

impl Layer<'_> {
    /// The judge searches only after all the timing of a round, so it trains and warms nothing for anyone.
    fn judge(&mut self, heat: Heat, rules: Rules) {
        drop(heat.stage);
        if self.maze.replace(heat.maze) != Some(heat.maze) {
            self.judge.load(heat.grid, rules);
        }
        for entries in heat.queries {
            let optimum = self.judge.optimum(entries[0].row.query);
            for (Entry { row, answer }, contestant) in entries.into_iter().zip(&self.contestants) {
                row.optimal_cost = optimum.map(|cost| heat.grid.unit().of_path(rules.units(), cost));
                if let Some(walk) = answer {
                    let (judgement, promise) =
                        (Judgement::of_walk(walk, rules, optimum).priced_as(heat.grid), contestant.promise());
                    (row.verdict, row.cost, row.steps) =
                        (judgement.verdict, judgement.cost(), judgement.steps);
                    let broken =
                        Some(promise).filter(|&promise| !self.judge.keeps(promise, row.query, &judgement));
                    row.detail = detail(broken, judgement.flaw());
                }
            }
        }
    }
}

fn detail(broken: Option<Promise>, flaw: Option<String>) -> String {
    let broken = broken.map(|promise| format!("{} ({promise})", Row::BROKEN_PROMISE));
    broken.into_iter().chain(flaw).collect::<Vec<_>>().join(": ")
}
