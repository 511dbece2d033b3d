//! Choosing the format of a map file: by its content to read it, and by its name to write it.

use std::path::Path;

use image::ImageFormat;

use super::{Map, MapOptions, MovingAiMap, Source, extension, json, movingai, picture, text};
use crate::error::{Result, bail};
use crate::grid::{Grid, WALL};

/// The files of a folder that are taken as maps. What a file holds decides how it is read.
pub(crate) const MAP_EXTENSIONS: [&str; 7] = ["map", "txt", "csv", "tsv", "json", "png", "pgm"];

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
