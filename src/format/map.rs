//! A map from a file, whatever its format.

use std::path::Path;

use image::ImageFormat;
use serde::{Deserialize, Serialize};

use super::{MovingAiMap, Source, extension, json, movingai, picture, text};
use crate::error::{Result, bail};
use crate::grid::{Grid, Point, Query, Size, WALL};
use crate::util::words::percent;

/// The files of a folder that are taken as maps. What a file holds decides how it is read.
pub(crate) const MAP_EXTENSIONS: [&str; 7] = ["map", "txt", "csv", "tsv", "json", "png", "pgm"];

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
    pub fn parse(source: &Source, options: &MapOptions) -> Result<Self> {
        if let Some(format) = picture::format_of(&source.bytes) {
            return picture::parse(&source.bytes, format, options);
        }
        let text = &*source.text();
        if text.contains('\0') {
            bail!("the file is neither text nor a PNG or PGM picture; save it as CSV or PNG");
        }
        match json::start(text, options) {
            Some(start) => json::parse(text, start, options),
            None if MovingAiMap::has_header(text) => MovingAiMap::parse(text).map(Self::from),
            None => text::parse(text, options),
        }
    }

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

/// In the format that the name's extension stands for, and otherwise as text.
pub(crate) fn write_map(grid: &Grid, path: &Path) -> Result<Vec<u8>> {
    let binary_row = |row: &[u8]| {
        row.iter().map(|&cell| if cell == WALL { "1" } else { "0" }).collect::<Vec<_>>().join(",") + "\n"
    };
    Ok(match extension(path).as_str() {
        flat @ ("map" | "png" | "pgm" | "csv") if grid.has_terrain() => {
            bail!("a .{flat} file cannot hold terrain; write a .txt file instead")
        }
        "map" => movingai::write(grid).into(),
        "png" => picture::write(grid, ImageFormat::Png)?,
        "pgm" => picture::write(grid, ImageFormat::Pnm)?,
        "csv" => grid.rows().map(binary_row).collect::<String>().into(),
        "json" => format!("{:#}\n", serde_json::Value::from_iter(grid.to_string().lines())).into(),
        other @ ("svg" | "gif" | "jpg" | "jpeg" | "bmp") => {
            bail!("a map cannot be written as .{other}; end the name in .png")
        }
        _ => grid.to_string().into(),
    })
}
