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
    let mut best: BinaryHeap<_> = (0..corners).map(|corner| (sample.score(corner), corner)).collect();
    let mut hubs = Vec::new();
    while sample.paths > least_paths {
        let (old_score, corner) = best.pop().expect("a path has a corner");
        // Scores only fall, so one that is still true is the highest.
        let score = sample.score(corner);
        if score == old_score {
            sample.cover(corner);
            hubs.push(corner);
        } else {
            best.push((score, corner));
        }
    }
    Some(hubs)
}

/// Each node stands for the path to it from its root.
struct Sample {
    trees: Vec<TreeNode>,
    /// For each node, the paths through it that are not covered.
    uncovered: Vec<u32>,
    paths: usize,
    /// These link the nodes of each corner: its last node, and for each node the one before.
    last_node: Vec<u32>,
    node_before: Vec<u32>,
}

impl Sample {
    fn new(trees: Vec<TreeNode>, corners: usize) -> Self {
        let mut last_node = vec![NONE; corners];
        let mut node_before = Vec::with_capacity(trees.len());
        for (place, node) in (0..).zip(&trees) {
            node_before.push(std::mem::replace(&mut last_node[node.corner as usize], place));
        }
        let uncovered = trees.iter().map(|node| node.size).collect();
        Self { paths: trees.len(), trees, uncovered, last_node, node_before }
    }

    /// The paths through a corner in all trees but the one where it has most, and then those in all. Without that
    /// exception the roots would win, since each lies on every path of its own tree.
    fn score(&self, corner: usize) -> (u32, u32) {
        let (mut node, mut all, mut most) = (self.last_node[corner], 0, 0);
        while node != NONE {
            let paths = self.uncovered[node as usize];
            (all, most, node) = (all + paths, most.max(paths), self.node_before[node as usize]);
        }
        (all - most, all)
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
            self.uncovered[above as usize] -= paths;
            above = self.trees[above as usize].parent;
        }
        self.uncovered[top..][..self.trees[top].size as usize].fill(0);
    }
}
