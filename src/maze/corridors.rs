//! `corridors` and `braid`: a maze on a small lattice, stretched until its walls are the share asked for.

use super::backtracker;
use super::lattice::{is_node, random_step};
use crate::grid::{FLOOR, Grid, Point, STEPS, Size};
use crate::util::random::Random;

/// `layout` carves a lattice with odd sides.
pub(super) fn carve(
    size: Size,
    density: f64,
    random: &mut Random,
    layout: fn(Size, &mut Random) -> Grid,
) -> Grid {
    let [columns, rows] = [size.width, size.height].map(|side| bands(side, density));
    let count = |bands: &[i32]| bands[bands.len() - 1] as u32 + 1;
    let lattice = layout(Size { width: count(&columns), height: count(&rows) }, random);
    Grid::from_fn(size, |Point { x, y }| lattice.cell(Point::new(columns[x as usize], rows[y as usize])))
}

/// For each cell along a side, its band: corridors are even and walls odd. A perfect maze has as great a share of
/// walls as its sides have, so corridors widen below a density of a half, and walls above it.
fn bands(side: u32, density: f64) -> Vec<i32> {
    let wall = ((density.min(0.9) * f64::from(side)).round() as u32).min(side - 1);
    let (floor, corridors) = (side - wall, (wall + 1).min(side - wall));
    let part = |total: u32, parts: u32, place: u32| (place + 1) * total / parts - place * total / parts;
    let width = |band: u32| match band % 2 {
        _ if corridors == 1 => side,
        0 => part(floor, corridors, band / 2),
        _ => part(wall, corridors - 1, band / 2),
    };
    (0..2 * corridors - 1).flat_map(|band| std::iter::repeat_n(band as i32, width(band) as usize)).collect()
}

/// A perfect maze whose dead ends are opened into loops, wherever that leaves no pillar standing alone.
pub(super) fn braided(size: Size, random: &mut Random) -> Grid {
    let mut grid = backtracker::carve(size, random);
    let open_sides =
        |grid: &Grid, at: Point| STEPS[..4].iter().filter(|&&step| grid.is_open(at.step(step))).count();
    for node in size.points().filter(is_node) {
        let may_open = |next: Point| {
            let (dx, dy) = node.toward(next);
            let wall = node.step((dx, dy));
            !grid.is_open(wall)
                && [(dy, dx), (-dy, -dx)].iter().all(|&along| open_sides(&grid, wall.step(along)) < 3)
        };
        if open_sides(&grid, node) == 1
            && let Some(step) = random_step(size, node, random, may_open)
        {
            grid.set(node.step(step), FLOOR);
        }
    }
    grid
}
