//! One side's search up the hierarchy, as far as the top: the nodes that have labels, or else the core.

use std::collections::BinaryHeap;

use super::graph::{Arc, Graph};
use super::routes::Route;
use crate::grid::Cost;
use crate::search::{Counters, Labels, grow};

/// The parent of a node at which the search entered the graph.
const OUTSIDE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Climb {
    costs: Labels<Cost>,
    highest: Cost,
    parents: Vec<(u32, Route)>,
    /// The lowest node comes out first, when all the ways up to it are known.
    queue: BinaryHeap<u32>,
    /// The nodes whose arcs or labels have been read.
    pub expanded: Vec<u32>,
    /// The nodes of the top that it reached.
    pub tops: Vec<u32>,
    generated: usize,
    pub peak_open: usize,
}

impl Climb {
    pub fn fit(&mut self, nodes: usize) {
        self.costs.fit(nodes);
        grow(&mut self.parents, nodes);
    }

    /// Starts from `entries`, each a node and its cost. The first `top` nodes are the top.
    pub fn run(&mut self, graph: &Graph, side: usize, top: u32, entries: impl Iterator<Item = (u32, Cost)>) {
        self.costs.forget(std::mem::take(&mut self.highest));
        self.expanded.clear();
        self.tops.clear();
        (self.generated, self.peak_open) = (0, 0);
        for (node, cost) in entries {
            self.offer(OUTSIDE, 0, &Arc { cost, node, route: Route::EMPTY }, top);
        }
        while let Some(node) = self.queue.pop() {
            self.peak_open = self.peak_open.max(self.queue.len() + self.tops.len() + 1);
            self.expanded.push(node);
            let cost = self.cost(node);
            // Stall on demand: no best path climbs on from a node that is cheaper to reach from above.
            let from_above = |arc: &Arc| self.cost(arc.node).saturating_add(arc.cost);
            if graph.arcs.of(node, 1 - side).iter().map(from_above).fold(cost, Cost::min) == cost {
                graph.arcs.of(node, side).iter().for_each(|arc| self.offer(node, cost, arc, top));
            }
        }
        self.peak_open = self.peak_open.max(self.tops.len());
    }

    #[inline(always)]
    fn offer(&mut self, from: u32, cost: Cost, arc: &Arc, top: u32) {
        let is_new = self.cost_if_reached(arc.node).is_none();
        if self.improve(from, cost, arc) && is_new {
            if arc.node < top { self.tops.push(arc.node) } else { self.queue.push(arc.node) }
        }
    }

    /// Takes `arc` out of `from`, which costs `cost`, if that is the best way to its other end so far.
    #[inline(always)]
    pub fn improve(&mut self, from: u32, cost: Cost, arc: &Arc) -> bool {
        let cost = cost + arc.cost;
        let is_better = cost < self.cost(arc.node);
        if is_better {
            self.costs.set(arc.node as usize, cost);
            self.parents[arc.node as usize] = (from, arc.route);
            (self.highest, self.generated) = (self.highest.max(cost), self.generated + 1);
        }
        is_better
    }

    /// `node` must have been reached.
    #[inline(always)]
    pub fn cost(&self, node: u32) -> Cost {
        self.costs.get(node as usize)
    }

    #[inline(always)]
    pub fn cost_if_reached(&self, node: u32) -> Option<Cost> {
        Some(self.cost(node)).filter(|&cost| cost <= Labels::<Cost>::ceiling())
    }

    /// Adds the routes from `node` back to where the search entered the graph, and gives that node.
    pub fn descend(&self, mut node: u32, routes: &mut Vec<Route>) -> u32 {
        while let (parent, route) = self.parents[node as usize]
            && parent != OUTSIDE
        {
            routes.push(route);
            node = parent;
        }
        node
    }
}

/// The cost of the best path that peaks below the top, and its peak.
pub(super) fn meeting([forward, backward]: &[Climb; 2]) -> Option<(Cost, u32)> {
    let through = |&node: &u32| Some((forward.cost_if_reached(node)? + backward.cost(node), node));
    backward.expanded.iter().filter_map(through).min()
}

pub(super) fn counters([forward, backward]: &[Climb; 2]) -> Counters {
    let expansions = forward.expanded.len() + backward.expanded.len();
    let twice = backward.expanded.iter().filter(|&&node| forward.cost_if_reached(node).is_some()).count();
    let (generated, peak_open) =
        (forward.generated + backward.generated, forward.peak_open + backward.peak_open);
    Counters {
        cells_expanded: (expansions - twice) as u64,
        ..Counters::once_each(expansions, generated, peak_open)
    }
}
