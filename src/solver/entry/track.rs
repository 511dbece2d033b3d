//! The competition's tracks, and what the points of a path mean in each.

use crate::grid::{Grid, Moves, Path, Position, Query, Rules};
use crate::judge::Walk;
use crate::solver::Habits;

/// Printing six decimals moves a point, and the line between its neighbours, by less than this together.
const PRINTING_ERROR: f64 = 2e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Track {
    Classic,
    AnyAngle,
}

/// An answer as `-check` prints it.
pub(super) struct PrintedPath {
    /// That of the kit which prints in this way.
    pub track: Track,
    pub points: Vec<Position>,
    /// By the kit's own validator, which is no judge: it passes some lines through walls.
    pub is_called_valid: bool,
}

impl Track {
    /// `None` if no track has these rules.
    pub fn of(rules: Rules) -> Option<Self> {
        if rules == Rules::MOVING_AI {
            return Some(Self::Classic);
        }
        (rules.moves == Moves::AnyAngle).then_some(Self::AnyAngle)
    }

    /// A whole coordinate, as this track's kit prints it.
    pub(super) fn spell(self, coordinate: i32) -> String {
        match self {
            Self::Classic => coordinate.to_string(),
            Self::AnyAngle => format!("{coordinate}.000000"),
        }
    }
}

impl PrintedPath {
    /// `None` if it says that there is no path.
    pub fn walk(self, grid: &Grid, rules: Rules, query: Query) -> Option<Walk> {
        // The kits of 2023 took the start alone for "no path", and some entries rely on that. Later kits refuse it.
        let is_start_alone = self.is_called_valid && self.points == [query.start.into()];
        if self.points.is_empty() || is_start_alone {
            return walk_without_points(grid, rules, query);
        }
        let walk = |path: &Path| Walk::along(path, grid, rules, query);
        match (Path::through(self.points), rules.moves.is_any_angle()) {
            (Path::Whole(waypoints), false) => {
                let habits = Habits { waypoints: true, repeats_cells: true, ..Habits::default() };
                walk(&habits.read(Some(Path::Whole(waypoints)), grid, rules, query)?)
            }
            (Path::Fractional(line), true) => {
                let straight = straightened(&line);
                let as_printed = walk(&Path::Fractional(line))?;
                if as_printed.is_legal() {
                    return Some(as_printed);
                }
                walk(&straight).filter(Walk::is_legal).or(Some(as_printed))
            }
            (path, _) => walk(&path),
        }
    }
}

/// An empty path stays at a start that is the goal, and otherwise says that there is no path.
pub(super) fn walk_without_points(grid: &Grid, rules: Rules, query: Query) -> Option<Walk> {
    if query.start != query.goal {
        return None;
    }
    Walk::along(&Path::Whole(vec![query.start]), grid, rules, query)
}

/// `line` without the points that lie along a straight stretch and are not whole. Rounding such a point for printing can
/// bend a line that touches a wall's corner into the wall.
fn straightened(line: &[Position]) -> Path {
    let mut kept = vec![line[0]];
    for &[point, next] in line[1..].array_windows() {
        let is_whole = point == point.rounded().into();
        if is_whole || !lies_between(point, kept[kept.len() - 1], next) {
            kept.push(point);
        }
    }
    kept.extend(line[1..].last());
    Path::through(kept)
}

fn lies_between(point: Position, from: Position, to: Position) -> bool {
    let length = from.distance(to);
    let cross = (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
    cross.abs() <= PRINTING_ERROR * length && from.distance(point).max(point.distance(to)) < length
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{DiagonalCost, Point};
    use crate::testing::{grid, positions};

    const ANY_ANGLE: Rules = Rules::new(Moves::AnyAngle, DiagonalCost::SQRT2);

    /// Whether a path from 0,0 is legal, or `None` if it says that there is none.
    fn is_legal(rules: Rules, goal: (i32, i32), points: &str, is_called_valid: bool) -> Option<bool> {
        let query = Query::new(Point::new(0, 0), Point::new(goal.0, goal.1));
        let path = PrintedPath { track: Track::Classic, points: positions(points), is_called_valid };
        Some(path.walk(&grid("...#.../......./......."), rules, query)?.is_legal())
    }

    #[test]
    fn classic_points_are_waypoints_that_may_repeat() {
        let is_legal = |points| is_legal(Rules::MOVING_AI, (6, 2), points, true);
        assert_eq!(is_legal("0,0 2,2 2,2 6,2"), Some(true));
        for wrong in
            ["0,0 6,2", "0,0 6,0 6,2", "0,0 0.5,0.5 2,2 6,2", "0,0 2147483647,0 6,2", "0,0 NaN,inf 6,2"]
        {
            assert_eq!(is_legal(wrong), Some(false), "{wrong}");
        }
    }

    #[test]
    fn no_points_or_a_start_that_the_kit_accepts_mean_no_path_or_no_move() {
        for rules in [Rules::MOVING_AI, ANY_ANGLE] {
            for points in ["", "0,0"] {
                assert_eq!(is_legal(rules, (6, 2), points, true), None);
                assert_eq!(is_legal(rules, (0, 0), points, true), Some(true));
            }
            assert_eq!(is_legal(rules, (6, 2), "0,0", false), Some(false));
        }
    }

    #[test]
    fn rounding_for_print_does_not_push_a_line_into_a_wall() {
        let is_legal = |points| is_legal(ANY_ANGLE, (6, 2), points, true);
        assert_eq!(is_legal("0,0 1,0.333333 6,2"), Some(true));
        for wrong in ["0,0 1,0.3333 6,2", "0,0 NaN,inf 6,2", "0.5,0.5"] {
            assert_eq!(is_legal(wrong), Some(false), "{wrong}");
        }
    }
}
