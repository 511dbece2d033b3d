//! Is this grid pathfinder right, what does it cost, and why?
//!
//! Build a [`Grid`] from text or from a [`Maze`], and search it with a [`Pathfinder`]. To test a
//! pathfinder of your own, give it to a [`Check`]. The `mazebench` command runs the comparisons and draws the charts.

#![warn(missing_docs)]

// Each module imports only from those above it. The blank lines keep rustfmt from sorting them.
mod error;

mod util;

mod grid;

mod maze;

mod format;

mod search;

mod notes;

mod algorithm;

mod judge;

mod solver;

mod replay;

mod check;

mod store;

mod experiment;

mod render;

mod report;

mod cli;

#[cfg(test)]
mod damaged_input;
#[cfg(test)]
mod testing;

pub use algorithm::{Algorithm, Pathfinder, Search};
pub use check::{Cause, Check, Report};
#[doc(hidden)]
pub use cli::main;
pub use error::Error;
pub use grid::{DiagonalCost, Grid, Moves, Point, Rules};
pub use judge::Verdict;
pub use maze::{Generator, Maze};
pub use solver::Solver;
