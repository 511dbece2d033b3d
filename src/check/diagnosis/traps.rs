//! Follow-up mazes. Each has a way that is longer by a wide margin, so tie order cannot decide which is taken.

use crate::grid::{FLOOR, Grid, HEAVIEST, Point, Query, Size, WALL};
use crate::shrink::Case;

pub(super) struct Trap {
    case: Case,
    /// A solver that pays this much over the optimum has taken the long way.
    pub margin: f64,
}

impl Trap {
    /// Solid rock, with a straight corridor between each two corners of each route. The routes begin at the
    /// start and end at the goal.
    fn dug(width: u32, height: u32, routes: &[&[(i32, i32)]], margin: f64) -> Self {
        let mut grid = Grid::filled(Size { width, height }, WALL);
        let point = |(x, y)| Point::new(x, y);
        for [from, to] in routes.iter().flat_map(|route| route.array_windows()) {
            let (mut at, to) = (point(*from), point(*to));
            while at != to {
                // The cells beside a diagonal are opened too, so that every move rule can take it.
                let step = at.toward(to);
                [(0, 0), step, (step.0, 0), (0, step.1)]
                    .into_iter()
                    .for_each(|part| grid.set(at.step(part), FLOOR));
                at = at.step(step);
            }
        }
        Self {
            case: Case::single(grid, Query::new(point(routes[0][0]), point(routes[0][routes[0].len() - 1]))),
            margin,
        }
    }

    /// As it is, and turned upside down, so that a fixed order of neighbours does not fall for it by luck.
    pub fn both_ways(&self) -> [Case; 2] {
        let size = self.case.grid.size();
        let turned =
            |point: Point| Point::new(size.width as i32 - 1 - point.x, size.height as i32 - 1 - point.y);
        [self.case.clone(), self.case.remapped(size, turned, turned)]
    }
}

/// A corridor that winds between the ends, and a short way round it. Every cell of the winding one is nearer
/// to both ends than the corners of the short one, so only the length so far speaks against it. A heuristic
/// that is up to some 15 times too large does not fall for it.
pub(super) fn winding() -> Trap {
    let (start, goal) = ((4, 34), (64, 34));
    let mut long = vec![start, (6, 34)];
    long.extend(
        (0..28)
            .flat_map(|turn| [0, 2].map(|right| (6 + 2 * turn + right, if turn % 2 == 0 { 64 } else { 4 }))),
    );
    long.extend([(62, 34), goal]);
    Trap::dug(69, 65, &[&long, &[start, (0, 34), (0, 0), (68, 0), (68, 34), goal]], 500.0)
}

pub(super) fn open_field() -> Trap {
    let grid = Grid::filled(Size { width: 44, height: 32 }, FLOOR);
    Trap { case: Case::single(grid, Query::new(Point::new(3, 3), Point::new(40, 28))), margin: 4.0 }
}

/// Along two edges, or first away from the goal and then down the diagonal. Manhattan distance takes the edges.
pub(super) fn diagonal_lure() -> Trap {
    let (start, goal) = ((2, 0), (72, 70));
    Trap::dug(73, 71, &[&[start, (72, 0), goal], &[start, (0, 0), (0, 3), (2, 3), (69, 70), goal]], 8.0)
}

/// Straight at the goal with a detour at the very end, or one step back and then clear. An h that is 10% too
/// large takes the first. With `heavy`, the clear way begins on a heavy cell, for an h that terrain scales.
pub(super) fn straight_lure(heavy: bool) -> Trap {
    let (start, goal, depth) = ((0, 2), (400, 2), if heavy { 17 } else { 11 });
    let long = [start, (396, 2), (396, depth), (398, depth), (398, 2), goal];
    let mut trap = Trap::dug(401, depth as u32 + 1, &[&long, &[start, (0, 0), (400, 0), goal]], 6.0);
    if heavy {
        trap.case.grid.set(Point::new(2, 0), HEAVIEST);
    }
    trap
}
