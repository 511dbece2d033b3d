//! What the perfect mazes share: nodes on even coordinates, and passages between them.

use crate::grid::{FLOOR, Grid, Point, STEPS, Size, Step, WALL};
use crate::util::random::Random;

pub(super) fn is_node(point: &Point) -> bool {
    point.x % 2 == 0 && point.y % 2 == 0
}

pub(super) fn beyond(node: Point, step: Step) -> Point {
    node.step(step).step(step)
}

/// A random one of the straight steps that lead from `node` to a node that passes `wanted`.
pub(super) fn random_step(
    size: Size,
    node: Point,
    random: &mut Random,
    wanted: impl Fn(Point) -> bool,
) -> Option<Step> {
    let (mut choices, mut count) = ([(0, 0); 4], 0);
    for &step in &STEPS[..4] {
        choices[count] = step;
        count += usize::from(size.contains(beyond(node, step)) && wanted(beyond(node, step)));
    }
    (count > 0).then(|| random.pick(&choices[..count]))
}

/// Solid rock, except that an even side's spare column or row gets a dead end from each node beside it.
pub(super) fn rock(size: Size) -> Grid {
    let (right, bottom) = (size.width as i32 - 1, size.height as i32 - 1);
    let mut grid = Grid::from_fn(size, |Point { x, y }| {
        let is_dead_end =
            (x == right && x % 2 == 1 && y % 2 == 0) || (y == bottom && y % 2 == 1 && x % 2 == 0);
        if is_dead_end { FLOOR } else { WALL }
    });
    if right % 2 == 1 && bottom % 2 == 1 {
        // Open the corner from one side only, or it would close a loop.
        grid.set(Point::new(right - 1, bottom), WALL);
        grid.set(Point::new(right, bottom), FLOOR);
    }
    grid
}
