//! The list of pops that `pop-trail` returns as a path, and the counters, kept while pops are only counted.

use crate::grid::Point;
use crate::search::{Board, Counters};
use crate::util::big_count::BigCount;

/// A trail is cut short after this many pops, once what it holds already proves it illegal.
pub(crate) const TRAIL_LIMIT: usize = 2_000;

pub(super) struct Trail {
    pub pops: Vec<Point>,
    /// Under an any-angle rule, a jump proves nothing.
    may_jump: bool,
    broken: bool,
}

impl Trail {
    pub fn on(board: &Board) -> Self {
        Self { pops: Vec::new(), may_jump: board.anchor.is_some(), broken: false }
    }

    #[inline]
    pub fn push(&mut self, point: Point, copies: BigCount) {
        for _ in 0..copies.exact().unwrap_or(u64::MAX) {
            if self.broken && self.pops.len() >= TRAIL_LIMIT {
                return;
            }
            let steps = self.pops.last().map(|last| last.chebyshev(point));
            self.broken |= steps.is_some_and(|steps| steps == 0 || steps > 1 && !self.may_jump);
            self.pops.push(point);
        }
    }
}

/// What the queue would have done, had every copy been a separate entry.
pub(super) struct Totals {
    expansions: BigCount,
    /// Sticks at its maximum.
    generated: u64,
    cells_expanded: u64,
    /// These two mean something only while `generated` is exact.
    open: u64,
    peak_open: u64,
}

impl Totals {
    /// The start has been queued.
    pub fn new() -> Self {
        Self { expansions: BigCount::ZERO, generated: 1, cells_expanded: 0, open: 1, peak_open: 1 }
    }

    pub fn skip_stale(&mut self) {
        self.open -= 1;
    }

    /// `copies` of a cell are popped in a row, and each queues `children` cells. The queue grows or shrinks
    /// steadily meanwhile, so its peak is at one end.
    #[inline]
    pub fn expand(&mut self, copies: BigCount, children: u32, is_first: bool) {
        self.expansions += copies;
        self.cells_expanded += u64::from(is_first);
        self.generated =
            self.generated.saturating_add(copies.exact().unwrap_or(u64::MAX).saturating_mul(children.into()));
        let change = copies.exact().unwrap_or(0).wrapping_mul(u64::from(children).wrapping_sub(1));
        self.open = self.open.wrapping_add(change);
        self.peak_open = self.peak_open.max(self.open);
    }

    pub fn counters(&self) -> Counters {
        let generated = BigCount::from(self.generated).exact();
        let peak_open = generated.and(Some(self.peak_open));
        Counters { expansions: self.expansions, cells_expanded: self.cells_expanded, generated, peak_open }
    }
}
