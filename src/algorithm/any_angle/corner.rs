//! The corners of walls, and the ways in which a shortest path can pass one.
//!
//! A shortest path is taut, like a string. It touches a corner without heading into the wall or straight out of it,
//! and bends there only toward the wall. With the wall at the lower right, it leaves through one of two quadrants:
//!
//! ```text
//!          | side 0
//!   -------+#######
//!   side 1 |#######
//! ```

use super::half_point::HalfPoint;

/// A grid point with just one wall among its four cells.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: HalfPoint,
    /// The signs of the diagonal step into its wall.
    pub wall: (i8, i8),
}

/// It grows from 1, along the face of the wall, to a right angle. Rounding keeps the order of any two directions or
/// makes them equal, so it can let a slack path through but never stops a taut one.
pub(super) type Angle = u16;

/// A direction at a corner. A path that arrives with it may leave on the same side, at this angle or a smaller one.
#[derive(Clone, Copy, Default)]
pub(super) struct Heading {
    /// Twice the corner's number, plus 0 or 1.
    pub side: u32,
    pub angle: Angle,
}

impl Heading {
    pub fn corner(self) -> usize {
        self.side as usize / 2
    }

    /// The least and the most that a path which goes on from here can move sideways, for each step up or down.
    pub fn slopes(self) -> [f64; 2] {
        let (off_face, along_face) =
            (f64::from(self.angle), f64::from((Angle::MAX - 1).saturating_sub(self.angle)));
        let is_face_level = self.side.is_multiple_of(2);
        if is_face_level { [along_face / off_face, f64::INFINITY] } else { [0.0, off_face / along_face] }
    }

    /// Between them, they allow every way out of a corner.
    pub fn both_sides(corner: usize) -> [Self; 2] {
        [0, 1].map(|side| Self { side: 2 * corner as u32 + side, angle: Angle::MAX })
    }
}

impl Corner {
    /// A line's direction, turned so that the wall lies where both parts are above 0.
    #[inline(always)]
    fn toward_wall(self, from: HalfPoint, to: HalfPoint) -> (i32, i32) {
        ((to.x - from.x) * i32::from(self.wall.0), (to.y - from.y) * i32::from(self.wall.1))
    }

    /// Whether a taut path can pass the corner in the direction of a line from `from` to `to`.
    #[inline(always)]
    pub fn is_tangent(self, from: HalfPoint, to: HalfPoint) -> bool {
        let (x, y) = self.toward_wall(from, to);
        i64::from(x) * i64::from(y) <= 0
    }

    /// The heading of a tangent line at this corner, whose number is given.
    #[inline(always)]
    pub fn heading(self, number: usize, from: HalfPoint, to: HalfPoint) -> Heading {
        let (x, y) = self.toward_wall(from, to);
        let (along_face, off_face) = (x.max(y) as u32, x.min(y).unsigned_abs());
        let angle = 1 + off_face * u32::from(Angle::MAX - 1) / (along_face + off_face);
        Heading { side: 2 * number as u32 + u32::from(x < y), angle: angle as Angle }
    }

    /// The signs of the directions on one of its sides.
    pub fn quadrant(self, side: u32) -> (i8, i8) {
        if side.is_multiple_of(2) { (self.wall.0, -self.wall.1) } else { (-self.wall.0, self.wall.1) }
    }
}
