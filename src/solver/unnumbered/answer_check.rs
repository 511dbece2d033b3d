//! Checks that a path is legal, or that "there is no path" is true. It does not search, since that would disturb the
//! timing.

use crate::grid::{Grid, Path, Query, Regions, Rules};
use crate::judge::Walk;

/// For one grid.
#[derive(Default)]
pub(super) struct AnswerCheck {
    /// Found when a solver first says that there is no path.
    regions: Option<Regions>,
}

impl AnswerCheck {
    /// `path` is `None` for "there is no path".
    pub fn accepts(&mut self, grid: &Grid, rules: Rules, query: Query, path: Option<&Path>) -> bool {
        if let Some(walk) = path.and_then(|path| Walk::along(path, grid, rules, query)) {
            return walk.is_legal();
        }
        let regions = self.regions.get_or_insert_with(|| Regions::of(grid, rules.moves));
        !regions.are_joined(query.start, query.goal)
    }
}
