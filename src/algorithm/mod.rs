//! The built-in algorithms: their names and what each promises.

mod pathfinder;

pub use pathfinder::{Pathfinder, Search};

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::grid::Cost;
use crate::notes::{Defect, Defects};
use crate::util::names::{excerpt, stored_as_text};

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
    /// Best-first on the distance to the goal alone. A legal path.
    Greedy,
    /// A* with h × W. Within W times the optimum. Parse it from a name such as `astar-weighted:1.5`.
    AstarWeighted(Weight),
    /// A* from both ends. Optimal.
    AstarBidirectional,
    /// Jump point search. Optimal, but only for grids without terrain.
    Jps,
    /// An A* with some of the notes' defects. Parse it from a name such as `astar-with:zero-h+requeue`.
    AstarWith(Defects),
}

/// The factor on h.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weight {
    pub(crate) thousandths: u32,
}

impl Weight {
    fn parse(text: &str) -> Result<Self> {
        match text.trim().parse::<f64>().map(|weight| weight * 1000.0) {
            Ok(thousandths @ 1000.0..=1_000_000.0) if (thousandths - thousandths.round()).abs() < 1e-6 => {
                Ok(Self { thousandths: thousandths.round() as u32 })
            }
            _ => Err(Error::new(format!(
                "`{}` is not a weight; write a number from 1 to 1000 with up to 3 decimals",
                excerpt(text)
            ))),
        }
    }

    pub(crate) fn allows(self, cost: Cost, optimum: Cost) -> bool {
        u128::from(cost) * 1000 <= u128::from(optimum) * u128::from(self.thousandths)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Promise {
    Optimal,
    Within(Weight),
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
        Self::Greedy,
        Self::AstarWeighted(Weight { thousandths: 1500 }),
        Self::AstarBidirectional,
        Self::Jps,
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
            Self::AstarWeighted(_) => ":W",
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
            Self::Greedy => ("greedy", Promise::Legal, "best-first on h alone"),
            Self::AstarWeighted(weight) => {
                ("astar-weighted", Promise::Within(weight), "A* with h × W, for W from 1 to 1000")
            }
            Self::AstarBidirectional => ("astar-bidirectional", Promise::Optimal, "A* from both ends"),
            Self::Jps => ("jps", Promise::Optimal, "jump point search; skipped on terrain"),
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
            Self::AstarWeighted(weight) => {
                write!(f, "{}:{}", self.facts().0, f64::from(weight.thousandths) / 1000.0)
            }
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
            (Some(Self::AstarWeighted(_)), Some(weight)) => Weight::parse(weight).map(Self::AstarWeighted),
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
            Self::Within(_) => "within W × optimal",
            Self::FewestSteps => "fewest steps",
            Self::Legal => "a legal path",
            Self::LegalIfItArrives => "legal if it arrives",
            Self::Nothing => "none",
        })
    }
}

#[cfg(test)]
mod tests;
