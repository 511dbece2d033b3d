//! How a solver reads a query and writes a path, where that is not as the protocol has it.

use serde::{Deserialize, Serialize};

use crate::grid::{Grid, Moves, Path, Point, Position, Query, Regions, Rules, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Habits {
    /// It takes a cell as row, then column.
    pub reads_row_first: bool,
    pub writes_row_first: bool,
    pub counts_from_one: bool,
    pub reverses: bool,
    pub omits_start: bool,
    pub omits_goal: bool,
    pub repeats_cells: bool,
    /// It gives only turning points.
    pub waypoints: bool,
    /// A path without cells means that there is none.
    pub empty_is_none: bool,
    /// So does a path that stops short of the goal.
    pub partial_is_none: bool,
    /// A run takes only paths, so it does not store these.
    #[serde(skip)]
    pub length: LengthHabits,
}

/// How a function that returns only a length counts it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LengthHabits {
    /// It counts cells and not steps.
    counts_the_start: bool,
    /// A straight step costs 10.
    is_in_tenths: bool,
    /// A large number that stands for no path.
    pub for_no_path: Option<f64>,
}

impl LengthHabits {
    pub const ALL: [Self; 3] = [
        Self { counts_the_start: false, is_in_tenths: false, for_no_path: None },
        Self { counts_the_start: true, is_in_tenths: false, for_no_path: None },
        Self { counts_the_start: false, is_in_tenths: true, for_no_path: None },
    ];
    /// No path on a grid that we give a function costs this much.
    const HUGE: f64 = 1e8;

    /// In straight steps, or `None` if it means that there is no path.
    pub fn read(self, length: f64, grid: &Grid, query: Query) -> Option<f64> {
        let is_none = !(0.0..Self::HUGE).contains(&length)
            || length == 0.0 && query.start != query.goal
            || Some(length) == self.for_no_path;
        let start = if self.counts_the_start { f64::from(grid.cell(query.start)) } else { 0.0 };
        let step = if self.is_in_tenths { 10.0 } else { 1.0 };
        (!is_none).then_some(length / step - start)
    }
}

fn transposed(point: Point) -> Point {
    Point::new(point.y, point.x)
}

impl Habits {
    /// What to send, so that the solver understands `query`.
    pub fn query(self, query: Query) -> Query {
        if self.reads_row_first { Query::new(transposed(query.start), transposed(query.goal)) } else { query }
    }

    /// What the solver meant by `path`.
    pub fn read(self, path: Option<Path>, grid: &Grid, rules: Rules, query: Query) -> Option<Path> {
        match Path::through(self.in_our_terms(path?.positions(), rules.moves, query)) {
            Path::Whole(cells) if !rules.moves.is_any_angle() => {
                self.completed_steps(cells, grid, rules, query).map(Path::Whole)
            }
            line => self.completed_line(line.positions(), grid, rules, query).map(Path::through),
        }
    }

    /// The same points with our axes and origin, each once, from the start to the goal.
    fn in_our_terms(self, mut points: Vec<Position>, moves: Moves, query: Query) -> Vec<Position> {
        for point in &mut points {
            *point = if self.writes_row_first { Position::new(point.y, point.x) } else { *point };
            *point = if self.counts_from_one { point.moved(-1.0, -1.0) } else { *point };
        }
        if self.reverses {
            points.reverse();
        }
        if self.repeats_cells {
            points.dedup();
        }
        if moves != Moves::AnyAngle && self.adds_a_half_for_centres(&points, query) {
            points.iter_mut().for_each(|point| *point = point.moved(-0.5, -0.5));
        }
        points
    }

    /// Whether `points` are counted from the corner of the grid. Only an end that is written can show that.
    fn adds_a_half_for_centres(self, points: &[Position], query: Query) -> bool {
        let is_centre =
            |point: Option<&Position>, end: Point| point == Some(&Position::from(end).moved(0.5, 0.5));
        let begins_at_centre = !self.omits_start && is_centre(points.first(), query.start);
        let ends_at_centre = !self.omits_goal && is_centre(points.last(), query.goal);
        begins_at_centre || ends_at_centre
    }

    /// With the ends that are left out. `None` if it means that there is no path.
    fn completed_line(
        self,
        mut line: Vec<Position>,
        grid: &Grid,
        rules: Rules,
        query: Query,
    ) -> Option<Vec<Position>> {
        let [start, goal] = [query.start, query.goal].map(Position::from);
        if line.is_empty() && start == goal {
            return Some(vec![start]);
        }
        // A last segment may have any length, so only the grid can tell a goal that is left out from one not reached.
        let implies_goal = self.omits_goal
            && grid.objection(query).is_none()
            && Regions::of(grid, rules.moves).are_joined(query.start, query.goal);
        if line.is_empty() && !(self.omits_start && implies_goal) {
            return None;
        }
        if self.omits_start && line.first() != Some(&start) {
            line.insert(0, start);
        }
        if implies_goal && line.last() != Some(&goal) {
            line.push(goal);
        }
        // An end that is only a little off is a wrong end, and no sign of a search that gave up.
        let stops_short = line[0] == start && line.iter().all(|point| point.distance(goal) > 0.5);
        Some(line).filter(|_| !(self.partial_is_none && stops_short))
    }

