//! `preparation.csv`: what each contestant does once for a maze.

use std::path::Path;

use super::{CsvReader, optional, spreadsheet_text};
use crate::error::{InFile, Result};

pub(crate) const PREPARATION_COLUMNS: [&str; 4] = ["maze", "algorithm", "prepare_ns", "index_bytes"];

/// An outside solver need not say, and an algorithm that refuses the maze has nothing to say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Preparation {
    pub nanos: Option<u64>,
    pub index_bytes: Option<u64>,
}

impl Preparation {
    pub fn cells(self, maze: &str, contestant: &str) -> [String; PREPARATION_COLUMNS.len()] {
        [
            spreadsheet_text(maze).into(),
            spreadsheet_text(contestant).into(),
            optional(self.nanos),
            optional(self.index_bytes),
        ]
    }
}

/// Gives each row's maze, contestant and figures to `visit`.
pub(crate) fn read_preparation(path: &Path, mut visit: impl FnMut(&str, &str, Preparation)) -> Result<()> {
    let mut read = || {
        let mut file = CsvReader::open(path, &PREPARATION_COLUMNS, &["index_bytes"])?;
        while file.advance()? {
            visit(
                file.text(0),
                file.text(1),
                Preparation { nanos: file.whole(2)?, index_bytes: file.whole(3)? },
            );
        }
        Result::Ok(())
    };
    read().in_file(path)
}
