//! The built-in algorithms: their names and what each promises.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::names::{pick, stored_as_text};

/// A built-in algorithm. It parses from, and prints as, the name that `--algorithms` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Breadth-first search that stops at the goal. Fewest steps.
    Bfs,
    /// Dijkstra's algorithm, stopping at the goal. Optimal.
    Dijkstra,
    /// The notes' A*, defects and all. No promise.
    AstarNotes,
    /// The corrected A*. Optimal.
    Astar,
    /// The notes' BFS, which floods the whole region. Fewest steps.
    BfsNotes,
    /// The repair that the notes propose. A legal path.
    AstarNotesPatched,
    /// A wall follower. Legal if it arrives.
    RightHand,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Promise {
    Optimal,
    FewestSteps,
    Legal,
    LegalIfItArrives,
    Nothing,
}

impl Algorithm {
    pub(crate) const DEFAULT: &str = "bfs,dijkstra,astar-notes,astar";
    pub(crate) const ALL: &[Self] = &[
        Self::Bfs,
        Self::Dijkstra,
        Self::AstarNotes,
        Self::Astar,
        Self::BfsNotes,
        Self::AstarNotesPatched,
        Self::RightHand,
    ];

    pub(crate) fn promise(self) -> Promise {
        self.facts().1
    }

    pub(crate) fn description(self) -> &'static str {
        self.facts().2
    }

    fn facts(self) -> (&'static str, Promise, &'static str) {
        match self {
            Self::Bfs => ("bfs", Promise::FewestSteps, "breadth-first, stops at the goal"),
            Self::Dijkstra => ("dijkstra", Promise::Optimal, "cheapest first, stops at the goal"),
            Self::AstarNotes => ("astar-notes", Promise::Nothing, "the notes' A*, defects and all"),
            Self::Astar => ("astar", Promise::Optimal, "the corrected A*"),
            Self::BfsNotes => ("bfs-notes", Promise::FewestSteps, "the notes' BFS, which floods the region"),
            Self::AstarNotesPatched => {
                ("astar-notes-patched", Promise::Legal, "the repair that the notes propose")
            }
            Self::RightHand => ("right-hand", Promise::LegalIfItArrives, "keeps a wall on its right"),
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.facts().0)
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        pick("algorithm", text, Self::ALL)
    }
}

stored_as_text!(Algorithm);

impl fmt::Display for Promise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Optimal => "optimal",
            Self::FewestSteps => "fewest steps",
            Self::Legal => "a legal path",
            Self::LegalIfItArrives => "legal if it arrives",
            Self::Nothing => "none",
        })
    }
}
