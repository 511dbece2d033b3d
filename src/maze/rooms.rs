//! `rooms`: the grid is halved again and again, each plot gets a room, and corridors join the halves.

use crate::grid::{FLOOR, Grid, Point, Size, WALL};
use crate::util::random::Random;

const SMALLEST_PLOT: i32 = 6;
const LARGEST_PLOT: i32 = 15;

/// The first and last coordinate along one axis.
type Extent = (i32, i32);

pub(super) fn carve(size: Size, random: &mut Random) -> Grid {
    let mut grid = Grid::filled(size, WALL);
    furnish(&mut grid, [(0, size.width as i32 - 1), (0, size.height as i32 - 1)], random);
    grid
}

/// Fills a plot with connected rooms, and gives the middle of its first and of its last room.
fn furnish(grid: &mut Grid, plot: [Extent; 2], random: &mut Random) -> [Point; 2] {
    let lengths = plot.map(|(first, last)| last - first + 1);
    let axis = usize::from(lengths[1] > lengths[0]);
    if lengths[axis] <= LARGEST_PLOT {
        let [xs, ys] = plot.map(|extent| inset(extent, random));
        dig(grid, Point::new(xs.0, ys.0), Point::new(xs.1, ys.1));
        return [Point::new((xs.0 + xs.1) / 2, (ys.0 + ys.1) / 2); 2];
    }
    let margin = SMALLEST_PLOT.max(lengths[axis] / 3);
    let cut = random.between(plot[axis].0 + margin, plot[axis].1 + 1 - margin);
    let (mut before, mut after) = (plot, plot);
    (before[axis].1, after[axis].0) = (cut - 1, cut);
    let [first, from] = furnish(grid, before, random);
    let [to, last] = furnish(grid, after, random);
    let bend = if random.percent(50) { Point::new(from.x, to.y) } else { Point::new(to.x, from.y) };
    dig(grid, from, bend);
    dig(grid, bend, to);
    [first, last]
}

fn inset((first, last): Extent, random: &mut Random) -> Extent {
    let widest = ((last - first) / 4).min(3);
    let narrowest = widest.min(1);
    (first + random.between(narrowest, widest), last - random.between(narrowest, widest))
}

/// Opens the rectangle between two corners.
fn dig(grid: &mut Grid, a: Point, b: Point) {
    for y in a.y.min(b.y)..=a.y.max(b.y) {
        for x in a.x.min(b.x)..=a.x.max(b.x) {
            grid.set(Point::new(x, y), FLOOR);
        }
    }
}
