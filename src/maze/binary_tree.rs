//! `binary-tree`: each node opens a passage to the right or downward.

use super::lattice::{is_node, random_step, rock};
use crate::grid::{FLOOR, Grid, Size};
use crate::util::random::Random;

pub(super) fn carve(size: Size, random: &mut Random) -> Grid {
    let mut grid = rock(size);
    for node in size.points().filter(is_node) {
        grid.set(node, FLOOR);
        if let Some(step) = random_step(size, node, random, |next| next > node) {
            grid.set(node.step(step), FLOOR);
        }
    }
    grid
}
