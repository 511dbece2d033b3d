//! Rough geometry, for guessing what a solver means and for describing a fault. No verdict rests on it.

use crate::grid::{Anchor, Grid, Point, Position, Query};

/// A line along the edge of a wall only touches its middle, and rounding must not say otherwise.
const REACH_OF_THE_MIDDLE: f64 = 0.5 - 1e-6;

/// Whether it follows no row, column or diagonal.
pub(super) fn slants([from, to]: [Position; 2]) -> bool {
    let (dx, dy) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    dx != dy && dx.min(dy) > 0.0
}

/// The middle of a cell is the diamond between the midpoints of its sides. Bresenham's algorithm visits every cell whose
/// middle a line crosses, but skips others that the line only clips.
pub(super) fn crosses_middle_of(cell: Point, segment: [Position; 2], anchor: Anchor) -> bool {
    let [from, to] = from_centre_of(cell, segment, anchor);
    let diagonals = [(from.x + from.y, to.x + to.y), (from.x - from.y, to.x - to.y)];
    share_within_both(diagonals, REACH_OF_THE_MIDDLE) > 0.0
}

/// How much of the segment lies inside `cell`.
pub(super) fn length_within(cell: Point, segment: [Position; 2], anchor: Anchor) -> f64 {
    let [from, to] = from_centre_of(cell, segment, anchor);
    share_within_both([(from.x, to.x), (from.y, to.y)], 0.5) * from.distance(to)
}

fn from_centre_of(cell: Point, segment: [Position; 2], anchor: Anchor) -> [Position; 2] {
    let centre = Position::from(cell).moved(0.5 - anchor.offset(), 0.5 - anchor.offset());
    segment.map(|end| end.moved(-centre.x, -centre.y))
}

/// The share of a segment along which two coordinates are both within `reach` of 0. Each is given at the two ends.
fn share_within_both(coordinates: [(f64, f64); 2], reach: f64) -> f64 {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for (first, last) in coordinates {
        let [one, other] = [-reach, reach].map(|side| (side - first) / (last - first));
        (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
    }
    (leaves - enters).max(0.0)
}

/// Whether `line` joins the ends and crosses the middle of no wall, as is true even where the test of sight is careless.
pub(super) fn joins_roughly(line: &[Position], query: Query, grid: &Grid, anchor: Anchor) -> bool {
    let is_crossed = |wall| line.array_windows().any(|&segment| crosses_middle_of(wall, segment, anchor));
    line.first() == Some(&query.start.into())
        && line.last() == Some(&query.goal.into())
        && !grid.points().any(|cell| !grid.is_open(cell) && is_crossed(cell))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::positions;

    #[test]
    fn a_line_that_clips_a_cell_misses_its_middle() {
        for (segment, anchor, crosses) in [
            ("0,0 2,2", Anchor::Centre, true),
            ("0,1 1,1", Anchor::Centre, true),
            ("0,0 2,1", Anchor::Centre, false),
            ("0,1 1,0", Anchor::Centre, false),
            ("0,0 0,2", Anchor::Centre, false),
            ("1,2 2,1", Anchor::TopLeftCorner, true),
            ("0,1 3,1", Anchor::TopLeftCorner, false),
        ] {
            let ends = positions(segment);
            assert_eq!(crosses_middle_of(Point::new(1, 1), [ends[0], ends[1]], anchor), crosses, "{segment}");
        }
    }
}
