//! Checks that a path is legal, or that "there is no path" is true. It does not search, since that would disturb the
//! timing.

use crate::grid::{Grid, Path, Point, Query, Regions, Rules};
use crate::judge::Walk;

/// For one grid.
#[derive(Default)]
pub(super) struct AnswerCheck {
    /// Found when a solver first says that there is no path.
    regions: Option<Regions>,
}

impl AnswerCheck {
    /// `path` is `None` for "there is no path".
    pub fn accepts(&mut self, grid: &Grid, rules: Rules, query: Query, path: Option<&[Point]>) -> bool {
        if let Some(path) = path {
            return Walk::along(&Path::Whole(path.into()), grid, rules, query)
                .is_some_and(|walk| walk.is_legal());
        }
        let regions = self.regions.get_or_insert_with(|| Regions::of(grid, rules.moves));
        !regions.are_joined(query.start, query.goal)
    }
}
