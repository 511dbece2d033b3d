//! Reading a map file from a program, with the flags that the commands take.

use std::path::Path;

use clap::Parser;

use super::map_flags::MapFlags;
use crate::error::Error;
use crate::format::{Map, Source};
use crate::grid::{Grid, Point};
use crate::util::shell::quoted;

/// A map from a file in any format that `mazebench solve` reads. It needs the feature `cli`.
///
/// ```no_run
/// let map = mazebench::MapFile::load("town.tmx", &["--layer", "Walls"])?;
/// map.warnings().iter().for_each(|warning| eprintln!("{warning}"));
/// let pathfinder = mazebench::Pathfinder::new(map.grid(), mazebench::Rules::default());
/// # Ok::<(), mazebench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MapFile {
    grid: Grid,
    start: Option<Point>,
    goal: Option<Point>,
    warnings: Vec<String>,
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[command(flatten)]
    reading: MapFlags,
}

impl MapFile {
    /// `flags` are those that `mazebench solve --help` lists under "Reading maps", a word to an item.
    ///
    /// # Errors
    /// A flag is wrong, the file cannot be read, or it can be read in several ways and the flags do not choose one.
    pub fn load(path: impl AsRef<Path>, flags: &[&str]) -> Result<Self, Error> {
        let path = path.as_ref();
        let options = Flags::try_parse_from(flags).map_err(first_line)?.reading.options();
        let map = Map::read(&Source::read(path)?, path, &options).map_err(with_proposal)?;
        let mut warnings = map.warnings;
        if map.water.is_some() {
            warnings.push("its water is taken as wall".into());
        }
        Ok(Self { grid: map.ground, start: map.start, goal: map.goal, warnings })
    }

    /// Its walls and costs.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The start, if the file marks one.
    pub fn start(&self) -> Option<Point> {
        self.start
    }

    /// The goal, if the file marks one.
    pub fn goal(&self) -> Option<Point> {
        self.goal
    }

    /// The ways in which the file may have been misread.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// The other lines are about a command line.
fn first_line(error: clap::Error) -> Error {
    Error::new(error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
}

fn with_proposal(error: Error) -> Error {
    if error.proposal.is_empty() {
        return error;
    }
    let words: Vec<String> = error.proposal.iter().map(|word| quoted(word)).collect();
    Error::new(format!("{error}\nThese flags may read it: {}", words.join(" ")))
}
