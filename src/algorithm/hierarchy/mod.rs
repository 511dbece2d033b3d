//! `hierarchy`: a contraction hierarchy on the corners of a grid, or on all its cells where it has terrain.
//!
//! A query joins both ends to the graph, climbs from each to the top of the hierarchy, crosses the top, and unpacks
//! the arcs that it took. The top is the nodes that have hub labels, which on most maps is all of them. Where
//! contraction ran out of budget, it is the core that was left, and A* crosses it.

mod build;
mod climb;
pub mod contraction;
mod corners;
mod graph;
mod hubs;
mod routes;
mod witness;

use climb::Climb;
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
    entries: [Vec<(u32, Cost)>; 2],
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
        memory.runs.clear();
        let counters = if tables.is_direct(board, query) {
            observer.expand(query.start);
            push_legs(&mut memory.runs, tables.pruning.legs(query.start, query.goal));
            Counters::once_each(1, 1, 1)
        } else {
            tables.search(board, memory, query, observer)
        };
        Outcome { path: Some(routes::cells(query.start, &memory.runs)), counters }
    }
}

impl Tables {
    fn point(&self, board: &Board, node: u32) -> Point {
        board.point(self.graph.cells[node as usize] as usize)
    }

    /// Whether one sweep and one run make a best path, which may then pass no corner.
    fn is_direct(&self, board: &Board, query: Query) -> bool {
        let mut cell = board.cell(query.start);
        let is_clear = |(ahead, steps)| {
            (0..steps).all(|_| {
                let from = cell;
                cell = board.neighbour(from, ahead);
                board.moves[from] >> ahead & 1 == 1
            })
        };
        self.corners.is_some() && self.pruning.legs(query.start, query.goal).into_iter().all(is_clear)
    }

    /// The nodes at which each side enters the graph, with the cost between each and its end of the query.
    fn connect(&self, board: &Board, query: Query, entries: &mut [Vec<(u32, Cost)>; 2]) {
        for (side, end) in [query.start, query.goal].into_iter().enumerate() {
            let (cell, entries) = (board.cell(end), &mut entries[side]);
            entries.clear();
            let mut enter = |cell: usize| entries.push((self.nodes[cell], self.units.distance(end, board.point(cell))));
            match &self.corners {
                Some(corners) if side == FORWARD => corners.after(board, cell, u8::MAX, enter),
                Some(corners) => corners.before(board, cell, enter),
                None => enter(cell),
            }
        }
    }

    /// Leaves the runs of a best path in `memory`. There must be one.
    fn search(&self, board: &Board, memory: &mut Memory, query: Query, observer: &mut impl Observer) -> Counters {
        let Memory { entries, climbs, hub_costs, queue, routes, runs } = memory;
        self.connect(board, query, entries);
        for (side, climb) in climbs.iter_mut().enumerate() {
            climb.run(&self.graph, side, self.graph.core.max(self.hubs.nodes()), &entries[side]);
        }
        let [forward, backward] = &*climbs;
        let meetings = backward.passed.iter().filter_map(|&node| Some((forward.cost_if_reached(node)? + backward.cost(node), node)));
        let (mut cost, mut peak) = meetings.min().unwrap_or((Cost::MAX, 0));
        let mut expansions = climbs.iter().map(|climb| climb.passed.len() + climb.tops.len()).sum::<usize>();
        let _ = observer;
        let crossing = if self.graph.core > 0 { None } else { self.hubs.cross(climbs, hub_costs).filter(|crossing| crossing.cost < cost) };
        if self.graph.core > 0 {
            let [forward, backward] = &mut *climbs;
            let h = |node| self.units.distance(self.point(board, node), query.goal);
            queue.restart(self.units.distance(query.start, query.goal), 0, 64 * self.units.straight);
            queue.pop();
            forward.tops.iter().for_each(|&node| queue.push(forward.cost(node) + h(node), node as usize));
            while let Some((f, node)) = queue.pop() && f < cost {
                let (node, g) = (node as u32, forward.cost(node as u32));
                if f != g + h(node) { continue; }
                expansions += 1;
                if let Some(rest) = backward.cost_if_reached(node) && g + rest < cost {
                    (cost, peak) = (g + rest, node);
                }
                for arc in self.graph.arcs.of(node, FORWARD) {
                    if forward.improve(node, g, arc) {
                        queue.push(g + arc.cost + h(arc.node), arc.node as usize);
                    }
                }
            }
        }
        let ends = crossing.as_ref().map_or([peak; 2], |crossing| crossing.nodes);
        routes.clear();
        let first = climbs[FORWARD].descend(ends[FORWARD], routes);
        routes.reverse();
        crossing.inspect(|crossing| self.hubs.routes(crossing, routes));
        let last = climbs[BACKWARD].descend(ends[BACKWARD], routes);
        push_legs(runs, self.pruning.legs(query.start, self.point(board, first)));
        routes.iter().for_each(|&route| self.routes.unpack(route, runs));
        push_legs(runs, self.pruning.legs(self.point(board, last), query.goal));
        Counters::once_each(expansions, 0, 0)
    }
}
