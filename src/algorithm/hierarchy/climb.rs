//! One side's search up the hierarchy, as far as the top: the nodes that have labels, or else the core.

use std::collections::BinaryHeap;

use super::graph::{Arc, Graph};
use super::routes::Route;
use crate::grid::{Cost, Point};
use crate::search::{Labels, grow};

/// The parent of a node at which the search entered the graph.
const OUTSIDE: u32 = u32::MAX;

/// A node at which one side enters the graph, and the cost between it and that end of the query.
pub(super) struct Entry {
    pub node: u32,
    pub point: Point,
    pub cost: Cost,
}

#[derive(Default)]
pub(super) struct Climb {
    costs: Labels<Cost>,
    highest: Cost,
    parents: Vec<(u32, Route)>,
    /// The lowest node comes out first, when all the ways up to it are known.
    queue: BinaryHeap<u32>,
    /// The nodes reached below the top, and those reached in it.
    pub passed: Vec<u32>,
    pub tops: Vec<u32>,
    pub peak_open: usize,
}

impl Climb {
    pub fn fit(&mut self, nodes: usize) {
        self.costs.fit(nodes);
        grow(&mut self.parents, nodes);
    }

    /// The first `top` nodes are the top.
    pub fn run(&mut self, graph: &Graph, side: usize, top: u32, entries: &[Entry]) {
        self.costs.forget(std::mem::take(&mut self.highest));
        self.passed.clear();
        self.tops.clear();
        self.peak_open = 0;
        for &Entry { node, cost, .. } in entries {
            self.offer(OUTSIDE, 0, &Arc { cost, node, route: Route::EMPTY }, top);
        }
        while let Some(node) = self.queue.pop() {
            self.peak_open = self.peak_open.max(self.queue.len() + 1);
            self.passed.push(node);
            let cost = self.cost(node);
            graph.arcs.of(node, side).iter().for_each(|arc| self.offer(node, cost, arc, top));
        }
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
            self.highest = self.highest.max(cost);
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
        while let (parent @ ..OUTSIDE, route) = self.parents[node as usize] {
            routes.push(route);
            node = parent;
        }
        node
    }
}
