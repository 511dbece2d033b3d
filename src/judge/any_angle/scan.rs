//! The corners that a point sees. Cones of slopes are carried from row to row, and cut to each run of floor.

use crate::grid::{Anchor, Grid, Point, Position, Step, WALL};

/// In half cells from the top-left corner of the grid, so that corners and centres are both whole.
#[derive(Clone, Copy)]
pub(super) struct HalfPoint {
    x: i64,
    y: i64,
}

impl HalfPoint {
    pub fn of(point: Point, anchor: Anchor) -> Self {
        let offset = i64::from(anchor == Anchor::Centre);
        Self { x: 2 * i64::from(point.x) + offset, y: 2 * i64::from(point.y) + offset }
    }

    pub fn position(self, anchor: Anchor) -> Position {
        Position::new(self.x as f64 / 2.0 - anchor.offset(), self.y as f64 / 2.0 - anchor.offset())
    }
}

pub(super) struct Corner {
    pub at: HalfPoint,
    /// The quadrant that its wall fills.
    wall: Step,
}

impl Corner {
    pub fn floor_opposite_its_wall(&self) -> Point {
        cell_in(Point::new(self.at.x as i32 / 2, self.at.y as i32 / 2), (-self.wall.0, -self.wall.1))
    }

    /// The quadrant beside the wall that a line from `from` goes on into, if it does not head into the wall.
    pub fn quadrant_beyond(&self, from: HalfPoint) -> Option<Step> {
        let (dx, dy, (wall_x, wall_y)) = (self.at.x - from.x, self.at.y - from.y, self.wall);
        let holds_the_line = |&(x, y): &Step| dx * i64::from(x) >= 0 && dy * i64::from(y) >= 0;
        [(wall_x, -wall_y), (-wall_x, wall_y)].into_iter().find(holds_the_line)
    }
}

/// The cell that fills a quadrant of the grid point `point`.
fn cell_in(point: Point, (x, y): Step) -> Point {
    point.step((x.min(0), y.min(0)))
}

/// Floor cells side by side, from the left edge of the first to the right edge of the last, in half cells.
#[derive(Clone, Copy)]
struct Run {
    left: i64,
    right: i64,
}

/// How far a ray goes to the right for each half cell that it goes up or down.
#[derive(Clone, Copy)]
struct Slope {
    across: i64,
    /// Positive.
    down: i64,
}

impl Slope {
    fn is_at_most(self, other: Self) -> bool {
        self.across * other.down <= other.across * self.down
    }
}

/// The rays between two slopes, both included.
#[derive(Clone, Copy)]
struct Cone {
    left: Slope,
    right: Slope,
}

impl Cone {
    /// The rays from `x` that are within `run` when they have gone `down` so far.
    fn through(run: Run, x: i64, down: i64) -> Self {
        Self { left: Slope { across: run.left - x, down }, right: Slope { across: run.right - x, down } }
    }

    fn cut_to(self, other: Self) -> Option<Self> {
        let left = if self.left.is_at_most(other.left) { other.left } else { self.left };
        let right = if self.right.is_at_most(other.right) { self.right } else { other.right };
        left.is_at_most(right).then_some(Self { left, right })
    }

    /// The whole values of x that its rays from `x` cover when they have gone `down` so far.
    fn span(self, x: i64, down: i64) -> (i64, i64) {
        let rounded_down = |slope: Slope, sign: i64| (sign * slope.across * down).div_euclid(slope.down);
        (x - rounded_down(self.left, -1), x + rounded_down(self.right, 1))
    }
}

pub(super) struct Scanner {
    /// Row by row, from left to right.
    pub corners: Vec<Corner>,
    /// For each grid line, where its corners begin. One more entry ends the last.
    first_corners: Vec<usize>,
    /// For each row.
    runs: Vec<Vec<Run>>,
}

impl Scanner {
    pub fn new(grid: &Grid) -> Self {
        let (mut corners, mut first_corners) = (Vec::new(), vec![0]);
        for y in 0..=grid.height() as i32 {
            for point in (0..=grid.width() as i32).map(|x| Point::new(x, y)) {
                let mut walls =
                    super::QUADRANTS.into_iter().filter(|&quadrant| !grid.is_open(cell_in(point, quadrant)));
                if let (Some(wall), None) = (walls.next(), walls.next()) {
                    corners.push(Corner { at: HalfPoint::of(point, Anchor::TopLeftCorner), wall });
                }
            }
            first_corners.push(corners.len());
        }
        Self { corners, first_corners, runs: grid.rows().map(runs_of).collect() }
    }

