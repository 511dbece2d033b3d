//! The any-angle rules by brute force, written without the judge's or the searches' geometry.
//!
//! Points are in half cells from the top-left corner of the grid.

use crate::grid::{DiagonalCost, Grid, Moves, Point, Query, Rules};

type Spot = (i32, i32);

pub(crate) fn any_angle_rules() -> impl Iterator<Item = Rules> {
    [Moves::AnyAngle, Moves::AnyAngleCentres].into_iter().map(|moves| Rules::new(moves, DiagonalCost::SQRT2))
}

/// Dijkstra's algorithm over every grid point that is not a gap.
pub(crate) struct BruteForce<'a> {
    grid: &'a Grid,
    rules: Rules,
    spots: Vec<Spot>,
    /// For each pair of spots, the length of the segment, or infinity.
    lengths: Vec<Vec<f64>>,
}

impl<'a> BruteForce<'a> {
    pub fn new(grid: &'a Grid, rules: Rules) -> Self {
        let all =
            (0..=grid.height() as i32).flat_map(|y| (0..=grid.width() as i32).map(move |x| (2 * x, 2 * y)));
        let spots: Vec<Spot> = all.filter(|&spot| !is_gap(grid, spot)).collect();
        let row = |&from: &Spot| spots.iter().map(|&to| length(grid, from, to)).collect();
        Self { grid, rules, lengths: spots.iter().map(row).collect(), spots }
    }

    pub fn shortest(&self, query: Query) -> Option<f64> {
        let [start, goal] = [query.start, query.goal].map(|cell| spot_of(cell, self.rules));
        let from_end = |end: Spot, to: Spot| {
            if may_leave(self.grid, end, to) { length(self.grid, end, to) } else { f64::INFINITY }
        };
        let mut best = if may_leave(self.grid, goal, start) { from_end(start, goal) } else { f64::INFINITY };
        let mut distances: Vec<f64> = self.spots.iter().map(|&spot| from_end(start, spot)).collect();
        let mut open = Vec::from_iter(0..self.spots.len());
        while let Some(place) =
            (0..open.len()).min_by(|&a, &b| distances[open[a]].total_cmp(&distances[open[b]]))
        {
            let here = open.swap_remove(place);
            best = best.min(distances[here] + from_end(goal, self.spots[here]));
            for &next in &open {
                distances[next] = distances[next].min(distances[here] + self.lengths[here][next]);
            }
        }
        best.is_finite().then_some(best)
    }
}

/// Whether the straight line between the ends of `query` is legal.
pub(crate) fn is_legal_segment(grid: &Grid, rules: Rules, query: Query) -> bool {
    let [start, goal] = [query.start, query.goal].map(|cell| spot_of(cell, rules));
    may_leave(grid, start, goal) && may_leave(grid, goal, start) && length(grid, start, goal).is_finite()
}

fn spot_of(cell: Point, rules: Rules) -> Spot {
    let offset = i32::from(rules.moves == Moves::AnyAngleCentres);
    (2 * cell.x + offset, 2 * cell.y + offset)
}

fn is_gap(grid: &Grid, (x, y): Spot) -> bool {
    let [a, b, c, d] =
        [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|step| grid.is_open(Point::new(x / 2, y / 2).step(step)));
    x % 2 == 0 && y % 2 == 0 && a == d && b == c && a != b
}

/// An end on a gap belongs to the cell below it and to its right.
fn may_leave(grid: &Grid, end: Spot, to: Spot) -> bool {
    !is_gap(grid, end) || to.0 >= end.0 && to.1 >= end.1
}

/// Infinite if a point between the ends is a gap, or touches no floor. The samples are so close that they take in every
/// crossing of a grid line, and a point between each crossing and the next.
fn length(grid: &Grid, from: Spot, to: Spot) -> f64 {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let samples = 2 * dx.abs().max(1) * dy.abs().max(1);
    let is_free = |sample: i32| {
        let (x, y) = (from.0 * samples + dx * sample, from.1 * samples + dy * sample);
        let cells = |fine: i32| [(fine - 1).div_euclid(2 * samples), fine.div_euclid(2 * samples)];
        let touches_floor =
            cells(x).iter().any(|&x| cells(y).iter().any(|&y| grid.is_open(Point::new(x, y))));
        let is_on_gap = x % samples == 0 && y % samples == 0 && is_gap(grid, (x / samples, y / samples));
        touches_floor && !is_on_gap
    };
    if from == to || (1..samples).all(is_free) { f64::from(dx).hypot(dy.into()) / 2.0 } else { f64::INFINITY }
}
