//! Built-in algorithms and outside solvers behind one trait, so that they are timed and judged by the same code.

use std::sync::Arc;

use super::index_cache::IndexCache;
use super::stopwatch::timed;
use crate::algorithm::Promise;
use crate::grid::{Grid, Path, Query, Rules};
use crate::judge::Verdict;
use crate::search::Board;
use crate::store::{Clock, Preparation};
use crate::util::big_count::BigCount;

pub(super) trait Contestant {
    fn promise(&self) -> Promise;

    /// Moves on to another grid. A contestant is given each grid at most once.
    fn load(&mut self, setup: &GridSetup);

    fn ask(&mut self, query: Query) -> Result<Reply, NoReply>;

    /// The `repeat`th further answer to the last query, counted from 1. It must owe nothing to the answers before it.
    fn ask_again(&mut self, query: Query, repeat: u32) -> Option<Reply>;

    /// What the present grid took to prepare. It is read after the first queries on it.
    fn preparation(&self) -> Preparation;
}

/// A grid, with the table of legal moves that the built-in algorithms share.
pub(super) struct GridSetup<'a> {
    pub grid: &'a Grid,
    pub rules: Rules,
    pub board: Arc<Board>,
    pub board_nanos: u64,
    /// Set where other threads may have the same grid.
    pub cache: Option<&'a IndexCache>,
}

impl<'a> GridSetup<'a> {
    pub fn new(grid: &'a Grid, rules: Rules, cache: Option<&'a IndexCache>) -> Self {
        let (board, board_nanos) = timed(|| Board::new(grid, rules));
        Self { grid, rules, board: Arc::new(board), board_nanos, cache }
    }
}

pub(super) struct Reply {
    pub path: Option<Path>,
    pub work: Work,
    pub time: Option<Time>,
}

/// Times are ordered by their clock first, so that a solver's own figure is preferred to ours around the pipe.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Time {
    pub clock: Clock,
    pub nanos: u64,
}

/// An outside solver may report only some of these.
#[derive(Default)]
pub(super) struct Work {
    pub expansions: Option<BigCount>,
    pub cells_expanded: Option<u64>,
    pub generated: Option<u64>,
    pub peak_open: Option<u64>,
}

/// A refusal, a timeout or a crash.
pub(super) struct NoReply {
    pub verdict: Verdict,
    pub detail: String,
}

impl NoReply {
    pub fn skipped(reason: &str) -> Self {
        Self { verdict: Verdict::Skipped, detail: reason.into() }
    }
}
