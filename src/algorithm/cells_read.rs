//! The cells of the grid that a built-in search looks at, to set beside those that a user's function reads.
//!
//! Our searches read a table of legal moves, and not the grid. So the count is of the cells that the same search would
//! read without that table: each cell that it expands, and all the neighbours that the rules make it test.

use std::sync::Arc;

use super::Algorithm;
use crate::grid::{Grid, Moves, Point, Query, Rules, STEPS, Size};
use crate::search::{Board, Observer, Workspaces};

/// For one grid.
pub(crate) struct ReadCounter {
    board: Arc<Board>,
    size: Size,
    workspaces: Workspaces,
}

impl ReadCounter {
    pub fn on(grid: &Grid, rules: Rules) -> Self {
        Self {
            board: Arc::new(Board::new(grid, rules)),
            size: grid.size(),
            workspaces: Workspaces::default(),
        }
    }

    /// Searches again, and counts the different cells, walls included. Both ends must be floor.
    pub fn count(&mut self, algorithm: Algorithm, query: Query) -> Option<u64> {
        if !is_comparable(algorithm) {
            return None;
        }
        let mut expanded = Expanded(Vec::new());
        algorithm.prepare(&self.board, &|_| ()).ok()?.trace(&mut self.workspaces, query, &mut expanded);

        let steps = if self.board.rules.moves == Moves::Four { &STEPS[..4] } else { &STEPS };
        let looks_around_goal = matches!(algorithm, Algorithm::BfsNotes | Algorithm::AstarBidirectional);
        let mut is_read = vec![false; self.size.cells()];
        for cell in expanded.0 {
            is_read[self.size.index(cell)] = true;
            if cell == query.goal && !looks_around_goal {
                continue;
            }
            for neighbour in steps.iter().map(|&step| cell.step(step)) {
                if self.size.contains(neighbour) {
                    is_read[self.size.index(neighbour)] = true;
                }
            }
        }
        Some(is_read.into_iter().filter(|&is_read| is_read).count() as u64)
    }
}

/// An index is made from the whole grid, and `dfs` and `right-hand` look no further than the first open neighbour. A
/// test of sight reads cells far from the one that is expanded.
fn is_comparable(algorithm: Algorithm) -> bool {
    !algorithm.precomputes()
        && !algorithm.is_any_angle()
        && !matches!(algorithm, Algorithm::Dfs | Algorithm::RightHand)
}

struct Expanded(Vec<Point>);

impl Observer for Expanded {
    fn expand(&mut self, point: Point) {
        self.0.push(point);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::DiagonalCost;

    fn count(algorithm: Algorithm, moves: Moves, goal_x: i32) -> Option<u64> {
        let grid: Grid = "######\n....#.\n######".parse().unwrap();
        let query = Query::new(Point::new(0, 1), Point::new(goal_x, 1));
        ReadCounter::on(&grid, Rules::new(moves, DiagonalCost::SQRT2)).count(algorithm, query)
    }

    #[test]
    fn the_neighbours_that_the_rules_name_are_read_but_not_those_of_the_goal() {
        // Two cells with the walls above and below them, and the goal.
        assert_eq!(count(Algorithm::Astar, Moves::Four, 2), Some(7));
        assert_eq!(count(Algorithm::Astar, Moves::Eight, 2), Some(9));
    }

    #[test]
    fn a_search_that_goes_on_reads_all_around_its_last_cell() {
        assert_eq!(count(Algorithm::Dijkstra, Moves::Four, 5), Some(13));
        assert_eq!(count(Algorithm::BfsNotes, Moves::Four, 2), Some(13));
        assert_eq!(count(Algorithm::BfsNotes, Moves::Four, 3), Some(13));
    }

    #[test]
    fn a_search_with_an_index_has_no_count() {
        assert_eq!(count(Algorithm::Jps, Moves::Eight, 2), None);
    }
}
