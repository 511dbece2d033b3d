//! `caverns`: a braided maze, melted into a smooth height field and bent out of shape. The highest cells are rock.
//!
//! Only the arithmetic that IEEE 754 defines exactly is used, so a seed gives the same cave everywhere.

use super::corridors::braided;
use super::lattice::is_node;
use crate::grid::{FLOOR, Grid, Point, Size, WALL};
use crate::util::random::Random;

/// Cells from a chamber to the wall or tunnel beside it.
const SPACING: u32 = 6;
/// The most cells by which the maze is bent aside.
const BEND: f32 = 9.0;

pub(super) fn carve(size: Size, density: f64, random: &mut Random) -> Grid {
    let plan = braided(Field::knots(size, SPACING), random);
    let layout = Field::new(size, SPACING, |knot| match plan.is_open(knot) {
        true if is_node(&knot) => -0.8 * unit(random),
        true => 0.1 * unit(random),
        false => 0.6 + 0.6 * unit(random),
    });
    let [bend_x, bend_y, roughness] = [13, 13, 4].map(|spacing| Field::new(size, spacing, |_| unit(random)));
    let height = |point: Point| {
        let (x, y) = (point.x as f32, point.y as f32);
        layout.at(x + BEND * bend_x.at(x, y), y + BEND * bend_y.at(x, y)) + 0.3 * roughness.at(x, y)
    };
    let heights: Vec<f32> = size.points().map(height).collect();
    let floor = (((1.0 - density) * size.cells() as f64).round() as usize).max(1);
    let level = *heights.clone().select_nth_unstable_by(floor - 1, f32::total_cmp).1;
    Grid::from_cells(size, heights.iter().map(|&height| if height > level { WALL } else { FLOOR }).collect())
}

/// From 0 to 1.
fn unit(random: &mut Random) -> f32 {
    random.below(1 << 16) as f32 / 65536.0
}

/// Values at evenly spaced knots, and a smooth surface between them.
struct Field {
    values: Vec<f32>,
    across: usize,
    knots_per_cell: f32,
}

impl Field {
    /// Enough to cover the grid when it is bent, and an odd number, as a lattice has.
    fn knots(size: Size, spacing: u32) -> Size {
        let count = |side: u32| ((side + BEND as u32) / spacing + 2) | 1;
        Size { width: count(size.width), height: count(size.height) }
    }

    fn new(size: Size, spacing: u32, value: impl FnMut(Point) -> f32) -> Self {
        let knots = Self::knots(size, spacing);
        let values = knots.points().map(value).collect();
        Self { values, across: knots.width as usize, knots_per_cell: 1.0 / spacing as f32 }
    }

    fn at(&self, x: f32, y: f32) -> f32 {
        let [(column, right), (row, down)] = [x, y].map(|cells| {
            let place = cells * self.knots_per_cell;
            let part = place - place as u32 as f32;
            (place as usize, part * part * (3.0 - 2.0 * part))
        });
        let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let along = |row: usize| {
            mix(self.values[row * self.across + column], self.values[row * self.across + column + 1], right)
        };
        mix(along(row), along(row + 1), down)
    }
}
