//! Contracting a graph (Geisberger, Sanders, Schultes and Delling, 2008).
//!
//! Nodes are taken out one by one, the least important first. Where a best path led through one, a shortcut takes
//! its place. Afterwards some best path between any two nodes leads only up and then only down.

use super::build::Budget;
use super::graph::{Arc, BACKWARD, FORWARD, Graph, Lists};
use super::routes::{Route, Routes};
use super::witness::{Edge, Shortcut, Witness};
use crate::grid::Cost;
use crate::search::Progress;

pub fn knob(name: &str, default: usize) -> usize { std::env::var(name).map_or(default, |v| v.parse().unwrap()) }

/// What an edge stands for.
#[derive(Clone, Copy)]
struct Origin {
    halves: [Route; 2],
    /// The arcs of the first graph in it.
    hops: u32,
}

pub(super) struct Contraction {
    /// For each side and node. A contracted node keeps those that it had then, which all lead up.
    edges: [Vec<Vec<Edge>>; 2],
    origins: Vec<Origin>,
    /// The longest chain of contracted nodes below each node.
    levels: Vec<u32>,
    witness: Witness,
    shortcuts: Vec<Shortcut>,
    live: usize,
}

impl Contraction {
    pub fn new(nodes: usize) -> Self {
        Self {
            edges: [(); 2].map(|()| vec![Vec::new(); nodes]),
            origins: Vec::new(),
            levels: vec![0; nodes],
            witness: Witness::new(nodes),
            shortcuts: Vec::new(),
            live: 0,
        }
    }

    pub fn add(&mut self, tail: u32, head: u32, cost: Cost, route: Route) {
        self.link(tail, head, cost, Origin { halves: [route, Route::EMPTY], hops: 1 });
    }

    fn link(&mut self, tail: u32, head: u32, cost: Cost, origin: Origin) {
        let id = self.origins.len() as u32;
        self.origins.push(origin);
        for (side, from, node) in [(FORWARD, tail, head), (BACKWARD, head, tail)] {
            self.edges[side][from as usize].push(Edge { cost, node, id });
        }
        self.live += 1;
    }

    fn unlink(&mut self, side: usize, from: u32, node: u32) -> bool {
        let edges = &mut self.edges[side][from as usize];
        self.witness.work += edges.len() as u64;
        edges.iter().position(|edge| edge.node == node).map(|place| edges.swap_remove(place)).is_some()
    }

    /// `cells` are those of the nodes.
    pub fn run(mut self, cells: &[u32], routes: &mut Routes, budget: Budget, progress: Progress) -> Graph {
        let (est, real, lv, slack) = (knob("EST", 1), knob("REAL", 30), knob("LV", 256) as u32, knob("SLACK", 0) as u32);
        let base = self.live;
        let nodes = cells.len() as u32;
        let (q, pr) = (knob("Q", 8), knob("PR", 80));
        // In the order of the grid, so that one node's neighbourhood is still cached for the next.
        let mut core: Vec<(u32, u32)> = (0..nodes).map(|node| (0, node)).collect();
        let (mut order, mut prune_at) = (Vec::with_capacity(cells.len()), usize::MAX);
        while !core.is_empty() && self.witness.work < budget.work && self.live < base + budget.shortcuts {
            if core.len() <= prune_at {
                core.iter().for_each(|&(_, node)| self.prune(node));
                if prune_at == usize::MAX || slack > 0 { core.iter_mut().for_each(|entry| entry.0 = self.priority(entry.1, est, lv)); }
                prune_at = core.len() * pr / 100;
            }
            let threshold = core.clone().select_nth_unstable(core.len() / q).1.0;
            core.retain_mut(|(priority, node)| {
                if *priority > threshold || self.witness.work >= budget.work || self.live >= base + budget.shortcuts {
                    return true;
                }
                *priority = self.priority(*node, est, lv);
                if *priority > threshold {
                    return true;
                }
                if real != est { self.witness.shortcuts(&self.edges, *node, real, &mut self.shortcuts); }
                self.contract(*node, routes);
                order.push(*node);
                false
            });
            progress((order.len() as f64 / f64::from(nodes)).powi(4).max(self.witness.work as f64 / budget.work as f64));
        }
        let core: Vec<u32> = core.into_iter().map(|entry| entry.1).collect();
        core.iter().for_each(|&node| self.prune(node));
        for &node in &core {
            self.edges[BACKWARD][node as usize].clear();
            self.settle_routes(node, routes);
        }
        if knob("V", 0) > 0 { eprintln!("  nodes {nodes} base {base} arcs {} core {} core arcs {} work {}M routes {}", self.live, core.len(), core.iter().map(|&n| self.edges[0][n as usize].len()).sum::<usize>(), self.witness.work / 1000000, routes.bytes()); }
        let order: Vec<u32> = core.iter().copied().chain(order.into_iter().rev()).collect();
        Graph {
            arcs: self.renumbered(&order),
            cells: order.iter().map(|&node| cells[node as usize]).collect(),
            core: core.len() as u32,
        }
    }

