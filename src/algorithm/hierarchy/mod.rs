//! `hierarchy`: a contraction hierarchy on the corners of a grid, or on all its cells where it has terrain.
//!
//! A query enters the graph at both ends, climbs from each to the top of the hierarchy, crosses the top, and unpacks
//! the arcs that it took. The top is the nodes that have hub labels, which on most maps is all of them. Where
//! contraction ran out of budget, it is the core that was left.

mod access;
mod budget;
mod build;
mod climb;
mod contraction;
mod core;
mod corners;
mod graph;
mod hubs;
mod routes;
#[cfg(test)]
mod tests;
mod witness;

use self::core::Core;
use access::Access;
use budget::Budget;
use climb::Climb;
use graph::{BACKWARD, FORWARD, Graph};
use hubs::Hubs;
use routes::{Route, Routes, push_legs};

use super::jps::Pruning;
use crate::grid::{Cost, Point, Query, Regions, Units};
use crate::search::{
    Board, BucketQueue, Counters, Index, Labels, Method, Observer, Outcome, Progress, Refusal, Workspace,
};

pub(super) struct Hierarchy;

pub(super) struct Tables {
    pruning: &'static Pruning,
    /// The steps onto the lightest floor.
    cheapest: Units,
    regions: Regions,
    access: Access,
    graph: Graph,
    routes: Routes,
    top: Top,
}

enum Top {
    Hubs(Hubs),
    Core(Core),
}

impl Index for Tables {
    fn bytes(&self) -> usize {
        let top = match &self.top {
            Top::Hubs(hubs) => hubs.bytes(),
            Top::Core(core) => core.bytes(),
        };
        self.regions.bytes() + self.access.bytes() + self.graph.bytes() + self.routes.bytes() + top
    }
}

#[derive(Default)]
pub(super) struct Memory {
    /// The nodes at which each side enters the graph.
    entries: [Vec<u32>; 2],
    climbs: [Climb; 2],
    hub_costs: Labels<Cost>,
    queue: BucketQueue,
    routes: Vec<Route>,
    runs: Vec<u8>,
}

impl Workspace for Memory {}

impl Method for Hierarchy {
    type Index = Tables;
    type Workspace = Memory;

    fn index(&self, board: &Board, progress: Progress) -> Result<Tables, Refusal> {
        build::build(board, Budget::of(board), progress)
    }

    fn fit(&self, tables: &Tables, memory: &mut Memory) {
        memory.climbs.iter_mut().for_each(|climb| climb.fit(tables.graph.cells.len()));
        memory.hub_costs.fit(tables.top_nodes() as usize);
    }

    fn search(
        &self,
        board: &Board,
        tables: &Tables,
        memory: &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        if !tables.regions.are_joined(query.start, query.goal) {
            return Outcome::cut_off();
        }
        for (side, end) in [query.start, query.goal].into_iter().enumerate() {
            tables.access.nodes(board, board.cell(end), side, &mut memory.entries[side]);
        }
        memory.routes.clear();
        let ([first, last], counters) = if tables.is_one_jump(board, query.start, query.goal) {
            observer.expand(query.start);
            ([query.start; 2], Counters::once_each(1, 1, 1))
        } else {
            let corners = tables.best_corners(board, memory, query);
            let expanded = memory.climbs.iter().flat_map(|climb| &climb.expanded);
            expanded.for_each(|&node| observer.expand(tables.point(board, node)));
            (corners, climb::counters(&memory.climbs))
        };
        memory.runs.clear();
        push_legs(&mut memory.runs, tables.pruning.legs(query.start, first));
        tables.routes.unpack(&memory.routes, &mut memory.runs);
        push_legs(&mut memory.runs, tables.pruning.legs(last, query.goal));
        Outcome::new(Some(routes::cells(query.start, &memory.runs)), counters)
    }
}

impl Tables {
    fn top_nodes(&self) -> u32 {
        match &self.top {
            Top::Hubs(hubs) => hubs.nodes(),
            Top::Core(_) => self.graph.core,
        }
    }

    fn point(&self, board: &Board, node: u32) -> Point {
        board.point(self.graph.cells[node as usize] as usize)
    }

    /// The cost between a node and a point, were there only the lightest floor between them.
    fn distance(&self, board: &Board, node: u32, point: Point) -> Cost {
        self.cheapest.distance(self.point(board, node), point)
    }

    /// Whether one sweep and one run make a best path.
    fn is_one_jump(&self, board: &Board, from: Point, to: Point) -> bool {
        let ([(sweep, swept), (run, rest)], cell) = (self.pruning.legs(from, to), board.cell(from));
        !board.has_terrain
            && board.free_steps(cell, sweep, swept) == swept
            && board.free_steps(board.beyond(cell, sweep, swept), run, rest) == rest
    }

    /// The first and last nodes of a best path. It leaves the routes between them in `memory`.
    fn best_corners(&self, board: &Board, memory: &mut Memory, query: Query) -> [Point; 2] {
        for (side, end) in [query.start, query.goal].into_iter().enumerate() {
            let entries = memory.entries[side].iter().map(|&node| (node, self.distance(board, node, end)));
            memory.climbs[side].run(&self.graph, side, self.top_nodes(), entries);
        }
        let mut best = self.cross(board, memory, query);
        // The graph lacks some of the paths that have only one corner.
        for &node in &memory.entries[FORWARD] {
            let cost = self.distance(board, node, query.start) + self.distance(board, node, query.goal);
            if best.is_none_or(|(least, _)| cost < least)
                && self.is_one_jump(board, self.point(board, node), query.goal)
            {
                best = Some((cost, [node; 2]));
                memory.routes.clear();
            }
        }
        best.expect("the goal is in this region").1.map(|node| self.point(board, node))
    }

    /// The best path that joins the two climbs: its cost, and its first and last nodes.
    fn cross(&self, board: &Board, memory: &mut Memory, query: Query) -> Option<(Cost, [u32; 2])> {
        let Memory { climbs, hub_costs, queue, routes, .. } = memory;
        let below = climb::meeting(climbs);
        let (least, mut crossing) = (below.map_or(Labels::<Cost>::ceiling(), |(cost, _)| cost), None);
        let at_one_node = |(cost, node)| (cost, [node; 2]);
        let above = match &self.top {
            Top::Hubs(hubs) => {
                crossing =
                    hubs.cross(climbs, hub_costs, least, |node| self.distance(board, node, query.start));
                crossing.as_ref().map(|crossing| (crossing.cost, crossing.nodes))
            }
            Top::Core(core) => core
                .cross(&self.graph, climbs, queue, least, |node| self.distance(board, node, query.goal))
                .map(at_one_node),
        };
        let (cost, tops) = above.or(below.map(at_one_node))?;
        let first = climbs[FORWARD].descend(tops[FORWARD], routes);
        routes.reverse();
        crossing.inspect(|crossing| crossing.add_routes(routes));
        Some((cost, [first, climbs[BACKWARD].descend(tops[BACKWARD], routes)]))
    }
}
