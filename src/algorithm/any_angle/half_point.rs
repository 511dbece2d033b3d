//! Points in half cells, so that the corners and the centres of cells are both whole.

use crate::grid::{Anchor, Point, WALL};
use crate::search::{Board, Refusal};

/// Counted from the top-left corner of the grid. A grid point has even coordinates, and a centre has odd ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct HalfPoint {
    pub x: i32,
    pub y: i32,
}

/// Lengths are integers, so that a sum does not depend on its order and equal paths tie. A segment is rounded by at
/// most 2^-36 of a cell, and a path through every cell of the largest grid still fits.
pub(super) type Length = u64;
pub(super) const CELL: Length = 1 << 36;

/// A slope is one rounded division of integers up to 2^16. So equal fractions give equal slopes, and others differ by
/// about 2^-32 or more. Moving the edge of a cone of rays by this much takes out just the ray along that edge.
pub(super) const NUDGE: f64 = 1.0 / (1u64 << 34) as f64;

/// Refuses a board whose rule is not an any-angle one.
pub(super) fn anchor_of(board: &Board) -> Result<Anchor, Refusal> {
    board
        .anchor
        .ok_or("its paths go at any angle, so it needs --moves any-angle or --moves any-angle-centres")
}

impl HalfPoint {
    #[inline]
    pub fn of(cell: Point, anchor: Anchor) -> Self {
        let offset = i32::from(anchor == Anchor::Centre);
        Self { x: 2 * cell.x + offset, y: 2 * cell.y + offset }
    }

    #[inline]
    pub fn distance(self, other: Self) -> Length {
        let (dx, dy) = (f64::from(other.x - self.x), f64::from(other.y - self.y));
        // The conversion to a signed number is the quicker one.
        ((dx * dx + dy * dy).sqrt() * (CELL / 2) as f64) as i64 as Length
    }

    /// How far the ray to a point on another row goes to the right, for each step up or down.
    #[inline(always)]
    pub fn slope_to(self, x: i32, y: i32) -> f64 {
        f64::from(x - self.x) / f64::from((y - self.y).abs())
    }

    pub fn is_grid_point(self) -> bool {
        self.x % 2 == 0
    }

    /// The columns that it touches, the right one first. A centre touches one, which is given twice.
    #[inline]
    pub fn columns(self) -> [i32; 2] {
        [self.x >> 1, (self.x - 1) >> 1]
    }

    /// The rows that it touches, the lower one first.
    #[inline]
    pub fn rows(self) -> [i32; 2] {
        [self.y >> 1, (self.y - 1) >> 1]
    }

    /// A floor cell that it touches, to stand for it in a picture. It cannot panic, so an idle observer pays nothing.
    #[inline]
    pub fn cell_to_show(self, board: &Board) -> Point {
        let ([right, left], [lower, upper]) = (self.columns(), self.rows());
        let is_floor = |x: i32, y: i32| {
            let cell = ((y + 1) as usize).wrapping_mul(board.stride).wrapping_add((x + 1) as usize);
            board.weights.get(cell).is_some_and(|&weight| weight != WALL)
        };
        let y = if is_floor(right, lower) || is_floor(left, lower) { lower } else { upper };
        Point::new(if is_floor(right, y) { right } else { left }, y)
    }
}
