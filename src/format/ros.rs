//! A robot's occupancy map: a YAML file that names a picture, read as Nav2's map_server reads it since Jazzy.

use std::path::Path;

use super::options::Unknown;
use super::source::{Source, beside};
use super::yaml::Yaml;
use super::{Map, MapOptions, numbered_lines, pixels};
use crate::error::{Result, bail};
use crate::grid::{FLOOR, Grid, Size, WALL, Window};
use crate::util::names::excerpt;
use crate::util::words::{counted, percent};

/// The greys that map_saver writes.
const OCCUPIED_GREY: u8 = 0;
const UNKNOWN_GREY: u8 = 205;
const FREE_GREY: u8 = 254;
/// A map's YAML is known by its first keys, and is small.
const MOST_KEYS: usize = 200;
const MOST_YAML_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Space {
    Free,
    Occupied,
    Unknown,
}

/// What a YAML file says about the greys of its picture.
struct Rules {
    mode: String,
    is_negated: bool,
    free_thresh: f32,
    occupied_thresh: f32,
}

impl Rules {
    fn read(yaml: &Yaml) -> Result<Self> {
        let is_negated = match yaml.text("negate")?.unwrap_or("0").to_lowercase().as_str() {
            "0" | "false" | "no" | "off" => false,
            "1" | "true" | "yes" | "on" => true,
            other => bail!("`negate` is `{}`; write 0 or 1", excerpt(other)),
        };
        let mode = yaml.text("mode")?.unwrap_or("trinary").to_lowercase();
        if !["trinary", "scale", "raw"].contains(&mode.as_str()) {
            bail!("the mode `{}` is unknown; write trinary, scale or raw", excerpt(&mode));
        }
        let free_thresh = yaml.number("free_thresh")? as f32;
        Ok(Self { mode, is_negated, free_thresh, occupied_thresh: yaml.number("occupied_thresh")? as f32 })
    }

    /// In single precision, as Nav2 does, so that a grey on a threshold falls on the same side.
    fn space(&self, grey: u8, alpha: u8) -> Space {
        if self.mode == "raw" {
            return match grey {
                0 => Space::Free,
                1..=100 => Space::Occupied,
                _ => Space::Unknown,
            };
        }
        let brightness = f32::from(grey) / 255.0;
        let occupancy = if self.is_negated { brightness } else { 1.0 - brightness };
        if alpha < u8::MAX {
            Space::Unknown
        } else if occupancy <= self.free_thresh {
            Space::Free
        } else if occupancy >= self.occupied_thresh || self.mode == "scale" {
            Space::Occupied
        } else {
            Space::Unknown
        }
    }
}

pub(crate) fn is_yaml(text: &str) -> bool {
    let has_key = |key: &str| {
        let entries = numbered_lines(text).filter_map(|(_, line)| line.split_once(':'));
        entries.take(MOST_KEYS).any(|(name, _)| name.trim_matches([' ', '"', '\'']) == key)
    };
    text.len() <= MOST_YAML_BYTES && has_key("image") && (has_key("resolution") || has_key("free_thresh"))
}

pub(crate) fn parse(text: &str, path: &Path, options: &MapOptions) -> Result<Map> {
    let yaml = Yaml::parse(text);
    let rules = Rules::read(&yaml)?;
    let resolution = yaml.number("resolution")?;
    if !(1e-9..1e9).contains(&resolution) {
        bail!("the resolution must be a number of metres above 0");
    }
    // The path is often that on the robot, and the picture has since been copied with the YAML file.
    let full_name = yaml.text("image")?.unwrap_or_default();
    let name = full_name.rsplit(['/', '\\']).next().unwrap_or_default();
    let Some(image) = beside(path, full_name).or_else(|| beside(path, name)) else {
        bail!("its picture `{}` was not found; put it beside this file", excerpt(full_name));
    };
    let (size, picture) =
        pixels::decode(&Source::read(&image)?.bytes).map_err(|error| error.within(image.display()))?;
    let (mut spaces, mut free_greys) = (Vec::new(), 0);
    for &[red, green, blue, alpha] in picture.into_rgba8().as_chunks().0 {
        // The luma of Rec. 601, which is how Nav2 makes a colour grey.
        let grey = 0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue);
        let space = rules.space(grey.round() as u8, alpha);
        let is_free_grey = space == Space::Free && [red, green, blue] == [UNKNOWN_GREY; 3];
        free_greys += usize::from(is_free_grey);
        spaces.push(if is_free_grey && options.unknown == Some(Unknown::Wall) {
            Space::Unknown
        } else {
            space
        });
    }
    let mut map = to_map(size, &spaces, &format!("a ROS map of {resolution} m a cell"), options);
    if free_greys > 0 && options.unknown.is_none() {
        map.warnings.push(format!(
            "the grey 205 ({}) usually means unknown, but free_thresh {} makes it free, as it does in map_server; to keep out of it, pass --unknown wall",
            counted(free_greys, "cell"),
            rules.free_thresh
        ));
    }
    let origin = yaml.numbers("origin").and_then(|numbers| numbers.try_into().ok());
    Ok(Map { metres_per_cell: Some(resolution), origin, parts: vec![image], ..map })
}

/// A picture without its YAML file, if it is in map_saver's greys. A few may have been painted over.
pub(crate) fn from_greys(size: Size, greys: &[u8], options: &MapOptions) -> Option<Map> {
    let count = |wanted: u8| greys.iter().filter(|&&grey| grey == wanted).count();
    let [occupied, unknown, free, white] = [OCCUPIED_GREY, UNKNOWN_GREY, FREE_GREY, u8::MAX].map(count);
    let others = greys.len() - occupied - unknown - free - white;
    let are_others_few = others <= unknown.min(free) / 4;
    if unknown == 0 || free + white == 0 || !are_others_few {
        return None;
    }
    let usual =
        Rules { mode: "trinary".into(), is_negated: false, free_thresh: 0.196, occupied_thresh: 0.65 };
    let spaces: Vec<Space> = greys.iter().map(|&grey| usual.space(grey, u8::MAX)).collect();
    Some(to_map(size, &spaces, "a ROS map, by its three greys", options))
}

fn to_map(size: Size, spaces: &[Space], format: &str, options: &MapOptions) -> Map {
    let is_open = options.unknown == Some(Unknown::Floor);
    let cell = |space: &Space| match space {
        Space::Free => FLOOR,
        Space::Unknown if is_open => FLOOR,
        _ => WALL,
    };
    let known = || size.points().filter(|&point| spaces[size.index(point)] != Space::Unknown);
    let unknown = percent(1.0 - known().count() as f64 / spaces.len() as f64);
    let meaning = if is_open { "floor" } else { "not floor (see --unknown)" };
    Map {
        reading: format!("{format}, where the {unknown} that is unknown is {meaning}"),
        known: Window::around(known()).filter(|_| !is_open),
        ..Grid::from_cells(size, spaces.iter().map(cell).collect()).into()
    }
}
