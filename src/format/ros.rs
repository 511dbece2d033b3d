//! A robot's occupancy map: a YAML file that names a picture, read as ROS's map_server reads it.

use std::path::Path;

use serde::Deserialize;

use super::options::Unknown;
use super::source::{Source, beside};
use super::{Map, MapOptions, numbered_lines, pixels};
use crate::error::{Error, Result, bail};
use crate::grid::{FLOOR, Grid, Size, WALL, Window};
use crate::util::names::{excerpt, excerpt_of};
use crate::util::words::{counted, percent};

/// The greys that map_saver writes.
const OCCUPIED_GREY: u8 = 0;
const UNKNOWN_GREY: u8 = 205;
const FREE_GREY: u8 = 254;
/// The `free_thresh` and `occupied_thresh` that tell those apart.
const USUAL_THRESHOLDS: (f64, f64) = (0.196, 0.65);
const MOST_YAML_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
struct Yaml {
    image: String,
    resolution: f64,
    negate: Option<serde_json::Value>,
    free_thresh: f64,
    occupied_thresh: f64,
    mode: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Space {
    Free,
    Occupied,
    Unknown,
}

impl Space {
    fn of(occupancy: f64, (free, occupied): (f64, f64)) -> Self {
        match occupancy {
            _ if occupancy > occupied => Self::Occupied,
            _ if occupancy < free => Self::Free,
            _ => Self::Unknown,
        }
    }
}

pub(super) fn is_yaml(text: &str) -> bool {
    let has_key = |key: &str| {
        let keys = numbered_lines(text).filter_map(|line| line.1.split_once(':'));
        keys.take(200).any(|(name, _)| name.trim_matches([' ', '"', '\'']) == key)
    };
    text.len() <= MOST_YAML_BYTES && has_key("image") && (has_key("resolution") || has_key("free_thresh"))
}

pub(super) fn parse(text: &str, path: &Path, options: &MapOptions) -> Result<Map> {
    let yaml: Yaml = serde_saphyr::from_str(text).map_err(|error| {
        let cause = error.without_snippet().to_string();
        Error::new(format!(
            "{}; a ROS map has image, resolution, negate, occupied_thresh and free_thresh",
            excerpt_of(200, &cause)
        ))
    })?;
    let is_negated = match yaml.negate.as_ref().map_or("0".into(), ToString::to_string).trim_matches('"') {
        "0" | "false" => false,
        "1" | "true" => true,
        other => bail!("`negate` is `{}`; write 0 or 1", excerpt(other)),
    };
    let mode = yaml.mode.as_deref().unwrap_or("trinary").to_lowercase();
    if !["trinary", "scale", "raw"].contains(&mode.as_str()) {
        bail!("the mode `{}` is unknown; write trinary, scale or raw", excerpt(&mode));
    }
    if !(1e-9..1e9).contains(&yaml.resolution) || yaml.free_thresh.is_nan() || yaml.occupied_thresh.is_nan() {
        bail!("the resolution must be a number of metres above 0, and the thresholds numbers from 0 to 1");
    }
    // The path is often that on the robot, and the picture has since been copied with the YAML file.
    let name = yaml.image.rsplit(['/', '\\']).next().unwrap_or_default();
    let Some(image) = beside(path, &yaml.image).or_else(|| beside(path, name)) else {
        bail!("its picture `{}` was not found; put it beside this file", excerpt(&yaml.image));
    };
    let (size, picture) =
        pixels::decode(&Source::read(&image)?.bytes).map_err(|error| error.within(image.display()))?;
    let (is_raw, is_scaled) = (mode == "raw", mode == "scale");
    let averages_alpha = picture.color().has_alpha() && !is_raw && !is_scaled;
    let mut grey_is_free = 0;
    let space = |&[red, green, blue, alpha]: &[u8; 4]| {
        let sum = f64::from(red) + f64::from(green) + f64::from(blue);
        let grey = if averages_alpha { (sum + f64::from(alpha)) / 4.0 } else { sum / 3.0 };
        let occupancy = if is_negated { grey } else { 255.0 - grey } / 255.0;
        match Space::of(occupancy, (yaml.free_thresh, yaml.occupied_thresh)) {
            _ if is_raw && grey < 0.5 => Space::Free,
            _ if is_raw => {
                if grey < 100.5 {
                    Space::Occupied
                } else {
                    Space::Unknown
                }
            }
            _ if is_scaled && alpha < 255 => Space::Unknown,
            // Partly occupied, which is not free.
            Space::Unknown if is_scaled => Space::Occupied,
            Space::Free
                if [red, green, blue] == [UNKNOWN_GREY; 3] && options.unknown == Some(Unknown::Wall) =>
            {
                Space::Unknown
            }
            space => {
                grey_is_free += usize::from(space == Space::Free && [red, green, blue] == [UNKNOWN_GREY; 3]);
                space
            }
        }
    };
    let spaces: Vec<Space> = picture.into_rgba8().as_chunks().0.iter().map(space).collect();
    let mut map = to_map(size, &spaces, &format!("a ROS map of {} m a cell", yaml.resolution), options);
    if grey_is_free > 0 && options.unknown.is_none() {
        map.warnings.push(format!(
            "the grey 205 ({}) usually means unknown, but free_thresh {} makes it free, as it does in map_server; to keep out of it, pass --unknown wall",
            counted(grey_is_free, "cell"),
            yaml.free_thresh
        ));
    }
    Ok(Map { metres_per_cell: Some(yaml.resolution), parts: vec![image], ..map })
}

/// A picture without its YAML file, if it is in map_saver's greys. A few may have been painted over.
pub(super) fn from_greys(size: Size, greys: &[u8], options: &MapOptions) -> Option<Map> {
    let count = |wanted: u8| greys.iter().filter(|&&grey| grey == wanted).count();
    let [occupied, unknown, free, white] = [OCCUPIED_GREY, UNKNOWN_GREY, FREE_GREY, u8::MAX].map(count);
    let others = greys.len() - occupied - unknown - free - white;
    let is_ros = unknown > 0 && (free > 0 || white > 0 && others == 0) && others <= unknown.min(free) / 4;
    is_ros.then(|| {
        let spaces = greys.iter().map(|&grey| Space::of(f64::from(255 - grey) / 255.0, USUAL_THRESHOLDS));
        to_map(size, &Vec::from_iter(spaces), "a ROS map, by its three greys", options)
    })
}

fn to_map(size: Size, spaces: &[Space], format: &str, options: &MapOptions) -> Map {
    let is_open = options.unknown == Some(Unknown::Floor);
    let cell = |&space| if space == Space::Free || space == Space::Unknown && is_open { FLOOR } else { WALL };
    let known = || size.points().zip(spaces).filter(|cell| *cell.1 != Space::Unknown).map(|cell| cell.0);
    let unknown = percent(1.0 - known().count() as f64 / spaces.len() as f64);
    let meaning = if is_open { "floor" } else { "not floor (see --unknown)" };
    Map {
        reading: format!("{format}, where the {unknown} that is unknown is {meaning}"),
        known: Window::around(known()).filter(|_| !is_open),
        ..Grid::from_cells(size, spaces.iter().map(cell).collect()).into()
    }
}
