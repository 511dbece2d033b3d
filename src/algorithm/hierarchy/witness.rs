//! Which shortcuts a node's contraction needs: those for which no other way, a witness, is as cheap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{BACKWARD, FORWARD};
use crate::grid::Cost;

/// An arc of the graph that is being contracted.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub cost: Cost,
    pub node: u32,
    pub id: u32,
}

/// An edge into a node, and one out of it.
pub(super) type Shortcut = [Edge; 2];

pub(super) struct Witness {
    /// `Cost::MAX` between searches.
    costs: Vec<Cost>,
    reached: Vec<u32>,
    queue: BinaryHeap<Reverse<(Cost, u32)>>,
    /// The edges out that have no witness yet.
    targets: Vec<Edge>,
    /// The edges that it may still look at. After that it answers `None`.
    pub work_left: u64,
}

impl Witness {
    pub fn new(nodes: usize, work_left: u64) -> Self {
        Self {
            costs: vec![Cost::MAX; nodes],
            reached: Vec::new(),
            queue: BinaryHeap::new(),
            targets: Vec::new(),
            work_left,
        }
    }

    /// A search gives up after `effort` nodes. That may add a needless shortcut, and never loses one.
    pub fn shortcuts(
        &mut self,
        edges: &[Vec<Vec<Edge>>; 2],
        node: u32,
        effort: usize,
        found: &mut Vec<Shortcut>,
    ) -> Option<()> {
        found.clear();
        for &into in &edges[BACKWARD][node as usize] {
            self.targets.clone_from(&edges[FORWARD][node as usize]);
            let work = self.search(edges, node, into, effort);
            self.spend(work)?;
            found.extend(self.targets.iter().map(|&out| [into, out]));
        }
        Some(())
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left = self.work_left.checked_sub(work as u64)?;
        Some(())
    }

    /// The heads of the edges out of `node` for which two or three other edges are as cheap. Those are each cheaper
    /// than the one that they stand in for, so all such edges can go at once.
    pub fn needless(&mut self, edges: &[Vec<Vec<Edge>>; 2], node: u32) -> Option<Vec<u32>> {
        let own = &edges[FORWARD][node as usize];
        self.spend(
            own.iter().flat_map(|edge| edges.iter().map(|edges| edges[edge.node as usize].len())).sum(),
        )?;
        for first in own {
            let second = &edges[FORWARD][first.node as usize];
            for (node, cost) in second.iter().map(|edge| (edge.node, edge.cost)).chain([(first.node, 0)]) {
                self.costs[node as usize] = self.costs[node as usize].min(first.cost + cost);
                self.reached.push(node);
            }
        }
        let mut needless = Vec::new();
        for edge in own {
            let last = &edges[BACKWARD][edge.node as usize];
            if last.iter().any(|last| self.costs[last.node as usize].saturating_add(last.cost) <= edge.cost) {
                needless.push(edge.node);
            }
        }
        self.reached.drain(..).for_each(|node| self.costs[node as usize] = Cost::MAX);
        Some(needless)
    }

    /// Dijkstra's algorithm from the tail of `into`, round `node`. Gives the number of edges that it looked at.
    fn search(&mut self, edges: &[Vec<Vec<Edge>>; 2], node: u32, into: Edge, effort: usize) -> usize {
        let Self { costs, reached, queue, targets, .. } = self;
        reached.extend([node, into.node]);
        (costs[node as usize], costs[into.node as usize]) = (0, 0);
        queue.clear();
        queue.push(Reverse((0, into.node)));
        let (mut left, mut work) = (effort, 0);
        let mut bound = into.cost + targets.iter().map(|out| out.cost).max().unwrap_or(0);
        while left > 0
            && let Some(Reverse((cost, from))) = queue.pop()
        {
            if cost >= bound {
                break;
            }
            if cost > costs[from as usize] {
                continue;
            }
            left -= 1;
            let onward = &edges[FORWARD][from as usize];
            work += onward.len() + targets.len();
            for edge in onward {
                let (cost, known) = (cost + edge.cost, &mut costs[edge.node as usize]);
                if cost < (*known).min(bound + 1) {
                    *known = cost;
                    reached.push(edge.node);
                    if left > 0 {
                        queue.push(Reverse((cost, edge.node)));
                    }
                }
            }
            targets.retain(|out| costs[out.node as usize] > into.cost + out.cost);
            bound = targets.iter().map(|out| into.cost + out.cost).max().unwrap_or(0);
        }
        // One more step, taken from the far end, finds most of what a far longer search would.
        targets.retain(|out| {
            let last = &edges[BACKWARD][out.node as usize];
            work += last.len();
            !last.iter().any(|edge| {
                edge.node != node
                    && costs[edge.node as usize].saturating_add(edge.cost) <= into.cost + out.cost
            })
        });
        reached.drain(..).for_each(|node| costs[node as usize] = Cost::MAX);
        work
    }
}
