//! `backtracker`: a depth-first walk that backs up at dead ends.

use super::lattice::{beyond, random_step, rock};
use crate::grid::{FLOOR, Grid, Point, Size};
use crate::util::random::Random;

pub(super) fn carve(size: Size, random: &mut Random) -> Grid {
    let mut grid = rock(size);
    let mut stack = vec![Point::default()];
    grid.set(stack[0], FLOOR);
    while let Some(&node) = stack.last() {
        match random_step(size, node, random, |next| !grid.is_open(next)) {
            Some(step) => {
                grid.set(node.step(step), FLOOR);
                grid.set(beyond(node, step), FLOOR);
                stack.push(beyond(node, step));
            }
            None => drop(stack.pop()),
        }
    }
    grid
}
