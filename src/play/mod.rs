//! `mazebench play`: a page on which to draw a maze, and the local server that searches it.
//!
//! The page holds the maze, and sends it with each request. The server keeps only the user's solvers.

mod api;
mod guard;
mod page;
mod puzzle;
mod server;
mod solvers;

pub(crate) use api::Playground;
pub(crate) use puzzle::Puzzle;
pub(crate) use server::Server;
pub(crate) use solvers::{Checking, Failure, Solvers, Watched};

/// The four default algorithms all differ on it.
pub(crate) const FIRST_MAZE: &str = include_str!("first_maze.txt");
