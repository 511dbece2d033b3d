//! `caves`: noise, smoothed by letting each cell follow the majority of its 3x3 block.

use crate::grid::{FLOOR, Grid, Point, Size, WALL};
use crate::util::random::Random;

const FLOOR_PERCENT: u64 = 52;
const ROUNDS: usize = 4;

pub(super) fn carve(size: Size, random: &mut Random) -> Grid {
    let noise = Grid::from_fn(size, |_| if random.percent(FLOOR_PERCENT) { FLOOR } else { WALL });
    (0..ROUNDS).fold(noise, |grid, _| smooth(&grid))
}

/// The edge repeats beyond the grid, so that narrow grids do not silt up.
fn smooth(grid: &Grid) -> Grid {
    let (size, width) = (grid.size(), grid.width() as usize);
    let row =
        |y: i32| &grid.cells()[size.index(Point::new(0, y.clamp(0, size.height as i32 - 1)))..][..width];
    let mut cells = Vec::with_capacity(size.cells());
    let mut columns = vec![0; width + 2];
    for y in 0..size.height as i32 {
        let (above, level, below) = (row(y - 1), row(y), row(y + 1));
        for (x, floors) in columns[1..=width].iter_mut().enumerate() {
            *floors = above[x] + level[x] + below[x];
        }
        (columns[0], columns[width + 1]) = (columns[1], columns[width]);
        cells.extend(
            columns.windows(3).map(|block| if block[0] + block[1] + block[2] >= 5 { FLOOR } else { WALL }),
        );
    }
    Grid::from_cells(size, cells)
}
