//! Telling a program that speaks the protocol, such as a starter, from a file that only holds a function.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

use super::{Language, Script};
use crate::error::{InFile, Result};
use crate::format::extension;
use crate::grid::{FLOOR, Grid, Point, Query, Rules, Size};
use crate::solver::listener::Output;
use crate::solver::protocol::{Message, map_lines, query_line};
use crate::solver::running::{GRACE, Running};
use crate::solver::scratch::Scratch;

/// Enough for slow imports. Only a demonstration that never ends uses it up.
const LIMIT: Duration = Duration::from_secs(5);

/// What a file does with some input, when it is run as a program.
#[derive(PartialEq)]
enum Reaction {
    /// It prints a line that only the protocol has, such as `accepts wide-costs`.
    Speaks,
    /// A path or a figure, which a demonstration may print too.
    PrintsAResult,
    EndsQuietly,
    Crashes,
    Hangs,
}

impl Script {
    /// A program answers a query, or crashes on it. A demonstration does the same whether or not a query comes.
    pub fn is_program(&self) -> Result<bool> {
        if matches!(self.language, Language::Compiled(_)) {
            return Ok(false);
        }
        // A demonstration may be slow or open a window, so it is not run where it could not be reading a query.
        let source = fs::read(&self.path).in_file(&self.path)?;
        let reads_input =
            ["stdin", "input"].iter().any(|word| String::from_utf8_lossy(&source).contains(word));
        if !reads_input || extension(&self.path) == "ipynb" {
            return Ok(false);
        }
        // A demonstration must leave no files among the user's.
        self.reacts_to_a_query(&Scratch::new()?.path)
    }

    fn reacts_to_a_query(&self, folder: &Path) -> Result<bool> {
        let map = map_lines(&Grid::filled(Size::square(2), FLOOR), Rules::NOTES);
        let query = query_line(Query::new(Point::new(0, 0), Point::new(1, 1)));
        let without_query = || self.reaction_to(map.repeat(2), folder);
        Ok(match self.reaction_to(format!("{map}{query}"), folder)? {
            Reaction::Speaks => true,
            Reaction::PrintsAResult => without_query()? != Reaction::PrintsAResult,
            Reaction::Crashes => without_query()? == Reaction::EndsQuietly,
            Reaction::EndsQuietly | Reaction::Hangs => false,
        })
    }

    fn reaction_to(&self, input: String, folder: &Path) -> Result<Reaction> {
        let mut command = vec![self.interpreter()?];
        command.extend(self.language.as_program().iter().map(OsString::from));
        command.extend([self.path.clone().into(), folder.into()]);
        let mut running = Running::start(&command, &Output::for_map(&input))?;
        running.send(input);
        running.end_input();
        let first = running.messages_within(LIMIT).next();
        Ok(match first {
            Some(Message::Path(_) | Message::NearPath | Message::Garbled(_) | Message::Figure(..)) => {
                Reaction::PrintsAResult
            }
            Some(_) => Reaction::Speaks,
            None => match running.exit_status(GRACE) {
                Some(status) if status.success() => Reaction::EndsQuietly,
                Some(_) => Reaction::Crashes,
                None => Reaction::Hangs,
            },
        })
    }
}
