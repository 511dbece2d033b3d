//! `dijkstra`: A* with h = 0, so best-first on g alone. It stops at the goal.

use std::marker::PhantomData;

use super::astar::Astar;
use super::flat::Heuristic;
use crate::grid::{Cost, Point, Units};

pub(super) const DIJKSTRA: Astar<Zero> = Astar(PhantomData);

pub(super) struct Zero;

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
