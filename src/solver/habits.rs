//! How a solver reads a query and writes a path, where that is not as the protocol has it.

use serde::{Deserialize, Serialize};

use crate::grid::{Grid, Point, Query, Rules, Size};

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
    pub fn read(
        self,
        path: Option<Vec<Point>>,
        grid: &Grid,
        rules: Rules,
        query: Query,
    ) -> Option<Vec<Point>> {
        let (mut path, Query { start, goal }) = (path?, query);
        for point in &mut path {
            *point = if self.writes_row_first { transposed(*point) } else { *point };
            *point = if self.counts_from_one { point.step((-1, -1)) } else { *point };
        }
        if self.reverses {
            path.reverse();
        }
        if self.repeats_cells {
            path.dedup();
        }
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
