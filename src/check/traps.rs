//! Mazes with a tempting way that is longer by so much that tie order cannot decide which is taken.

use super::shrink::Case;
use crate::grid::{FLOOR, Grid, HEAVIEST, Point, Query, Size, WALL};

pub(super) struct Trap {
    pub case: Case,
    sign: Sign,
}

/// How to tell that a solver has taken the long way.
#[derive(Clone, Copy)]
enum Sign {
    /// It pays this much over the optimum.
    Excess(f64),
    /// For long diagonals, where small slips add up to any excess.
    Visits(Point),
}

impl Trap {
    /// Solid rock, with a straight corridor between each two corners of each route. The routes begin at the
    /// start and end at the goal.
    fn dug(width: u32, height: u32, routes: &[&[(i32, i32)]], sign: Sign) -> Self {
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
            sign,
        }
    }

    /// As it is, and turned upside down, so that a fixed order of neighbours does not fall for it by luck.
    pub fn both_ways(self) -> [Self; 2] {
        let size = self.case.grid.size();
        let turned =
            |point: Point| Point::new(size.width as i32 - 1 - point.x, size.height as i32 - 1 - point.y);
        let sign = if let Sign::Visits(cell) = self.sign { Sign::Visits(turned(cell)) } else { self.sign };
        let upside_down = Self { case: self.case.remapped(size, turned, turned), sign };
        [self, upside_down]
    }

    /// Whether a legal path, which costs `excess` over the optimum, takes the long way.
    pub fn catches(&self, path: &[Point], excess: f64) -> bool {
        match self.sign {
            Sign::Excess(margin) => excess > margin,
            Sign::Visits(cell) => excess > 0.0 && path.contains(&cell),
        }
    }
}

/// A corridor that winds between the ends, and a short way round it. Every cell of the winding one is nearer
/// to both ends than the corners of the short one, so only the length so far speaks against it. It passes its
/// farthest corner last, where that length outweighs even a squared distance.
pub(super) fn winding() -> Trap {
    let (start, goal) = ((1, 30), (50, 30));
    let mut long = vec![start, (46, 30)];
    long.extend(
        (0..22)
            .flat_map(|turn| [0, 2].map(|left| (46 - 2 * turn - left, if turn % 2 == 0 { 4 } else { 28 }))),
    );
    long.extend([(2, 2), (48, 2), (48, 30), goal]);
    Trap::dug(52, 31, &[&long, &[start, (0, 30), (0, 0), (51, 0), (51, 30), goal]], Sign::Excess(300.0))
}

pub(super) fn open_field() -> Trap {
    let grid = Grid::filled(Size { width: 44, height: 32 }, FLOOR);
    Trap {
        case: Case::single(grid, Query::new(Point::new(3, 3), Point::new(40, 28))),
        sign: Sign::Excess(4.0),
    }
}

/// Along two edges, or first away from the goal and then down the diagonal. Manhattan distance takes the edges.
pub(super) fn diagonal_lure() -> Trap {
    let (start, goal) = ((2, 0), (72, 70));
    Trap::dug(
        73,
        71,
        &[&[start, (72, 0), goal], &[start, (0, 0), (0, 3), (2, 3), (69, 70), goal]],
        Sign::Excess(8.0),
    )
}

/// Straight at the goal with a detour at the very end, or one step back and then clear. An h that is 10% too
/// large takes the first.
pub(super) fn straight_lure() -> Trap {
    detour_of_depth(11)
}

/// The straight lure, with one heavy cell on the clear way. An h that terrain scales shuns it only if it is far from the goal.
pub(super) fn heavy_lure(is_far_from_the_goal: bool) -> Trap {
    let mut trap = detour_of_depth(17);
    trap.case.grid.set(if is_far_from_the_goal { Point::new(2, 0) } else { Point::new(400, 1) }, HEAVIEST);
    trap
}

fn detour_of_depth(depth: i32) -> Trap {
    let (start, goal) = ((0, 2), (400, 2));
    let long = [start, (396, 2), (396, depth), (398, depth), (398, 2), goal];
    Trap::dug(401, depth as u32 + 1, &[&long, &[start, (0, 0), (400, 0), goal]], Sign::Excess(6.0))
}

/// Two ways of `half` diagonal and `half` straight steps. One begins away from the goal, and the other ends in a
/// detour that is a few steps longer. An h that is those few steps too large at the start takes the detour.
pub(super) fn oblique_lure(half: i32) -> Trap {
    let (start, goal @ (right, low)) = ((0, 3), (2 * half, half + 3));
    let detour = [(right - 6, low), (right - 6, low + 5), (right - 3, low + 5), (right - 3, low)];
    let long = [&[start, (half, low)], &detour[..], &[goal]].concat();
    let short = [start, (0, 0), (half, 0), (right, half), goal];
    Trap::dug(
        right as u32 + 1,
        low as u32 + 6,
        &[&long, &short],
        Sign::Visits(Point::new(right - 6, low + 2)),
    )
}
