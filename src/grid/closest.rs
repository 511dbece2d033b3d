//! Where to go when no goal can be reached.

use super::{Cost, Point, Size, Units};

/// The cells that pass `is_reachable` and are closest to one of `goals`, by the cost of a path over open floor. If a goal
/// is reachable, those are just the reachable goals. Every goal must lie in the grid.
pub(crate) fn closest_cells(
    size: Size,
    units: Units,
    goals: &[Point],
    is_reachable: impl Fn(Point) -> bool,
) -> Vec<Point> {
    // The square round each goal doubles, since the answer is usually a cell or two away.
    let mut radius = 0;
    loop {
        let (mut least, mut closest) = (Cost::MAX, Vec::new());
        for &goal in goals {
            for cell in square(size, goal, radius).filter(|&cell| is_reachable(cell)) {
                let distance = units.distance(cell, goal);
                if distance < least {
                    least = distance;
                    closest.clear();
                }
                if distance == least {
                    closest.push(cell);
                }
            }
        }
        let least_outside = (radius as Cost + 1) * units.straight;
        if least < least_outside || radius as u32 >= size.width.max(size.height) {
            closest.sort_unstable();
            closest.dedup();
            return closest;
        }
        radius = 2 * radius + 1;
    }
}

/// The cells of the grid that are at most `radius` columns and rows from `centre`.
fn square(size: Size, centre: Point, radius: i32) -> impl Iterator<Item = Point> {
    let span = move |middle: i32, side: u32| (middle - radius).max(0)..(middle + radius + 1).min(side as i32);
    span(centre.y, size.height).flat_map(move |y| span(centre.x, size.width).map(move |x| Point::new(x, y)))
}
