//! `mazebench list`.

use super::Status;
use super::output::say;
use crate::algorithm::Algorithm;
use crate::error::Result;
use crate::grid::{Moves, Rules};
use crate::maze::Generator;
use crate::report::{Cell, Table};

pub(super) fn run() -> Result<Status> {
    let algorithm = |algorithm: &Algorithm| {
        vec![Cell::text(algorithm), Cell::text(algorithm.promise()), Cell::text(algorithm.description())]
    };
    let generator = |generator: &Generator| vec![Cell::text(generator), Cell::text(generator.description())];
    let moves = |moves: &Moves| vec![Cell::text(moves), Cell::text(moves.meaning())];
    let tables = [
        Table::new(["ALGORITHM", "PROMISE", "WHAT IT IS"], Algorithm::ALL.iter().map(algorithm).collect()),
        Table::new(["GENERATOR", "WHAT IT MAKES"], Generator::ALL.iter().map(generator).collect()),
        Table::new(["MOVES", "WHAT IT ALLOWS"], Moves::ALL.iter().map(moves).collect()),
    ];
    tables.iter().try_for_each(|table| say(format!("{table}\n")))?;
    say(format!("Default algorithms: {}\nDefault rules: {}", Algorithm::DEFAULT, Rules::default()))?;
    Ok(Status::Done)
}
