//! Paths, and the points of one that may go at any angle.

use std::borrow::Cow;
use std::fmt;

use super::{Moves, Point};

/// A smaller change of direction, in degrees, comes from rounding the points of a straight line.
const LEAST_TURN: f64 = 0.001;

/// A point of an any-angle path. Whole numbers name the same spot as a query does: a cell's top-left corner under
/// [`Moves::AnyAngle`](crate::Moves::AnyAngle), and its centre under
/// [`Moves::AnyAngleCentres`](crate::Moves::AnyAngleCentres).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    /// It grows to the right, by 1 for each cell.
    pub x: f64,
    /// It grows downwards.
    pub y: f64,
}

impl Position {
    /// The point at `x` and `y`.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    #[inline]
    pub(crate) fn distance(self, other: Self) -> f64 {
        let (dx, dy) = (other.x - self.x, other.y - self.y);
        (dx * dx + dy * dy).sqrt()
    }

    pub(crate) fn moved(self, dx: f64, dy: f64) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The nearest whole point. A half is rounded up.
    pub(crate) fn rounded(self) -> Point {
        Point::new((self.x + 0.5).floor() as i32, (self.y + 0.5).floor() as i32)
    }
}

impl From<Point> for Position {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// The points of an answer, from its start to its goal. Under the rules of a grid they are its cells. Under an
/// any-angle rule, straight segments join them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Path {
    Whole(Vec<Point>),
    /// Only an any-angle rule allows points that are not whole.
    Fractional(Vec<Position>),
}

impl Path {
    /// [`Self::Whole`] if every point is.
    pub fn through(positions: Vec<Position>) -> Self {
        if positions.iter().all(|&position| position == position.rounded().into()) {
            Self::Whole(positions.into_iter().map(Position::rounded).collect())
        } else {
            Self::Fractional(positions)
        }
    }

    pub fn whole(&self) -> Option<&[Point]> {
        match self {
            Self::Whole(points) => Some(points),
            Self::Fractional(_) => None,
        }
    }

    pub fn positions(&self) -> Vec<Position> {
        match self {
            Self::Whole(points) => points.iter().map(|&point| point.into()).collect(),
            Self::Fractional(positions) => positions.clone(),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Whole(points) => points.len(),
            Self::Fractional(positions) => positions.len(),
        }
    }

    /// A line between centres may also count from the corner of the grid, and so begin half a cell from `start`. This
    /// gives it in our terms.
    pub fn recentred(&self, moves: Moves, start: Point) -> Cow<'_, Self> {
        let centre = Position::from(start).moved(0.5, 0.5);
        match self {
            Self::Fractional(line) if moves == Moves::AnyAngleCentres && line.first() == Some(&centre) => {
                Cow::Owned(Self::through(line.iter().map(|position| position.moved(-0.5, -0.5)).collect()))
            }
            _ => Cow::Borrowed(self),
        }
    }

    pub fn reverse(&mut self) {
        match self {
            Self::Whole(points) => points.reverse(),
            Self::Fractional(positions) => positions.reverse(),
        }
    }
}

/// A list of `[x, y]`.
impl serde::Serialize for Path {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Whole(points) => out.collect_seq(points.iter().map(|point| [point.x, point.y])),
            Self::Fractional(positions) => {
                out.collect_seq(positions.iter().map(|position| [position.x, position.y]))
            }
        }
    }
}

impl<'de> serde::Deserialize<'de> for Path {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let pairs = Vec::<(f64, f64)>::deserialize(input)?;
        Ok(Self::through(pairs.into_iter().map(|(x, y)| Position::new(x, y)).collect()))
    }
}

/// How much a path winds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Turning {
    pub turns: u64,
    /// Of all the turns together, whichever way each goes.
    pub degrees: f64,
}

impl Turning {
    /// No two points in a row may be the same.
    pub fn along<P: Copy + Into<Position>>(points: &[P]) -> Self {
        let mut turning = Self::default();
        for corner in points.array_windows() {
            let [a, b, c]: [Position; 3] = corner.map(Into::into);
            let (before, after) = ((b.x - a.x, b.y - a.y), (c.x - b.x, c.y - b.y));
            if before == after {
                continue;
            }
            let cross = before.0 * after.1 - before.1 * after.0;
            let dot = before.0 * after.0 + before.1 * after.1;
            let degrees = cross.abs().atan2(dot).to_degrees();
            if degrees >= LEAST_TURN {
                turning.turns += 1;
                turning.degrees += degrees;
            }
        }
        turning
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{points, positions};

    #[test]
    fn turns_are_changes_of_direction() {
        for (path, turns, degrees) in [
            ("0,0", 0, 0.0),
            ("0,0 1,1 2,2 5,5", 0, 0.0),
            ("0,0 1,0 2,1 2,2", 2, 90.0),
            ("0,0 1,0 1,1 2,1", 2, 180.0),
            ("0,0 4,0 1,0", 1, 180.0),
        ] {
            let turning = Turning::along(&points(path));
            assert!(
                turning.turns == turns && (turning.degrees - degrees).abs() < 1e-9,
                "{path}: {turning:?}"
            );
        }
        assert_eq!(Turning::along(&positions("0,0 1,0.333333 3,1")).turns, 0);
    }
}
