//! A map from a file, whatever its format.

use std::path::{Path, PathBuf};

use super::options::Radius;
use crate::error::{Result, bail};
use crate::grid::{Grid, Point, Query, Size, Window};
use crate::util::names::excerpt;
use crate::util::words::{percent, trimmed};

#[derive(PartialEq)]
pub(crate) struct Map {
    pub ground: Grid,
    /// The water of a Moving AI map, as floor. A query that starts on water stays on it.
    pub water: Option<Grid>,
    pub start: Option<Point>,
    pub goal: Option<Point>,
    /// How the file was understood.
    pub reading: String,
    /// Where that may be wrong.
    pub warnings: Vec<String>,
    /// The flags of a reading that fits better, but was not used without asking.
    pub better_flags: Vec<String>,
    /// The objects of a level whose names suggest that they are the ends.
    pub likely_start: Option<String>,
    pub likely_goal: Option<String>,
    pub is_moving_ai: bool,
    /// Its name, in a file of several.
    pub level: Option<String>,
    pub metres_per_cell: Option<f64>,
    /// Of a ROS map: the x and y of its bottom left corner in metres, and its yaw in radians.
    pub origin: Option<[f64; 3]>,
    /// All that a robot has seen. There is no floor outside it.
    pub known: Option<Window>,
    /// The other files that it was read from.
    pub parts: Vec<PathBuf>,
    /// The pictures of its tiles, which are not read and are no maps.
    pub art: Vec<PathBuf>,
}

impl Map {
    /// The name of its `file`, followed by that of its level.
    pub fn name(&self, file: &str) -> String {
        self.level.as_ref().map_or(file.into(), |level| format!("{file}/{}", excerpt(level)))
    }

    /// How the file at `path` was read, and then each warning.
    pub fn report(&self, path: &Path) -> Vec<String> {
        let name = self.name(&path.display().to_string());
        let warnings = self.warnings.iter().map(|warning| format!("warning: {name}: {warning}."));
        [format!("{name}: {}", self.description())].into_iter().chain(warnings).collect()
    }

    fn description(&self) -> String {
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

    pub(crate) fn inflate(&mut self, radius: Radius) -> Result<()> {
        let cells = match (radius, self.metres_per_cell) {
            (Radius::Cells(cells), _) => cells,
            (Radius::Metres(metres), Some(side)) => (metres / side).min(1e6),
            (Radius::Metres(_), None) => {
                bail!(
                    "the size of a cell is not known; give --radius in cells, or name the YAML file of a ROS map"
                )
            }
        };
        self.water.iter_mut().chain([&mut self.ground]).for_each(|grid| grid.inflate(cells));
        self.reading += &format!(
            "; the walls are grown by {} cell{}",
            trimmed(cells, 3),
            if cells == 1.0 { "" } else { "s" }
        );
        if cells > 0.0 && cells < 0.999 {
            self.warnings.push(format!("--radius {radius} is less than a cell, so it changes nothing"));
        }
        Ok(())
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
        if is_shore(query.start, query.goal) || is_shore(query.goal, query.start) {
            return Some("one end is on water and the other on ground".into());
        }
        self.layer(query).objection(query)
    }
}

impl From<Grid> for Map {
    fn from(ground: Grid) -> Self {
        Self {
            ground,
            water: None,
            start: None,
            goal: None,
            reading: String::new(),
            warnings: Vec::new(),
            better_flags: Vec::new(),
            likely_start: None,
            likely_goal: None,
            is_moving_ai: false,
            level: None,
            metres_per_cell: None,
            origin: None,
            known: None,
            parts: Vec::new(),
            art: Vec::new(),
        }
    }
}
