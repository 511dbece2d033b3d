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
    while goals.len().saturating_mul((2 * radius as usize + 1).pow(2)) <= size.cells() && !goals.is_empty() {
        let near = goals.iter().flat_map(|&goal| square(size, goal, radius).map(move |cell| (cell, goal)));
        let reachable = near.filter(|&(cell, _)| is_reachable(cell));
        let (least, closest) = least_of(reachable.map(|(cell, goal)| (cell, units.distance(cell, goal))));
        let least_outside = (radius as Cost + 1) * units.straight;
        if least < least_outside {
            return closest;
        }
        radius = 2 * radius + 1;
    }
    // The squares would now cover more cells than the grid has.
    let distances = size.points().zip(distances_over_open_floor(size, units, goals));
    least_of(distances.filter(|&(cell, distance)| distance != Cost::MAX && is_reachable(cell))).1
}

/// The least distance, and the cells that have it, sorted.
fn least_of(distances: impl Iterator<Item = (Point, Cost)>) -> (Cost, Vec<Point>) {
    let (mut least, mut closest) = (Cost::MAX, Vec::new());
    for (cell, distance) in distances {
        if distance < least {
            least = distance;
            closest.clear();
        }
        if distance == least {
            closest.push(cell);
        }
    }
    closest.sort_unstable();
    closest.dedup();
    (least, closest)
}

/// From each cell to the nearest goal. This is a chamfer transform: one pass down the grid, and one back up.
fn distances_over_open_floor(size: Size, units: Units, goals: &[Point]) -> Vec<Cost> {
    let mut distances = vec![Cost::MAX; size.cells()];
    goals.iter().for_each(|&goal| distances[size.index(goal)] = 0);
    let mut take_from_earlier_neighbours = |index: usize, sign: i32| {
        let cell = size.point(index);
        for (dx, dy) in [(-1, 0), (-1, -1), (0, -1), (1, -1)] {
            let neighbour = cell.step((sign * dx, sign * dy));
            if size.contains(neighbour) {
                let offer = distances[size.index(neighbour)].saturating_add(units.distance(cell, neighbour));
                distances[index] = distances[index].min(offer);
            }
        }
    };
    (0..size.cells()).for_each(|index| take_from_earlier_neighbours(index, 1));
    (0..size.cells()).rev().for_each(|index| take_from_earlier_neighbours(index, -1));
    distances
}

/// The cells of the grid that are at most `radius` columns and rows from `centre`.
fn square(size: Size, centre: Point, radius: i32) -> impl Iterator<Item = Point> {
    let span = move |middle: i32, side: u32| (middle - radius).max(0)..(middle + radius + 1).min(side as i32);
    span(centre.y, size.height).flat_map(move |y| span(centre.x, size.width).map(move |x| Point::new(x, y)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{every_rule, random_grid};
    use crate::util::random::Random;

    #[test]
    fn they_are_the_closest_by_a_look_at_every_pair() {
        let random = &mut Random::new("closest", &[]);
        for rules in every_rule().flat_map(|rules| [rules; 40]) {
            let (size, units) = (random_grid(random, 30, 30, false).size(), rules.units());
            let mut some_cells = || {
                let count = random.pick(&[0, 1, 2, 10, 60]);
                Vec::from_iter((0..count).map(|_| size.point(random.index(size.cells()))))
            };
            let (goals, reachable) = (some_cells(), some_cells());
            let pairs = reachable.iter().flat_map(|&cell| goals.iter().map(move |&goal| (cell, goal)));
            let (_, due) = least_of(pairs.map(|(cell, goal)| (cell, units.distance(cell, goal))));
            assert_eq!(closest_cells(size, units, &goals, |cell| reachable.contains(&cell)), due);
        }
    }
}