    /// Low for a node whose shortcuts are few and short beside the edges that they replace, and that has few levels
    /// below it.
    fn priority(&mut self, node: u32, est: usize, lv: u32) -> u32 {
        self.witness.shortcuts(&self.edges, node, est, &mut self.shortcuts);
        let hops = |edge: &Edge| u64::from(self.origins[edge.id as usize].hops);
        let removed = || self.edges.iter().flat_map(|edges| &edges[node as usize]);
        let added_hops: u64 = self.shortcuts.iter().flatten().map(hops).sum();
        let by_count = 1024 * self.shortcuts.len() / removed().count().max(1);
        let by_hops = 1024 * added_hops / removed().map(hops).sum::<u64>().max(1);
        lv * self.levels[node as usize] + by_count as u32 + by_hops as u32
    }

    /// Drops the edges out of `node` that have a witness.
    fn prune(&mut self, node: u32) {
        for head in self.witness.needless(&self.edges, node) {
            self.unlink(FORWARD, node, head);
            self.unlink(BACKWARD, head, node);
            self.live -= 1;
        }
    }

    fn contract(&mut self, node: u32, routes: &mut Routes) {
        self.settle_routes(node, routes);
        for side in [FORWARD, BACKWARD] {
            for place in 0..self.edges[side][node as usize].len() {
                let neighbour = self.edges[side][node as usize][place].node;
                self.unlink(1 - side, neighbour, node);
                let level = self.levels[node as usize] + 1;
                self.levels[neighbour as usize] = self.levels[neighbour as usize].max(level);
            }
        }
        for place in 0..self.shortcuts.len() {
            let [into, out] = self.shortcuts[place];
            if self.unlink(FORWARD, into.node, out.node) {
                self.unlink(BACKWARD, out.node, into.node);
                self.live -= 1;
            }
            let [first, second] = [into, out].map(|edge| self.origins[edge.id as usize]);
            let origin = Origin { halves: [first.halves[0], second.halves[0]], hops: first.hops.saturating_add(second.hops) };
            self.link(into.node, out.node, into.cost + out.cost, origin);
        }
    }

    /// Gives each edge of `node` a route of its own. Until now a better shortcut might have replaced it.
    fn settle_routes(&mut self, node: u32, routes: &mut Routes) {
        for edge in self.edges.iter().flat_map(|edges| &edges[node as usize]) {
            let halves = &mut self.origins[edge.id as usize].halves;
            *halves = [routes.join(*halves), Route::EMPTY];
        }
    }

    fn renumbered(mut self, order: &[u32]) -> Lists<Arc> {
        let (mut numbers, mut arcs) = (vec![0; order.len()], Lists::new());
        order.iter().zip(0..).for_each(|(&node, number)| numbers[node as usize] = number);
        arcs.items.reserve_exact(self.live);
        for &node in order {
            for edges in &mut self.edges {
                arcs.push(std::mem::take(&mut edges[node as usize]).into_iter().map(|edge| Arc {
                    cost: edge.cost,
                    node: numbers[edge.node as usize],
                    route: self.origins[edge.id as usize].halves[0],
                }));
            }
        }
        arcs
    }
}
