//! Grids for a test of sight that takes samples along a segment. On small or crowded grids, no segment is long enough
//! to clip a wall so thinly that every sample misses it.

use super::segment::length_within;
use super::shrink::Case;
use crate::grid::{Anchor, FLOOR, Grid, Point, Position, Query, Size, WALL};
use crate::util::random::Random;

const LONGER_SIDES: [u32; 5] = [10, 16, 24, 36, 50];
const GRIDS_OF_EACH_SIDE: usize = 12;
/// In cells. A segment with less than this inside a cell only touches its corner.
const TOUCHING: f64 = 1e-9;

pub(super) fn cases(anchor: Anchor, seed: u64) -> Vec<Case> {
    let random = &mut Random::new("slivers", &[seed]);
    let sides = LONGER_SIDES.into_iter().flat_map(|side| [side; GRIDS_OF_EACH_SIDE]);
    sides.map(|side| with_one_wall(side, anchor, random)).collect()
}

/// The ends are in opposite corners. The wall is the cell that the straight line between them clips most thinly.
fn with_one_wall(longer_side: u32, anchor: Anchor, random: &mut Random) -> Case {
    let shorter_side = random.between(longer_side as i32 / 2, longer_side as i32 - 1) as u32;
    let [width, height] =
        if random.percent(50) { [longer_side, shorter_side] } else { [shorter_side, longer_side] };
    let mut grid = Grid::filled(Size { width, height }, FLOOR);
    let (right, bottom) = (width as i32 - 1, height as i32 - 1);
    let start = Point::new(random.pick(&[0, right]), random.pick(&[0, bottom]));
    let goal = Point::new(right - start.x, bottom - start.y);

    let segment = [start, goal].map(Position::from);
    let lengths = grid.points().map(|cell| (cell, length_within(cell, segment, anchor)));
    let clipped = lengths.filter(|&(cell, length)| length > TOUCHING && cell != start && cell != goal);
    let (wall, _) =
        clipped.min_by(|(_, one), (_, other)| one.total_cmp(other)).expect("the line crosses cells");
    grid.set(wall, WALL);
    Case::single(grid, Query::new(start, goal))
}
