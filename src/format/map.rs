//! A map from a file, whatever its format.

use super::{MovingAiMap, Source, TextGrid};
use crate::error::Result;
use crate::grid::{Grid, Point, Query, Size};

pub(crate) struct Map {
    pub ground: Grid,
    /// The water of a Moving AI map, as floor. A query that starts on water stays on it.
    pub water: Option<Grid>,
    pub start: Option<Point>,
    pub goal: Option<Point>,
}

impl Map {
    pub fn parse(source: &Source) -> Result<Self> {
        let text = source.text();
        if MovingAiMap::has_header(&text) {
            return MovingAiMap::parse(&text).map(Self::from);
        }
        let TextGrid { grid, start, goal } = TextGrid::parse(&text)?;
        Ok(Self { start, goal, ..grid.into() })
    }

    pub fn size(&self) -> Size {
        self.ground.size()
    }

    pub fn is_water(&self, point: Point) -> bool {
        self.water.as_ref().is_some_and(|water| water.is_open(point))
    }

    /// The grid on which `query` moves.
    pub fn layer(&self, query: Query) -> &Grid {
        self.water.as_ref().filter(|water| water.is_open(query.start)).unwrap_or(&self.ground)
    }

    /// Why `query` makes no sense here, if it does not.
    pub fn objection(&self, query: Query) -> Option<String> {
        let is_shore = |wet, dry| self.is_water(wet) && self.ground.is_open(dry);
        match is_shore(query.start, query.goal) || is_shore(query.goal, query.start) {
            true => Some("one end is on water and the other on ground".into()),
            false => self.layer(query).objection(query),
        }
    }
}

impl From<Grid> for Map {
    fn from(ground: Grid) -> Self {
        Self { ground, water: None, start: None, goal: None }
    }
}
