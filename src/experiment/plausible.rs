//! Whether an answer can be meant for a query. It takes no search, since the judge must wait for the timing.

use std::cell::OnceCell;

use crate::grid::{Grid, Point, Query, Rules};
use crate::judge::walk;
use crate::maze::Regions;

pub(super) struct Plausible {
    pub grid: Grid,
    rules: Rules,
    /// Each cell's region, found at the first `none`.
    regions: OnceCell<Vec<u32>>,
}

impl Plausible {
    pub fn on(grid: &Grid, rules: Rules) -> Self {
        Self { grid: grid.clone(), rules, regions: OnceCell::new() }
    }

    /// A legal path, or none where there is none.
    pub fn accepts(&self, query: Query, path: Option<&[Point]>) -> bool {
        match path {
            Some(path) => walk(&self.grid, self.rules, query, path).is_ok(),
            None => self.region(query.start) != self.region(query.goal),
        }
    }

    fn region(&self, point: Point) -> u32 {
        let regions = self.regions.get_or_init(|| {
            let Regions { cells, spans } = Regions::of(&self.grid, self.rules.moves);
            let mut regions = vec![0; self.grid.size().cells()];
            for (region, span) in (1..).zip(spans) {
                span.for_each(|place| regions[cells[place as usize] as usize] = region);
            }
            regions
        });
        regions[point.y as usize * self.grid.width() as usize + point.x as usize]
    }
}
