//! The flags that say how a map is read.

use clap::value_parser;

use super::output::remark;
use crate::error::{Error, Result};
use crate::format::{Lines, MapOptions, MarkCost, Radius, Separator, Unknown};
use crate::util::launch;
use crate::util::names::excerpt_of;
use crate::util::shell::quoted;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading maps")]
pub(super) struct MapFlags {
    /// What is wall: marks such as '+-|', numbers such as 3,7,10-12, a tile's name, or dark or light in a picture [default: #, 1, dark]
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, value_parser = wall)]
    wall: Vec<String>,
    /// What is plain floor [default: ., a space, 0]
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, value_parser = marks)]
    floor: Vec<String>,
    /// The mark, object or colour of the start [default: S, A, green]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, value_parser = marks)]
    start: Option<String>,
    /// The mark, object or colour of the goal [default: G, E, F, B, red]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, value_parser = marks)]
    goal: Option<String>,
    /// The cost of a step onto a mark, such as '~=5' or road=0.5; may be repeated
    #[arg(long, value_name = "MARK=COST", allow_hyphen_values = true)]
    cost: Vec<MarkCost>,
    /// Read each number as its cell's cost, and 0 as a wall
    #[arg(long)]
    weights: bool,
    /// The lines of a text file that hold the grid, counted from 1
    #[arg(long, value_name = "FIRST-LAST")]
    lines: Option<Lines>,
    /// What stands between the cells of a row: a character, space, tab or none [default: guessed from the rows]
    #[arg(long, value_name = "CHARACTER", allow_hyphen_values = true)]
    separator: Option<Separator>,
    /// The side of a cell in pixels, or its width in characters
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=32_768))]
    cell: Option<u32>,
    /// The grey, from 1 to 255, below which a pixel is dark [default: 128]
    #[arg(long, value_name = "GREY", value_parser = value_parser!(u8).range(1..))]
    threshold: Option<u8>,
    /// The layer of a Tiled or LDtk level that holds the walls; may be repeated
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    layer: Vec<String>,
    /// Walls are the tiles whose property NAME is true, or with NAME=VALUE has that value
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    property: Option<String>,
    /// The property that holds a tile's cost [default: one named weight, or ending in cost]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    cost_property: Option<String>,
    /// One level of an LDtk project [default for run: all]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    level: Option<String>,
    /// What the unknown space of a ROS map is: wall or floor [default: wall, unless its thresholds make it free]
    #[arg(long, value_name = "MEANING")]
    unknown: Option<Unknown>,
    /// Grow the walls by this many cells, or on a ROS map by metres such as 0.105m
    #[arg(long, value_name = "LENGTH")]
    radius: Option<Radius>,
}

impl MapFlags {
    pub fn options(&self) -> MapOptions {
        MapOptions {
            wall: self.wall.clone(),
            floor: self.floor.clone(),
            start: self.start.clone(),
            goal: self.goal.clone(),
            cost: self.cost.clone(),
            weights: self.weights,
            lines: self.lines,
            separator: self.separator,
            cell: self.cell,
            threshold: self.threshold,
            layer: self.layer.clone(),
            property: self.property.clone(),
            cost_property: self.cost_property.clone(),
            level: self.level.clone(),
            unknown: self.unknown,
            radius: self.radius,
            ..MapOptions::default()
        }
    }
}

fn marks(text: &str) -> Result<String> {
    if text.is_empty() { Err(Error::new("write a mark, such as X or 7")) } else { Ok(text.into()) }
}

fn wall(text: &str) -> Result<String> {
    match text.to_lowercase().as_str() {
        "dark" | "black" => Ok("dark".into()),
        "light" | "white" => Ok("light".into()),
        "01" => Err(Error::new("write 0 or 1, not both")),
        _ => marks(text),
    }
}

/// Prints this command again with the flags that `error` proposes, if it proposes any.
pub(super) fn show_proposal(error: &Error) {
    if error.proposal.is_empty() {
        return;
    }
    let given = launch::arguments().into_iter().map(|word| word.to_string_lossy().into_owned());
    let words = given.chain(error.proposal.iter().cloned());
    let words = words.map(|word| quoted(&excerpt_of(4000, &word)));
    let has_blanks = error.proposal.iter().any(|word| word.ends_with("=COST"));
    let lead = if has_blanks { "Fill in the capitals" } else { "Check this guess" };
    remark(format!("{lead}, and run it:\n  mazebench {}", Vec::from_iter(words).join(" ")));
}
