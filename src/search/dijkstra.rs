//! `dijkstra`: best-first on g alone, stopping at the goal.

use super::uniform::Heuristic;
use crate::grid::{Cost, Point, Units};

pub(crate) struct Zero;

impl Heuristic for Zero {
    /// One for straight steps and one for diagonals.
    const FIFOS: usize = 2;
    const CLASSES: usize = 1;
    const HAS_TIES: bool = false;

    #[inline(always)]
    fn estimate(_: Units, _: Point, _: Point) -> Cost {
        0
    }

    #[inline(always)]
    fn class(_: Point, _: Point) -> usize {
        0
    }
}