    /// Visits each corner that `from` sees in `quadrant`, the quadrant's edges included, but for `from` itself.
    pub fn each_corner_in_sight(&self, from: HalfPoint, quadrant: Step, mut visit: impl FnMut(usize)) {
        let (sign_x, sign_y) = (i64::from(quadrant.0), i64::from(quadrant.1));
        if from.y % 2 == 0 {
            let end = self.end_of_level_ray(from, sign_x);
            let (left, right) = if sign_x > 0 { (from.x + 1, end) } else { (end, from.x - 1) };
            self.corners_between(from.y / 2, left, right).for_each(&mut visit);
        }
        let first_row = (from.y + sign_y.min(0)).div_euclid(2);
        let Some(&run) = self.runs_touching(first_row, from.x, from.x).first() else { return };
        let ahead = if sign_x > 0 { Run { left: from.x, ..run } } else { Run { right: from.x, ..run } };
        // The grid line on the far side of a row, and how far that is from `from`.
        let far_line = |row: i64| row + sign_y.max(0);
        let depth = |row: i64| (2 * far_line(row) - from.y).abs();

        // Each cone has crossed its row inside its run.
        let mut cones = vec![(first_row, run, Cone::through(ahead, from.x, depth(first_row)))];
        while let Some((row, run, cone)) = cones.pop() {
            let (left, right) = cone.span(from.x, depth(row));
            self.corners_between(far_line(row), left, right).for_each(&mut visit);
            let next_row = row + sign_y;
            for &next in self.runs_touching(next_row, left - 1, right + 1) {
                // Runs that share only a point meet at a gap.
                if next.left < run.right
                    && run.left < next.right
                    && let Some(entering) = cone.cut_to(Cone::through(next, from.x, depth(row)))
                    && let Some(leaving) = entering.cut_to(Cone::through(next, from.x, depth(next_row)))
                {
                    cones.push((next_row, next, leaving));
                }
            }
        }
    }

    /// How far a ray gets along the grid line of `from`. It may change between the rows above and below that line
    /// wherever both are floor.
    fn end_of_level_ray(&self, from: HalfPoint, sign: i64) -> i64 {
        let mut end = from.x;
        // What a run must hold for the ray to get into it: at first `from`, and then the last half cell of the ray.
        let mut behind = from.x;
        loop {
            let rows = [from.y / 2 - 1, from.y / 2].into_iter();
            let runs = rows.flat_map(|row| self.runs_touching(row, behind, behind));
            let far_ends = runs.map(|run| if sign > 0 { run.right } else { run.left });
            match far_ends.max_by_key(|far_end| sign * far_end) {
                Some(far_end) if sign * far_end > sign * end => (end, behind) = (far_end, far_end - sign),
                _ => return end,
            }
        }
    }

    /// A row outside the grid has none.
    fn runs_touching(&self, row: i64, left: i64, right: i64) -> &[Run] {
        let runs =
            usize::try_from(row).ok().and_then(|row| self.runs.get(row)).map_or(&[][..], Vec::as_slice);
        let runs = &runs[runs.partition_point(|run| run.right < left)..];
        &runs[..runs.iter().take_while(|run| run.left <= right).count()]
    }

    fn corners_between(&self, line: i64, left: i64, right: i64) -> impl Iterator<Item = usize> {
        let (first, end) = (self.first_corners[line as usize], self.first_corners[line as usize + 1]);
        let first = first + self.corners[first..end].partition_point(|corner| corner.at.x < left);
        (first..end).take_while(move |&corner| self.corners[corner].at.x <= right)
    }
}

fn runs_of(row: &[u8]) -> Vec<Run> {
    let (mut runs, mut left) = (Vec::new(), 0);
    for cells in row.chunk_by(|&a, &b| (a == WALL) == (b == WALL)) {
        let right = left + 2 * cells.len() as i64;
        if cells[0] != WALL {
            runs.push(Run { left, right });
        }
        left = right;
    }
    runs
}
