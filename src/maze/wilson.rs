//! `wilson`: loop-erased random walks, which give every perfect maze the same chance.

use super::lattice::{beyond, is_node, random_step, rock};
use crate::grid::{FLOOR, Grid, Point, Size};
use crate::util::random::Random;

pub(super) fn carve(size: Size, random: &mut Random) -> Grid {
    let mut grid = rock(size);
    // Any root gives the same distribution. A walk finds the middle soonest.
    grid.set(Point::new(size.width as i32 / 4 * 2, size.height as i32 / 4 * 2), FLOOR);
    // Remembering only the last way out of each node erases the loops.
    let mut exits = vec![(0i8, 0i8); size.cells()];
    for origin in size.points().filter(is_node) {
        let mut node = origin;
        while !grid.is_open(node) {
            let step = random_step(size, node, random, |_| true).expect("a lone node is the root");
            exits[size.index(node)] = (step.0 as i8, step.1 as i8);
            node = beyond(node, step);
        }
        node = origin;
        while !grid.is_open(node) {
            let (dx, dy) = exits[size.index(node)];
            let step = (dx.into(), dy.into());
            grid.set(node, FLOOR);
            grid.set(node.step(step), FLOOR);
            node = beyond(node, step);
        }
    }
    grid
}