    /// With the cells that are left out. `None` if it means that there is no path.
    fn completed_steps(
        self,
        mut path: Vec<Point>,
        grid: &Grid,
        rules: Rules,
        query: Query,
    ) -> Option<Vec<Point>> {
        let Query { start, goal } = query;
        let touches_goal = |from: Point| from.chebyshev(goal) == 1 && rules.allows(grid, from, goal);
        let can_be_empty = match (self.omits_start, self.omits_goal) {
            (false, false) => false,
            (true, true) => start == goal || touches_goal(start),
            _ => start == goal,
        };
        if path.is_empty() && !can_be_empty {
            return Some(path).filter(|_| !self.empty_is_none);
        }
        if path.is_empty() || self.omits_start && path[0] != start {
            path.insert(0, start);
        }
        if self.omits_goal && path[path.len() - 1] != goal && touches_goal(path[path.len() - 1]) {
            path.push(goal);
        }
        if self.waypoints {
            path = fill_in_waypoints(&path, grid.size());
        }
        let stops_short = path[0] == start && !path.contains(&goal);
        Some(path).filter(|_| !(self.partial_is_none && stops_short))
    }

    /// The habits of the axes alone.
    pub fn axes(self) -> Self {
        Self {
            reads_row_first: self.reads_row_first,
            writes_row_first: self.writes_row_first,
            ..Self::default()
        }
    }

    /// A clause for each habit of the axes and the path.
    pub fn clauses(self) -> Vec<&'static str> {
        let all = [
            (self.reads_row_first && self.writes_row_first, "cells are (row, column)"),
            (self.reads_row_first && !self.writes_row_first, "the query is read as (row, column)"),
            (!self.reads_row_first && self.writes_row_first, "the path's cells are (row, column)"),
            (self.counts_from_one, "the path counts from 1"),
            (self.reverses, "the path runs from the goal to the start"),
            (self.omits_start, "the start is left out"),
            (self.omits_goal, "the goal is left out"),
            (self.repeats_cells, "a cell is listed twice in a row"),
            (self.waypoints, "only turning points are given"),
            (self.length.counts_the_start, "the length counts the start too"),
            (self.length.is_in_tenths, "a straight step counts as 10"),
        ];
        all.into_iter().filter_map(|(has, clause)| has.then_some(clause)).collect()
    }
}

/// Adds the cells between turning points that lie on one row, column or diagonal of the grid.
fn fill_in_waypoints(waypoints: &[Point], size: Size) -> Vec<Point> {
    let mut path: Vec<Point> = waypoints.first().copied().into_iter().collect();
    for &[from, to] in waypoints.array_windows() {
        let (dx, dy) = from.span(to);
        let is_line = (dx == 0 || dy == 0 || dx == dy) && size.contains(from) && size.contains(to);
        // A path with more cells than this is wrong anyway, and must not take all our memory.
        if is_line && path.len() < 4 * size.cells() + 1000 {
            path.extend(from.ray(from.toward(to), dx.max(dy).saturating_sub(1)));
        }
        path.push(to);
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::DiagonalCost;
    use crate::testing::{grid, positions};

    #[test]
    fn a_line_is_read_with_its_habits() {
        let rules = Rules::new(Moves::AnyAngleCentres, DiagonalCost::SQRT2);
        let query = Query::new(Point::new(0, 0), Point::new(3, 1));
        let read = |habits: Habits, rows, line| {
            habits.read(Some(Path::through(positions(line))), &grid(rows), rules, query)
        };
        let plain = Habits::default();
        for (habits, line) in [
            (plain, "0.5,0.5 1,1 3.5,1.5"),
            (Habits { writes_row_first: true, reverses: true, ..plain }, "1.5,3.5 1,1 0.5,0.5"),
            (Habits { omits_start: true, ..plain }, "0.5,0.5 3,1"),
            (Habits { omits_start: true, ..plain }, "1,1 3.5,1.5"),
            (Habits { omits_goal: true, repeats_cells: true, ..plain }, "0,0 0,0 0.5,0.5"),
        ] {
            let meant = Path::through(positions("0,0 0.5,0.5 3,1"));
            assert_eq!(read(habits, ".#../....", line), Some(meant), "{line}");
        }
        let gives_up = Habits { omits_goal: true, partial_is_none: true, ..plain };
        assert_eq!(read(gives_up, "..#./..#.", "0,0 1,1"), None);
    }
}
