//! `astar`: best-first on g + h, with the exact distance on an open grid as h.

use super::uniform::Heuristic;
use crate::grid::{Cost, Point, Units};

pub(crate) struct Octile;

impl Heuristic for Octile {
    /// With step costs s and d, f rises by 2s−d, 2d−2s, d, 2s or 2d.
    const FIFOS: usize = 5;
    const CLASSES: usize = 3 * 3 * 5;
    const HAS_TIES: bool = true;

    #[inline(always)]
    fn estimate(units: Units, from: Point, goal: Point) -> Cost {
        units.distance(from, goal)
    }

    /// Which way the goal lies on each axis, and which axis is the longer, by one cell or by more.
    #[inline(always)]
    fn class(from: Point, goal: Point) -> usize {
        let (dx, dy) = (from.x - goal.x, from.y - goal.y);
        (22 + 15 * dx.signum() + 5 * dy.signum() + (dx.abs() - dy.abs()).clamp(-2, 2)) as usize
    }
}
