//! `replays.json`: what each function did on the queries that the page replays.
//!
//! A folder may come from anyone, so `report` never calls the functions that it names. The run keeps their searches.

use serde::{Deserialize, Serialize};

use super::REPLAYS;
use crate::error::{Error, InFile, Result};
use crate::format::Source;
use crate::grid::{Path, Point};
use crate::solver::Reads;
use crate::util::files::write_file;

#[derive(Serialize, Deserialize)]
pub(crate) struct WatchedSearch {
    /// These three are as in `runs.csv`.
    pub maze: String,
    pub query: u64,
    pub algorithm: String,
    path: Option<Path>,
    reads: StoredReads,
}

/// [`Reads`] in a form that later releases must go on reading.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredReads {
    /// The x and y of each cell, and how often it was read.
    Seen(Vec<(i32, i32, u64)>),
    Copied,
    Unseen,
}

impl WatchedSearch {
    pub fn new(maze: &str, query: u64, algorithm: &str, path: Option<Path>, reads: &Reads) -> Self {
        let reads = match reads {
            Reads::Seen(counts) => {
                StoredReads::Seen(counts.iter().map(|&(cell, times)| (cell.x, cell.y, times)).collect())
            }
            Reads::Copied => StoredReads::Copied,
            Reads::Unseen => StoredReads::Unseen,
        };
        Self { maze: maze.into(), query, algorithm: algorithm.into(), path, reads }
    }

    pub fn path(&self) -> Option<Path> {
        self.path.clone()
    }

    pub fn reads(&self) -> Reads {
        match &self.reads {
            StoredReads::Seen(counts) => {
                Reads::Seen(counts.iter().map(|&(x, y, times)| (Point::new(x, y), times)).collect())
            }
            StoredReads::Copied => Reads::Copied,
            StoredReads::Unseen => Reads::Unseen,
        }
    }

    pub fn is_of_a_copy(&self) -> bool {
        matches!(self.reads, StoredReads::Copied)
    }

    pub fn read_all(folder: &std::path::Path) -> Result<Vec<Self>> {
        let path = folder.join(REPLAYS);
        if !path.exists() {
            return Ok(Vec::new());
        }
        serde_json::from_str(&Source::read(&path)?.text()).map_err(Error::new).in_file(&path)
    }

    pub fn write_all(searches: &[Self], folder: &std::path::Path) -> Result<()> {
        write_file(&folder.join(REPLAYS), serde_json::to_string(searches).map_err(Error::new)? + "\n")
    }
}
