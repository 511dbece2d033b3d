//! The hierarchy as queries see it.

use super::routes::Route;
use crate::grid::Cost;

/// The two sides of a query. Whatever is kept for both is in this order.
pub(super) const FORWARD: usize = 0;
pub(super) const BACKWARD: usize = 1;

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub cost: Cost,
    /// Its head on the forward side, and its tail on the backward side.
    pub node: u32,
    pub route: Route,
}

/// A list for each node and side, end to end in one vector.
pub(super) struct Lists<T> {
    starts: Vec<u32>,
    pub items: Vec<T>,
}

impl<T> Lists<T> {
    pub fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    /// Lists come in the order of their nodes, each node's forward one first.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn nodes(&self) -> usize {
        (self.starts.len() - 1) / 2
    }

    #[inline(always)]
    pub fn places(&self, node: u32, side: usize) -> std::ops::Range<usize> {
        let list = 2 * node as usize + side;
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    #[inline(always)]
    pub fn of(&self, node: u32, side: usize) -> &[T] {
        &self.items[self.places(node, side)]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }
}

/// Nodes are numbered from the top down, so an arc that leads up leads to a smaller number.
pub(super) struct Graph {
    /// The arcs up from each node. A node of the core has its arcs to the rest of the core, on the forward side.
    pub arcs: Lists<Arc>,
    /// The cell of each node.
    pub cells: Vec<u32>,
    /// So many nodes were never contracted.
    pub core: u32,
}

impl Graph {
    pub fn bytes(&self) -> usize {
        self.arcs.bytes() + size_of_val(&self.cells[..])
    }
}
