//! A map from a file, whatever its format.

use serde::{Deserialize, Serialize};

use crate::grid::{Grid, Point, Query, Size};
use crate::util::words::percent;

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct MapOptions {
    /// `0` or `1`, `dark` or `light`, or more marks for wall.
    pub wall: Option<String>,
    pub threshold: Option<u8>,
}

impl MapOptions {
    pub(super) fn names_as_wall(&self, mark: char) -> bool {
        self.wall.as_deref().is_some_and(|wall| !["dark", "light"].contains(&wall) && wall.contains(mark))
    }
}

pub(crate) struct Map {
    pub ground: Grid,
    /// The water of a Moving AI map, as floor. A query that starts on water stays on it.
    pub water: Option<Grid>,
    pub start: Option<Point>,
    pub goal: Option<Point>,
    /// How the file was understood.
    pub reading: String,
}

impl Map {
    pub fn description(&self) -> String {
        let terrain = if self.ground.has_terrain() { ", terrain" } else { "" };
        let ends = [("start", self.start), ("goal", self.goal)]
            .map(|(name, end)| end.map(|end| format!(", {name} {end}")).unwrap_or_default());
        format!(
            "{}, {} walls{terrain}{}; read as {}",
            self.size(),
            percent(self.ground.wall_share()),
            ends.concat(),
            self.reading
        )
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
        Self { ground, water: None, start: None, goal: None, reading: String::new() }
    }
}
