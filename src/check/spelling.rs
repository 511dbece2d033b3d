//! How cells are written in a report: as the solver's author would write them.

use super::Check;
use crate::grid::Position;
use crate::solver::Habits;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    /// As in the protocol and in our flags.
    Program,
    XThenY,
    RowThenColumn,
}

impl Spelling {
    pub fn of(check: Check, habits: Habits) -> Self {
        match (check.is_function(), habits.reads_row_first) {
            (false, _) => Self::Program,
            (true, false) => Self::XThenY,
            (true, true) => Self::RowThenColumn,
        }
    }

    pub fn cell(self, cell: impl Into<Position>) -> String {
        let cell: Position = cell.into();
        match self {
            Self::Program => cell.to_string(),
            Self::XThenY => format!("({}, {})", cell.x, cell.y),
            Self::RowThenColumn => format!("({}, {})", cell.y, cell.x),
        }
    }
}
