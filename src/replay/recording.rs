//! Searches recorded for showing. The traces come from the measured loops, through their observer.

use crate::algorithm::Algorithm;
use crate::grid::{Cost, Grid, Point, Query, Rules, Size};
use crate::judge::Arena;
use crate::judge::{Judgement, Verdict};
use crate::notes::{DEFAULT_BUDGET, Defect};
use crate::search::Observer;
use crate::util::big_count::BigCount;

/// These bound a trace, however large the maze.
const MOST_BLOCKS: usize = 1 << 21;
const MOST_ROUTE: usize = 100_000;

/// The side of the blocks of cells in which a search of this size is recorded.
pub(crate) fn finest_scale(size: Size) -> u32 {
    (size.cells() as f64 / MOST_BLOCKS as f64).sqrt().ceil() as u32
}

/// One query, and the answers to show side by side.
pub(crate) struct Recording {
    pub grid: Grid,
    pub rules: Rules,
    pub query: Query,
    pub optimum: Option<Cost>,
    pub traces: Vec<Trace>,
}

pub(crate) struct Trace {
    pub name: String,
    pub judgement: Judgement,
    /// Why the query was skipped, or why there is no answer.
    pub remark: Option<String>,
    pub path: Option<Vec<Point>>,
    /// Whether `path` is only the beginning of a list of pops that is too long to hold.
    pub path_is_cut: bool,
    /// Where a walker goes: the path or all the pops, without the steps that stay in place.
    pub route: Vec<Point>,
    pub expansions: Option<BigCount>,
    /// The first cell to be expanded in each block of [`finest_scale`], in order.
    pub explored: Vec<Point>,
}

impl Trace {
    /// An answer whose search was not seen.
    pub fn of_answer(name: &str, judgement: Judgement, path: Option<Vec<Point>>) -> Self {
        let mut route = path.clone().unwrap_or_default();
        route.dedup();
        Self {
            name: name.into(),
            judgement,
            remark: None,
            path,
            path_is_cut: false,
            route,
            expansions: None,
            explored: Vec::new(),
        }
    }

    pub fn without_answer(name: &str, verdict: Verdict, remark: String) -> Self {
        Self {
            remark: Some(remark),
            ..Self::of_answer(name, Judgement { verdict, cost: None, optimum: None, flaw: None }, None)
        }
    }

    pub fn detail(&self) -> Option<String> {
        self.judgement.flaw.map(|flaw| flaw.to_string()).or(self.remark.clone())
    }
}

impl Recording {
    /// Both ends must be floor.
    pub fn record(grid: Grid, rules: Rules, query: Query, algorithms: &[Algorithm]) -> Self {
        let mut arena = Arena::new(grid.clone(), rules);
        let optimum = arena.optimum(query);
        let traces =
            algorithms.iter().map(|&algorithm| trace(&mut arena, algorithm, query, optimum)).collect();
        Self { grid, rules, query, optimum, traces }
    }

    pub fn in_steps(&self, cost: Option<Cost>) -> Option<f64> {
        cost.map(|cost| self.rules.units().in_steps(cost))
    }
}

fn trace(arena: &mut Arena, algorithm: Algorithm, query: Query, optimum: Option<Cost>) -> Trace {
    if let Some(reason) = arena.pathfinder.refusal(algorithm) {
        return Trace::without_answer(&algorithm.to_string(), Verdict::Skipped, reason.into());
    }
    let mut pops = Pops::new(arena.grid().size());
    arena.pathfinder.prepare(algorithm);
    let mut outcome = arena.pathfinder.search(algorithm, query, &mut pops);
    let expansions = outcome.counters.expansions;
    if algorithm == Algorithm::AstarNotes && expansions <= DEFAULT_BUDGET.into() {
        outcome =
            arena.pathfinder.perform_listing(query, DEFAULT_BUDGET).expect("the count was within the budget");
    }
    let judgement = arena.rule(query, outcome.path.as_deref(), optimum);
    let mut trace = Trace::of_answer(&algorithm.to_string(), judgement, outcome.path);
    (trace.expansions, trace.explored) = (Some(expansions), pops.explored);
    if algorithm.has(Defect::PopTrail) {
        trace.path_is_cut =
            trace.path.as_ref().is_some_and(|path| BigCount::from(path.len() as u64) < expansions);
        trace.route = pops.route;
    }
    trace
}

struct Pops {
    size: Size,
    scale: i32,
    is_seen: Vec<bool>,
    explored: Vec<Point>,
    /// A cell that is popped many times in a row is here once.
    route: Vec<Point>,
}

impl Pops {
    fn new(size: Size) -> Self {
        Self {
            size,
            scale: finest_scale(size) as i32,
            is_seen: vec![false; size.cells()],
            explored: Vec::new(),
            route: Vec::new(),
        }
    }
}

impl Observer for Pops {
    fn expand(&mut self, point: Point) {
        if self.route.last() != Some(&point) && self.route.len() < MOST_ROUTE {
            self.route.push(point);
        }
        let block = self.size.index(Point::new(point.x / self.scale, point.y / self.scale));
        if !std::mem::replace(&mut self.is_seen[block], true) {
            self.explored.push(point);
        }
    }

    fn restart(&mut self) {
        *self = Self::new(self.size);
    }
}
