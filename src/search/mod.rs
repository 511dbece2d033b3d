//! The tuned searches, one to a file. No clock and no I/O here.

mod astar;
mod bfs;
mod bidirectional;
mod board;
mod bucket_queue;
mod dijkstra;
mod fifo_queue;
mod general;
mod jps;
mod labels;
mod neighbours;
mod tree;
mod uniform;
mod visited;
mod weighted;

pub(crate) use astar::Octile;
pub(crate) use bfs::Bfs;
pub(crate) use bidirectional::Bidirectional;
pub(crate) use board::Board;
pub(crate) use dijkstra::Zero;
pub(crate) use general::General;
pub(crate) use jps::Jps;
pub(crate) use tree::Tree;
pub(crate) use uniform::{Heuristic, Uniform};
pub(crate) use weighted::Weighted;

use crate::grid::Point;
use crate::util::big_count::BigCount;

/// What a search found and the work that it took.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Outcome {
    pub path: Option<Vec<Point>>,
    pub counters: Counters,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Counters {
    pub expansions: BigCount,
    pub cells_expanded: u64,
    /// Pushes; `None` from 2^63 up, or where there is no queue.
    pub generated: Option<u64>,
    pub peak_open: Option<u64>,
}

impl Counters {
    /// The counters of a search that expands no cell twice.
    pub fn once_each(expansions: usize, generated: usize, peak_open: usize) -> Self {
        Self {
            expansions: BigCount::from(expansions as u64),
            cells_expanded: expansions as u64,
            generated: Some(generated as u64),
            peak_open: Some(peak_open as u64),
        }
    }
}

/// Watches a search from inside the measured loop. `()` watches nothing and compiles away.
pub(crate) trait Observer {
    fn expand(&mut self, point: Point);

    /// The search starts over, and will repeat what it has reported so far.
    fn restart(&mut self) {}
}

impl Observer for () {
    #[inline(always)]
    fn expand(&mut self, _: Point) {}
}
