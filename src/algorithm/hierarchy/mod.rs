//! `hierarchy`: a contraction hierarchy on the corners of a grid, or on all its cells where it has terrain.
//!
//! A query joins both ends to the graph, climbs from each to the top of the hierarchy, crosses the top, and unpacks
//! the arcs that it took. The top is the nodes that have hub labels, which on most maps is all of them. Where
//! contraction ran out of budget, it is the core that was left, and A* crosses it.

mod build;
mod climb;
pub mod contraction;
mod core;
mod corners;
mod graph;
mod hubs;
mod routes;
mod witness;

use climb::{Climb, Entry};
use corners::Corners;
use graph::{BACKWARD, FORWARD, Graph};
use hubs::Hubs;
use routes::{Route, Routes, push_legs};

use super::jps::pruning::Pruning;
use crate::grid::{Cost, Point, Query, Units};
use crate::search::{
    Board, BucketQueue, Counters, Index, Labels, Method, Observer, Outcome, Progress, Refusal, Regions, Workspace,
};

pub(super) struct Hierarchy;

pub(super) struct Tables {
    pruning: &'static Pruning,
    units: Units,
    regions: Regions,
    /// `None` on terrain.
    corners: Option<Corners>,
    /// The node of each cell that is one.
    nodes: Vec<u32>,
    graph: Graph,
    routes: Routes,
    hubs: Hubs,
}

impl Index for Tables {
    fn bytes(&self) -> usize {
        let grid = self.regions.bytes() + self.corners.as_ref().map_or(0, Corners::bytes);
        let numbers = size_of_val(&self.nodes[..]) + size_of_val(&self.graph.cells[..]);
        grid + numbers + self.graph.arcs.bytes() + self.routes.bytes() + self.hubs.bytes()
    }
}

#[derive(Default)]
pub(super) struct Memory {
    entries: [Vec<Entry>; 2],
    climbs: [Climb; 2],
    hub_costs: Labels<Cost>,
    queue: BucketQueue,
    routes: Vec<Route>,
    runs: Vec<u8>,
}

impl Workspace for Memory {
    /// It goes by the nodes of an index, not by the cells of a board.
    fn fit(&mut self, _: &Board) {}
}

impl Method for Hierarchy {
    type Index = Tables;
    type Workspace = Memory;

    fn index(&self, board: &Board, progress: Progress) -> Result<Tables, Refusal> {
        build::build(board, progress)
    }

    fn fit(&self, tables: &Tables, memory: &mut Memory) {
        memory.climbs.iter_mut().for_each(|climb| climb.fit(tables.graph.cells.len()));
        memory.hub_costs.fit(tables.hubs.nodes() as usize);
    }

    fn search(
        &self,
        board: &Board,
        tables: &Tables,
        memory: &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        if tables.regions.cut_off(board, query) {
            return Outcome::cut_off();
        }
        let Memory { entries, climbs, hub_costs, queue, routes, runs } = memory;
        runs.clear();
        if tables.is_direct(board, query.start, query.goal) {
            observer.expand(query.start);
            push_legs(runs, tables.pruning.legs(query.start, query.goal));
            return Outcome { path: Some(routes::cells(query.start, runs)), counters: Counters::once_each(1, 1, 1) };
        }
        tables.connect(board, query, entries);
        for (side, climb) in climbs.iter_mut().enumerate() {
            climb.run(&tables.graph, side, tables.graph.core.max(tables.hubs.nodes()), &entries[side]);
        }
        routes.clear();
        let (cost, ends) = tables.meet(board, query, climbs, hub_costs, queue, routes);
        let [first, last] = match tables.single_corner(board, query, &entries[FORWARD], cost) {
            Some(corner) => { routes.clear(); [corner; 2] }
            None => ends.map(|node| tables.point(board, node)),
        };
        push_legs(runs, tables.pruning.legs(query.start, first));
        routes.iter().for_each(|&route| tables.routes.unpack(route, runs));
        push_legs(runs, tables.pruning.legs(last, query.goal));
        let e = |s: usize| climbs[s].passed.len() + climbs[s].tops.len();
        Outcome { path: Some(routes::cells(query.start, runs)), counters: Counters::once_each(e(0) + e(1), 0, 0) }
    }
}

impl Tables {
    fn point(&self, board: &Board, node: u32) -> Point {
        board.point(self.graph.cells[node as usize] as usize)
    }

    /// Whether one sweep and one run make a best path.
    fn is_direct(&self, board: &Board, from: Point, to: Point) -> bool {
        let mut cell = board.cell(from);
        let is_clear = |(ahead, steps)| {
            (0..steps).all(|_| {
                let from = cell;
                cell = board.neighbour(from, ahead);
                board.moves[from] >> ahead & 1 == 1
            })
        };
        self.corners.is_some() && self.pruning.legs(from, to).into_iter().all(is_clear)
    }

    /// The corner of the best path that has only one, if that costs below `least`. The graph lacks some such paths.
    fn single_corner(&self, board: &Board, query: Query, entries: &[Entry], mut least: Cost) -> Option<Point> {
        let mut best = None;
        for entry in entries {
            let cost = entry.cost + self.units.distance(entry.point, query.goal);
            if cost < least && self.is_direct(board, entry.point, query.goal) {
                (least, best) = (cost, Some(entry.point));
            }
        }
        best
    }

    fn connect(&self, board: &Board, query: Query, entries: &mut [Vec<Entry>; 2]) {
        for (side, end) in [query.start, query.goal].into_iter().enumerate() {
            let (cell, entries) = (board.cell(end), &mut entries[side]);
            entries.clear();
            let mut enter = |cell: usize| {
                let point = board.point(cell);
                entries.push(Entry { node: self.nodes[cell], point, cost: self.units.distance(end, point) });
            };
            match &self.corners {
                Some(corners) if side == FORWARD => corners.after(board, cell, u8::MAX, |cell, _| enter(cell)),
                Some(corners) => corners.before(board, cell, enter),
                None => enter(cell),
            }
        }
    }

    fn meet(&self, board: &Board, query: Query, climbs: &mut [Climb; 2], hub_costs: &mut Labels<Cost>, queue: &mut BucketQueue, routes: &mut Vec<Route>) -> (Cost, [u32; 2]) {
        let [forward, backward] = &*climbs;
        let meetings = backward.passed.iter().filter_map(|&node| Some((forward.cost_if_reached(node)? + backward.cost(node), node)));
        let mut best = meetings.min().unwrap_or((Cost::MAX, 0));
        let mut crossing = None;
        if self.graph.core > 0 {
            queue.restart(self.units.distance(query.start, query.goal), 0, 64 * self.units.straight);
            queue.pop();
            let h = |node| self.units.distance(self.point(board, node), query.goal);
            best = core::cross(&self.graph, climbs, queue, best.0, h).unwrap_or(best);
        } else {
            crossing = self.hubs.cross(climbs, hub_costs).filter(|crossing| crossing.cost < best.0);
        }
        let (cost, ends) = crossing.as_ref().map_or((best.0, [best.1; 2]), |crossing| (crossing.cost, crossing.nodes));
        if cost == Cost::MAX { return (cost, ends); }
        let first = climbs[FORWARD].descend(ends[FORWARD], routes);
        routes.reverse();
        crossing.inspect(|crossing| self.hubs.routes(crossing, routes));
        (cost, [first, climbs[BACKWARD].descend(ends[BACKWARD], routes)])
    }
}
