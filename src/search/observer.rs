//! Watching a search from inside the measured loop.

use crate::grid::{Cost, Point, Units};
use crate::util::big_count::BigCount;

/// `()` watches nothing and compiles away. What takes work to tell is passed as a closure, which `()` never calls.
pub(crate) trait Observer {
    fn expand(&mut self, point: Point);

    /// The search starts over, and will repeat what it has reported so far.
    fn restart(&mut self) {}

    /// The start is queued, or a child of the cell that was expanded last. A search reports all its entries or none.
    #[inline(always)]
    fn queue(&mut self, _entry: &dyn Fn() -> Queued) {}

    /// Comes before [`Self::expand`] in a search that may hold several entries for one cell.
    #[inline(always)]
    fn pop(&mut self, _entry: &dyn Fn() -> Popped) {}
}

impl Observer for () {
    #[inline(always)]
    fn expand(&mut self, _: Point) {}
}

impl Observer for &mut dyn Observer {
    fn expand(&mut self, point: Point) {
        (**self).expand(point);
    }

    fn restart(&mut self) {
        (**self).restart();
    }

    fn queue(&mut self, entry: &dyn Fn() -> Queued) {
        (**self).queue(entry);
    }

    fn pop(&mut self, entry: &dyn Fn() -> Popped) {
        (**self).pop(entry);
    }
}

/// In straight steps onto floor of weight 1. The open list is ordered by `f`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scores {
    pub g: f64,
    pub h: f64,
    pub f: f64,
}

impl Scores {
    /// Where f = g + h.
    pub fn new(units: Units, g: Cost, f: Cost) -> Self {
        Self { g: units.in_steps(g), h: units.in_steps(f - g), f: units.in_steps(f) }
    }
}

/// An entry that has joined the open list.
pub(crate) struct Queued {
    pub point: Point,
    /// `None` in a queue that is first in, first out.
    pub scores: Option<Scores>,
    pub arrival: Arrival,
}

/// What a new entry does to those that already wait for the same cell.
#[derive(Clone, Copy)]
pub(crate) enum Arrival {
    /// They will never be expanded.
    Replaces,
    /// Whichever is taken first is expanded, and then the others never are.
    Joins,
    /// All will be expanded. So many copies with this f now wait.
    AddsCopies { copies: BigCount },
}

impl Queued {
    /// The best way to `point` so far.
    pub fn best(point: Point, scores: Scores) -> Self {
        Self { point, scores: Some(scores), arrival: Arrival::Replaces }
    }
}

/// Copies of one entry that have left the open list in a row.
pub(crate) struct Popped {
    pub point: Point,
    pub f: f64,
    pub copies: BigCount,
    pub copies_left: BigCount,
}
