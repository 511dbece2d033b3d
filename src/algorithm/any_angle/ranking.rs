//! The order in which corners become hubs: first those that lie on the most paths that no hub covers yet.
//!
//! The paths are counted in a sample of trees (Delling, Goldberg, Pajor and Werneck, 2014). Once most of a sample is
//! covered, a new one is drawn. Its trees are smaller, so there are more of them.

use std::collections::BinaryHeap;

use super::budget::Budget;
use super::labelling::{Labelling, TreeNode};
use super::rectangles::NONE;
use crate::util::random::Random;

/// A sample has so many nodes for each corner that is not yet a hub.
const NODES_PER_CORNER: usize = 8;
/// A sample is used until it has shrunk by this factor.
const SHRINKAGE: usize = 4;

/// The next hubs, in order. There is at least one, unless every corner is a hub. `None` if the budget has ended.
pub(super) fn next_hubs(labelling: &mut Labelling, budget: &mut Budget) -> Option<Vec<usize>> {
    let corners = labelling.is_hub.len();
    let mut roots: Vec<usize> = (0..corners).filter(|&corner| !labelling.is_hub[corner]).collect();
    let (random, most_nodes) =
        (&mut Random::new("hubs", &[roots.len() as u64]), NODES_PER_CORNER * roots.len());
    let mut trees = Vec::new();
    while trees.len() < most_nodes && !roots.is_empty() {
        labelling.add_tree(roots.swap_remove(random.index(roots.len())), &mut trees, budget)?;
    }
    // A sample of all the trees never goes stale.
    let least_paths = if roots.is_empty() { 0 } else { trees.len() / SHRINKAGE };
    let mut sample = Sample::new(trees, corners);
    let mut best: BinaryHeap<(u32, usize)> = sample.paths_through.iter().copied().zip(0..).collect();
    let mut hubs = Vec::new();
    while sample.paths > least_paths {
        let (paths, corner) = best.pop().expect("a path has a corner");
        // Counts only fall, so one that is still true is the highest.
        if paths == sample.paths_through[corner] {
            sample.cover(corner);
            hubs.push(corner);
        } else {
            best.push((sample.paths_through[corner], corner));
        }
    }
    Some(hubs)
}

/// Each node stands for the path to it from its root.
struct Sample {
    trees: Vec<TreeNode>,
    /// For each node, the paths through it that are not covered.
    uncovered: Vec<u32>,
    /// The same for each corner, over all trees.
    paths_through: Vec<u32>,
    paths: usize,
    /// These link the nodes of each corner: its last node, and for each node the one before.
    last_node: Vec<u32>,
    node_before: Vec<u32>,
}

impl Sample {
    fn new(trees: Vec<TreeNode>, corners: usize) -> Self {
        let (mut paths_through, mut last_node) = (vec![0; corners], vec![NONE; corners]);
        let mut node_before = Vec::with_capacity(trees.len());
        for (place, node) in (0..).zip(&trees) {
            paths_through[node.corner as usize] += node.size;
            node_before.push(std::mem::replace(&mut last_node[node.corner as usize], place));
        }
        let uncovered = trees.iter().map(|node| node.size).collect();
        Self { paths: trees.len(), trees, uncovered, paths_through, last_node, node_before }
    }

    fn cover(&mut self, corner: usize) {
        let mut node = self.last_node[corner];
        while node != NONE {
            if self.uncovered[node as usize] > 0 {
                self.cover_subtree(node as usize);
            }
            node = self.node_before[node as usize];
        }
    }

    fn cover_subtree(&mut self, top: usize) {
        let (paths, mut above) = (self.uncovered[top], self.trees[top].parent);
        self.paths -= paths as usize;
        while above != NONE {
            self.discount(above as usize, paths);
            above = self.trees[above as usize].parent;
        }
        let (mut node, end) = (top, top + self.trees[top].size as usize);
        while node < end {
            let paths = self.uncovered[node];
            self.discount(node, paths);
            node += if paths == 0 { self.trees[node].size as usize } else { 1 };
        }
    }

    fn discount(&mut self, node: usize, paths: u32) {
        self.uncovered[node] -= paths;
        self.paths_through[self.trees[node].corner as usize] -= paths;
    }
}
