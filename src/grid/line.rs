//! The any-angle rules: which polylines are legal. It is decided in integers.
//!
//! A line here is a whole path: points that straight segments join. It is legal if a walker can follow it from floor cell
//! to floor cell, where each cell includes its edges, and never has to pass between two walls that meet at a corner. The
//! searches have tests of sight of their own.

use super::{Anchor, Point, Position, Query, Size};

/// Coordinates are counted in these parts of a cell.
const PARTS: i64 = 1_000_000_000;
/// In parts. A line that passes this close to a corner touches it, so that rounding cannot put a point of a legal line
/// inside a wall. Lines between whole or half points never miss a corner by so little.
const TOUCHING: i64 = 10;
/// In cells. The competition allows no shorter one, so this holds only between corners.
const SHORTEST_SEGMENT: f64 = 0.01;

/// The first thing wrong with a line that has points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LineFlaw {
    WrongStart {
        at: Position,
        start: Point,
    },
    /// `number` counts from 1.
    Segment {
        number: usize,
        from: Position,
        to: Position,
        why: BadSegment,
    },
    WrongEnd {
        at: Position,
        goal: Point,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BadSegment {
    Stays,
    TooShort,
    Outside,
    Wall(Point),
    /// It runs along the edge that these two walls share.
    Seam(Point, Point),
    /// It runs along the edge of the grid, beside this wall.
    Border(Point),
    /// It passes between these two walls, which meet at a corner.
    Gap(Point, Point),
}

/// In parts, from the top-left corner of the grid.
type FixedPoint = [i64; 2];

/// The floor on which lines are followed.
pub(crate) struct Floor<F> {
    pub size: Size,
    pub anchor: Anchor,
    /// It must be false outside the grid.
    pub is_open: F,
}

impl<F: Fn(Point) -> bool> Floor<F> {
    /// The length of `line`, which must have a point, or its first flaw. `visit` is told each cell that the walker
    /// enters, from the start to the goal. Both ends must be floor.
    pub fn follow(
        &self,
        query: Query,
        line: &[Position],
        mut visit: impl FnMut(Point),
    ) -> Result<f64, LineFlaw> {
        let is_at = |position, end: Point| {
            self.fixed_point(position).is_some_and(|point| Some(point) == self.fixed_point(end.into()))
        };
        if !is_at(line[0], query.start) {
            return Err(LineFlaw::WrongStart { at: line[0], start: query.start });
        }
        let (mut cell, mut length) = (query.start, 0.0);
        visit(cell);
        for (number, &[from, to]) in (1..).zip(line.array_windows()) {
            let flaw = |why| LineFlaw::Segment { number, from, to, why };
            self.cross(&mut cell, from, to, &mut visit).map_err(flaw)?;
            // A goal on a gap must be reached from the side of its own cell.
            if number + 1 == line.len() && is_at(to, query.goal) {
                self.enter(&mut cell, query.goal, &mut visit).map_err(flaw)?;
            }
            length += from.distance(to);
        }
        let last = line[line.len() - 1];
        if is_at(last, query.goal) {
            Ok(length)
        } else {
            Err(LineFlaw::WrongEnd { at: last, goal: query.goal })
        }
    }

    /// Whether a walker in `cell`, at `from`, can go straight to `goal`.
    pub fn sees_goal(&self, mut cell: Point, from: Position, goal: Point) -> bool {
        let has_arrived =
            from == goal.into() || self.cross(&mut cell, from, goal.into(), &mut |_| ()).is_ok();
        has_arrived && self.enter(&mut cell, goal, &mut |_| ()).is_ok()
    }

    /// `None` outside the grid.
    fn fixed_point(&self, position: Position) -> Option<FixedPoint> {
        let in_parts = |coordinate: f64, side: u32| {
            let parts = ((coordinate + self.anchor.offset()) * PARTS as f64).round();
            let limits = -TOUCHING as f64..=(i64::from(side) * PARTS + TOUCHING) as f64;
            let parts = limits.contains(&parts).then_some(parts as i64)?;
            let nearest_half = (parts + PARTS / 4) / (PARTS / 2) * (PARTS / 2);
            Some(if (parts - nearest_half).abs() <= TOUCHING { nearest_half } else { parts })
        };
        Some([in_parts(position.x, self.size.width)?, in_parts(position.y, self.size.height)?])
    }

    /// Moves the walker, who is in `cell`, along one segment.
    fn cross(
        &self,
        cell: &mut Point,
        from: Position,
        to: Position,
        visit: &mut impl FnMut(Point),
    ) -> Result<(), BadSegment> {
        let (Some(a), Some(b)) = (self.fixed_point(from), self.fixed_point(to)) else {
            return Err(BadSegment::Outside);
        };
        if a == b {
            return Err(BadSegment::Stays);
        }
        if self.anchor == Anchor::TopLeftCorner && from.distance(to) < SHORTEST_SEGMENT - 1e-9 {
            return Err(BadSegment::TooShort);
        }
        let [mut x, mut y] = [0, 1].map(|axis| Course::new(a[axis], b[axis]));
        loop {
            // Along a grid line, the cell on either side will do.
            let here = Point::new(x.cell, y.cell);
            let beside = here.step((-i32::from(x.is_on_grid_line()), -i32::from(y.is_on_grid_line())));
            let floor = [here, beside].into_iter().find(|&side| (self.is_open)(side));
            self.enter(cell, floor.ok_or_else(|| self.obstacle(here, beside))?, visit)?;
            let (crosses_column, crosses_row) = match (x.cell != x.last_cell, y.cell != y.last_cell) {
                (false, false) => return Ok(()),
                (true, true) => first_crossing(&x, &y),
                only_one => only_one,
            };
            x.cell += x.sign() * i32::from(crosses_column);
            y.cell += y.sign() * i32::from(crosses_row);
        }
    }

    fn obstacle(&self, here: Point, beside: Point) -> BadSegment {
        match (self.size.contains(here), self.size.contains(beside)) {
            _ if here == beside => BadSegment::Wall(here),
            (true, true) => BadSegment::Seam(beside, here),
            (true, false) => BadSegment::Border(here),
            (false, _) => BadSegment::Border(beside),
        }
    }

    /// `next` is floor, and touches `cell`.
    fn enter(&self, cell: &mut Point, next: Point, visit: &mut impl FnMut(Point)) -> Result<(), BadSegment> {
        if next == *cell {
            return Ok(());
        }
        let sides = [Point::new(next.x, cell.y), Point::new(cell.x, next.y)];
        if !sides.iter().any(|&side| (self.is_open)(side)) {
            return Err(BadSegment::Gap(sides[0], sides[1]));
        }
        *cell = next;
        visit(next);
        Ok(())
    }
}

/// A segment's progress along one axis.
struct Course {
    from: i64,
    span: i64,
    /// The column or row that it is crossing.
    cell: i32,
    last_cell: i32,
}

impl Course {
    fn new(from: i64, to: i64) -> Self {
        // An end on a grid line belongs to the cell that the segment crosses.
        let cell_at = |end: i64, other_end: i64| (end + (other_end - end).signum()).div_euclid(PARTS) as i32;
        Self { from, span: to - from, cell: cell_at(from, to), last_cell: cell_at(to, from) }
    }

    fn sign(&self) -> i32 {
        self.span.signum() as i32
    }

    fn is_on_grid_line(&self) -> bool {
        self.span == 0 && self.from % PARTS == 0
    }

    /// From the beginning of the segment to the next grid line.
    fn distance_to_next_line(&self) -> i128 {
        let line = i64::from(self.cell + i32::from(self.span > 0)) * PARTS;
        line.abs_diff(self.from).into()
    }
}

/// Whether the segment next leaves its column, and its row. Through a corner, it leaves both.
fn first_crossing(x: &Course, y: &Course) -> (bool, bool) {
    let [width, height] = [x, y].map(|course| i128::from(course.span.abs()));
    let lead_of_row = x.distance_to_next_line() * height - y.distance_to_next_line() * width;
    let margin = i128::from(TOUCHING) * width.max(height);
    (lead_of_row <= margin, lead_of_row >= -margin)
}

impl LineFlaw {
    /// The walls that an illegal segment runs into.
    pub fn walls(self) -> Vec<Point> {
        let Self::Segment { why, .. } = self else { return Vec::new() };
        match why {
            BadSegment::Wall(wall) | BadSegment::Border(wall) => vec![wall],
            BadSegment::Seam(one, other) | BadSegment::Gap(one, other) => vec![one, other],
            BadSegment::Stays | BadSegment::TooShort | BadSegment::Outside => Vec::new(),
        }
    }

    pub fn in_words(self, spell: impl Fn(Position) -> String) -> String {
        let cell = |cell: Point| spell(cell.into());
        match self {
            Self::WrongStart { at, start } => {
                format!("the path begins at {}, not at the start {}", spell(at), cell(start))
            }
            Self::WrongEnd { at, goal } => {
                format!("the path ends at {}, not at the goal {}", spell(at), cell(goal))
            }
            Self::Segment { number, from, to, why } => {
                let why = match why {
                    BadSegment::Stays => "has no length".into(),
                    BadSegment::TooShort => format!("is shorter than {SHORTEST_SEGMENT}"),
                    BadSegment::Outside => "leaves the grid".into(),
                    BadSegment::Wall(wall) => format!("crosses the wall at {}", cell(wall)),
                    BadSegment::Seam(one, other) => {
                        format!("runs between the walls at {} and {}", cell(one), cell(other))
                    }
                    BadSegment::Border(wall) => {
                        format!("runs between the wall at {} and the edge of the grid", cell(wall))
                    }
                    BadSegment::Gap(one, other) => {
                        format!(
                            "squeezes between the corners of the walls at {} and {}",
                            cell(one),
                            cell(other)
                        )
                    }
                };
                format!("segment {number} from {} to {} {why}", spell(from), spell(to))
            }
        }
    }
}
