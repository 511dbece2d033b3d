//! Searches recorded for showing. The traces come from the measured loops, through their observer.

use crate::algorithm::Algorithm;
use crate::arena::Arena;
use crate::grid::{Cost, Grid, Point, Query, Rules, Size};
use crate::judge::{Ruling, Verdict};
use crate::notes::{DEFAULT_BUDGET, Defect};
use crate::search::Observer;
use crate::tally::Tally;

/// One query, and the answers to show side by side.
pub(crate) struct Exhibit {
    pub grid: Grid,
    pub rules: Rules,
    pub query: Query,
    pub optimum: Option<Cost>,
    pub traces: Vec<Trace>,
}

pub(crate) struct Trace {
    pub name: String,
    pub ruling: Ruling,
    /// Why the query was skipped, or why there is no answer.
    pub remark: Option<String>,
    pub path: Option<Vec<Point>>,
    /// Whether `path` is only the beginning of a list of pops that is too long to hold.
    pub path_is_cut: bool,
    /// Where a walker goes: the whole path, without the steps that stay in place.
    pub route: Vec<Point>,
    pub expansions: Option<Tally>,
    /// Each cell once, in the order of its first expansion.
    pub explored: Vec<Point>,
}

impl Trace {
    /// An answer whose search was not seen.
    pub fn of_answer(name: &str, ruling: Ruling, path: Option<Vec<Point>>) -> Self {
        let mut route = path.clone().unwrap_or_default();
        route.dedup();
        Self {
            name: name.into(),
            ruling,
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
            ..Self::of_answer(name, Ruling { verdict, cost: None, optimum: None, flaw: None }, None)
        }
    }

    pub fn detail(&self) -> Option<String> {
        self.ruling.flaw.map(|flaw| flaw.to_string()).or(self.remark.clone())
    }
}

impl Exhibit {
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
    let mut pops = Pops(Vec::new());
    arena.pathfinder.prepare(algorithm);
    let mut outcome = arena.pathfinder.search(algorithm, query, &mut pops);
    let expansions = outcome.counters.expansions;
    if algorithm == Algorithm::AstarNotes && expansions <= DEFAULT_BUDGET.into() {
        outcome =
            arena.pathfinder.perform_listing(query, DEFAULT_BUDGET).expect("the count was within the budget");
    }
    let ruling = arena.rule(query, outcome.path.as_deref(), optimum);
    let mut trace = Trace::of_answer(&algorithm.to_string(), ruling, outcome.path);
    (trace.expansions, trace.explored) = (Some(expansions), first_visits(&pops.0, arena.grid().size()));
    if algorithm.has(Defect::PopTrail) {
        trace.path_is_cut =
            trace.path.as_ref().is_some_and(|path| Tally::from(path.len() as u64) < expansions);
        trace.route = pops.0;
    }
    trace
}

/// The expanded cells in order; a cell that is popped many times in a row is there once.
struct Pops(Vec<Point>);

impl Observer for Pops {
    fn expand(&mut self, point: Point) {
        if self.0.last() != Some(&point) {
            self.0.push(point);
        }
    }

    fn restart(&mut self) {
        self.0.clear();
    }
}

fn first_visits(pops: &[Point], size: Size) -> Vec<Point> {
    let mut seen = vec![false; size.cells()];
    pops.iter().copied().filter(|&point| !std::mem::replace(&mut seen[size.index(point)], true)).collect()
}
