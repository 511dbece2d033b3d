//! The built-in algorithms: their names and what each promises.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::names::{excerpt, stored_as_text};
use crate::notes::{Defect, Defects};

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
    /// An A* with some of the notes' defects. Parse it from a name such as `astar-with:zero-h+requeue`.
    AstarWith(Defects),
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
        Self::AstarWith(Defects::only(Defect::ZeroH)),
    ];

    pub(crate) fn promise(self) -> Promise {
        self.facts().1
    }

    pub(crate) fn description(self) -> &'static str {
        self.facts().2
    }

    /// The name with a placeholder for what follows the colon.
    pub(crate) fn pattern(self) -> String {
        let placeholder = match self {
            Self::AstarWith(_) => ":DEFECTS",
            _ => "",
        };
        format!("{}{placeholder}", self.facts().0)
    }

    pub(crate) fn has(self, defect: Defect) -> bool {
        match self {
            Self::AstarNotes => Defects::LISTING.has(defect),
            Self::AstarNotesPatched => Defects::PATCHED.has(defect),
            Self::AstarWith(defects) => defects.has(defect),
            _ => false,
        }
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
            Self::AstarWith(_) => {
                ("astar-with", Promise::Nothing, "A* with the defects named, such as zero-h+requeue")
            }
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AstarWith(defects) => write!(f, "{}:{defects}", self.facts().0),
            _ => f.pad(self.facts().0),
        }
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, parameter) = text.split_once(':').map_or((text, None), |(name, rest)| (name, Some(rest)));
        let known = Self::ALL.iter().copied().find(|known| known.facts().0.eq_ignore_ascii_case(name.trim()));
        match (known, parameter) {
            (Some(Self::AstarWith(_)), Some(defects)) => defects.parse().map(Self::AstarWith),
            (Some(plain), None) if !plain.pattern().contains(':') => Ok(plain),
            _ => {
                let patterns: Vec<String> = Self::ALL.iter().map(|known| known.pattern()).collect();
                Err(Error::new(format!(
                    "unknown algorithm `{}`; choose from {}",
                    excerpt(text),
                    patterns.join(", ")
                )))
            }
        }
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
