//! Is this grid pathfinder right, what does it cost, and why?
//!
//! Build a [`Grid`] from text or from a [`Maze`], and search it with a [`Pathfinder`]. To test a
//! pathfinder of your own, give it to a [`Check`]. The `mazebench` command runs the comparisons and draws the charts.

#![warn(missing_docs)]

// A module imports only from the groups above its own.
mod error;

mod names;
mod random;
mod tally;

mod grid;
mod stats;

mod figures;

mod draw;
mod format;
mod judge;
mod maze;
mod search;
mod shrink;

mod external;
mod notes;

mod algorithm;

mod palette;
mod pathfinder;
mod record;

mod arena;

mod trace;

mod experiment;
mod show;
mod witness;

mod check;
mod report;

mod cli;

#[cfg(test)]
mod damaged_input;
#[cfg(test)]
mod testing;

pub use algorithm::Algorithm;
pub use check::{Cause, Check, Report};
#[doc(hidden)]
pub use cli::main;
pub use error::Error;
pub use external::Solver;
pub use grid::{DiagonalCost, Grid, Moves, Point, Rules};
pub use judge::Verdict;
pub use maze::{Generator, Maze};
pub use pathfinder::{Pathfinder, Search};
