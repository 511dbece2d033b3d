//! Pruned landmark labelling (Akiba, Iwata and Yoshida, 2013), along taut paths only.
//!
//! Corners become hubs one by one. A search from each adds it to the label of every corner that it reaches, and stops
//! wherever an earlier hub gives a path that is as short. Any part of a shortest path then has a hub on it that is in
//! the labels of both its ends.

use super::budget::Budget;
use super::corner::Heading;
use super::graph::{EdgeFinder, Graph, USUAL_EDGE};
use super::half_point::Length;
use super::rectangles::NONE;
use super::ways::Ways;
use crate::search::BucketQueue;

/// Two of these can be added.
const FAR: Length = Length::MAX / 2;
/// Reaching a corner takes about as long as looking at so many doors.
const WORK_PER_CORNER: u64 = 20;
const ENTRIES_PER_WORK: u64 = 4;

/// A corner in a tree of shortest paths. A tree is a list in depth-first order, so each subtree is one stretch of it.
#[derive(Clone, Copy, Default)]
pub(super) struct TreeNode {
    pub corner: u32,
    /// Its place in the list, or [`NONE`] for the root.
    pub parent: u32,
    /// The nodes of its subtree, itself included.
    pub size: u32,
}

impl TreeNode {
    pub fn has_children(self) -> bool {
        self.size > 1
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub length: Length,
    /// Hubs are numbered in the order of their choice.
    pub hub: u32,
    /// The place in [`Labelling::trees`] from which parents lead to the hub.
    pub node: u32,
}

pub(super) struct Labelling<'a> {
    graph: &'a Graph,
    /// For each corner.
    pub labels: Vec<Vec<Entry>>,
    pub is_hub: Vec<bool>,
    pub hubs: usize,
    /// Those of all hubs, one after another.
    pub trees: Vec<TreeNode>,
    /// The length from the root of the search to each hub of its label, and [`FAR`] for the others.
    from_root: Vec<Length>,
    ways: Ways,
    open: BucketQueue,
    finder: EdgeFinder,
    /// The tree of the search in the order of its growth.
    grown: Vec<TreeNode>,
}

impl<'a> Labelling<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut ways = Ways::default();
        ways.fit(graph.corners());
        Self {
            graph,
            labels: vec![Vec::new(); graph.corners()],
            is_hub: vec![false; graph.corners()],
            hubs: 0,
            trees: Vec::new(),
            from_root: vec![FAR; graph.corners()],
            ways,
            open: BucketQueue::default(),
            finder: EdgeFinder::default(),
            grown: Vec::new(),
        }
    }

    /// Gives its tree, which has a node for each entry that it added, or `None` if the budget has ended.
    pub fn add_hub(&mut self, corner: usize, budget: &mut Budget) -> Option<&[TreeNode]> {
        let (mut trees, hub) = (std::mem::take(&mut self.trees), self.hubs as u32);
        let first = trees.len();
        self.add_tree(corner, &mut trees, budget)?;
        for (node, &TreeNode { corner, .. }) in (first as u32..).zip(&trees[first..]) {
            self.labels[corner as usize].push(Entry {
                length: self.ways.to(corner as usize).length,
                hub,
                node,
            });
        }
        (self.trees, self.is_hub[corner]) = (trees, true);
        self.hubs += 1;
        Some(&self.trees[first..])
    }

    /// Adds to `trees` the taut paths from `root` that no hub covers yet. `None` if the budget has ended.
    pub fn add_tree(&mut self, root: usize, trees: &mut Vec<TreeNode>, budget: &mut Budget) -> Option<()> {
        self.labels[root].iter().for_each(|entry| self.from_root[entry.hub as usize] = entry.length);
        let work = self.grow(root);
        self.labels[root].iter().for_each(|entry| self.from_root[entry.hub as usize] = FAR);
        add_depth_first(&mut self.grown, trees);
        budget.spend(work, 0)
    }

    /// Dijkstra's algorithm. It gives the work that it took.
    fn grow(&mut self, root: usize) -> u64 {
        self.ways.forget();
        self.open.restart_empty(0, USUAL_EDGE);
        self.grown.clear();
        self.grown.push(TreeNode { corner: root as u32, parent: NONE, size: 1 });
        let mut work = WORK_PER_CORNER;
        for heading in Heading::both_sides(root) {
            self.ways.offer(heading, 0, NONE);
            work += self.relax(heading, 0);
        }
        while let Some((_, corner)) = self.open.pop() {
            let Some(way) = self.ways.close(corner) else { continue };
            let label = &self.labels[corner];
            work += WORK_PER_CORNER + label.len() as u64 / ENTRIES_PER_WORK;
            // The latest hubs are the nearest, and so the likeliest to cover it.
            if !label
                .iter()
                .rev()
                .any(|entry| self.from_root[entry.hub as usize] + entry.length <= way.length)
            {
                self.grown.push(TreeNode { corner: corner as u32, parent: way.before, size: 1 });
                work += self.relax(way.arrival, way.length);
            }
        }
        work
    }

    /// Goes on from the newest node of the tree, and gives the number of edges.
    #[inline(always)]
    fn relax(&mut self, heading: Heading, length: Length) -> u64 {
        let (node, mut edges) = (self.grown.len() as u32 - 1, 0);
        for edge in self.graph.onward(heading, &mut self.finder) {
            let (arrival, length) = (edge.arrival(), length + edge.length);
            if self.ways.offer(arrival, length, node) && !self.is_hub[arrival.corner()] {
                self.open.push(length, arrival.corner());
            }
            edges += 1;
        }
        edges
    }
}

/// In `grown`, each node comes after its parent and has a size of 1.
fn add_depth_first(grown: &mut [TreeNode], trees: &mut Vec<TreeNode>) {
    for node in (1..grown.len()).rev() {
        grown[grown[node].parent as usize].size += grown[node].size;
    }
    let root = trees.len() as u32;
    trees.resize(trees.len() + grown.len(), grown[0]);
    // For each node, its new place and that of its next child.
    let mut places = Vec::with_capacity(grown.len());
    places.push((root, root + 1));
    for node in &grown[1..] {
        let (parent, place) = places[node.parent as usize];
        places[node.parent as usize].1 += node.size;
        places.push((place, place + 1));
        trees[place as usize] = TreeNode { parent, ..*node };
    }
}
