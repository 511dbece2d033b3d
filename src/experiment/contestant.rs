//! Built-in algorithms and outside solvers behind one trait, so that they are timed and judged by the same code.

use std::sync::Arc;
use std::time::Instant;

use super::shelf::Shelf;
use crate::algorithm::Promise;
use crate::grid::{Grid, Point, Query, Rules};
use crate::judge::Verdict;
use crate::search::Board;
use crate::store::{Clock, Preparation};
use crate::util::big_count::BigCount;

pub(super) trait Contestant {
    fn promise(&self) -> Promise;

    /// Moves on to another grid. A contestant is given each grid at most once.
    fn load(&mut self, stage: &Stage);

    fn ask(&mut self, query: Query) -> Result<Reply, NoReply>;

    /// What the present grid took to prepare. It is read after the first queries on it.
    fn preparation(&self) -> Preparation;
}

/// A grid, with the table of legal moves that the built-in algorithms share.
pub(super) struct Stage<'a> {
    pub grid: &'a Grid,
    pub board: Arc<Board>,
    pub board_nanos: u64,
    /// Where other threads may have the same grid.
    pub shelf: Option<&'a Shelf>,
}

impl<'a> Stage<'a> {
    pub fn new(grid: &'a Grid, rules: Rules, shelf: Option<&'a Shelf>) -> Self {
        let (board, board_nanos) = timed(|| Board::new(grid, rules));
        Self { grid, board: Arc::new(board), board_nanos, shelf }
    }
}

pub(super) struct Reply {
    pub path: Option<Vec<Point>>,
    pub work: Work,
    pub time: Option<(Clock, u64)>,
}

/// An outside solver may report only some of these.
#[derive(Default)]
pub(super) struct Work {
    pub expansions: Option<BigCount>,
    pub cells_expanded: Option<u64>,
    pub generated: Option<u64>,
    pub peak_open: Option<u64>,
}

/// A refusal, a timeout or a crash, with its detail.
pub(super) struct NoReply(pub Verdict, pub String);

pub(super) fn timed<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let clock = Instant::now();
    let result = std::hint::black_box(work());
    (result, clock.elapsed().as_nanos() as u64)
}
