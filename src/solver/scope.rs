//! The grids and queries that a function can be given at all.

use serde::{Deserialize, Serialize};

use crate::grid::{Grid, Point, Query, Size};

/// The default is every grid of walls and floor, with any two ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scope {
    /// It has one size for both sides.
    pub square_only: bool,
    /// It searches from the top left corner to the bottom right.
    pub corners_only: bool,
    /// It takes the cost of each cell, and so terrain.
    pub costs: bool,
    /// It knows only costs. A wall is given to it as an infinite one, which it pays where there is no other way.
    pub no_walls: bool,
    /// It returns the length of a path, and not its cells.
    pub length_only: bool,
    /// Glue stands before it. A copy of the grid, or what becomes of an end on a wall, may then be the glue's doing.
    pub is_glued: bool,
    /// It is judged only on grids of up to this many rows and columns.
    pub largest_side: Option<u32>,
}

impl Scope {
    pub const CUT_OFF: &str = "it has no walls, so a goal cannot be cut off";
    pub const TOO_LARGE: &str = "the file is written for smaller grids";

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// A clause for each way in which it is not the default.
    pub fn clauses(self) -> impl Iterator<Item = &'static str> {
        let all = [
            (self.costs, "each cell holds the cost of entering it"),
            (self.no_walls, "it knows no walls, so a goal that is cut off is left out"),
            (self.square_only, "it takes only square grids"),
            (self.corners_only, "it searches only from the top left corner to the bottom right"),
            (self.length_only, "only the length of its path is judged"),
        ];
        all.into_iter().filter_map(|(has, clause)| has.then_some(clause))
    }

    /// Whether most of the tests for a cause are out of reach, since they choose both ends and read the path.
    pub fn is_narrow(self) -> bool {
        self.corners_only || self.length_only
    }

    /// Walls would move the last corner, so a search between corners is not padded.
    pub fn needs_padding(self) -> bool {
        self.square_only && !self.corners_only
    }
}

/// From the top left corner to the bottom right.
pub(crate) fn across(size: Size) -> Query {
    Query::new(Point::new(0, 0), Point::new(size.width as i32 - 1, size.height as i32 - 1))
}

/// With walls below it or to its right.
pub(crate) fn padded_to_square(grid: &Grid) -> Grid {
    Grid::from_fn(Size::square(grid.width().max(grid.height())), |point| grid.cell(point))
}
