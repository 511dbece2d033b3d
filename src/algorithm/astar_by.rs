//! `astar-by`: the textbook A* on a binary heap, with a choice of heuristic and tie rule. It reopens no cell.

use std::fmt;
use std::str::FromStr;

use super::heap::{self, Memory, Reached};
use super::heuristic::Heuristic;
use super::parameter::Parameter;
use crate::error::{Error, bail};
use crate::grid::{Cost, Moves, Query, Rules, Units};
use crate::search::{Board, Index, Method, Observer, Outcome, Progress, Refusal, Scores};
use crate::util::names::{excerpt, named};

/// Which of the entries with the least f is taken, for [`Algorithm::astar_by`](crate::Algorithm::astar_by).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ties {
    /// The highest g, and of those the newest.
    #[default]
    Deep,
    /// The lowest g, and of those the oldest.
    Shallow,
    /// The oldest.
    Fifo,
    /// The newest.
    Lifo,
}

named!(Ties, "tie rule", { Deep => "deep", Shallow => "shallow", Fifo => "fifo", Lifo => "lifo" });

impl Ties {
    /// The least comes first. `pushes` counts the earlier entries.
    fn rank(self, g: Cost, pushes: u32) -> (Cost, u32) {
        match self {
            Self::Deep => (!g, !pushes),
            Self::Shallow => (g, pushes),
            Self::Fifo => (0, pushes),
            Self::Lifo => (0, !pushes),
        }
    }
}

/// A heuristic and a tie rule. What was not named is the default, and is not printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    distance: Option<Heuristic>,
    ties: Option<Ties>,
}

impl Options {
    pub(super) fn new(heuristic: Heuristic, ties: Ties) -> Self {
        Self { distance: Some(heuristic), ties: Some(ties) }
    }

    pub(crate) fn distance(self) -> Heuristic {
        self.distance.unwrap_or_default()
    }

    /// The heuristic and the tie rule, in a sentence each.
    #[cfg(feature = "cli")]
    pub(crate) fn describe(self) -> String {
        let estimate = match self.distance() {
            Heuristic::Octile => "the cost of diagonal and straight steps on open floor",
            Heuristic::Manhattan => "the columns plus the rows to the goal",
            Heuristic::Euclidean => "the straight line to the goal",
            Heuristic::Chebyshev => "the columns or the rows to the goal, whichever are more",
            Heuristic::Zero => "always 0",
        };
        let winner = match self.ties.unwrap_or_default() {
            Ties::Deep => "furthest from the start",
            Ties::Shallow => "nearest to the start",
            Ties::Fifo => "that was queued first",
            Ties::Lifo => "that was queued last",
        };
        format!("Its estimate is {estimate}. Ties go to the cell {winner}.")
    }
}

/// The units of f. They are finer than the board's, which may be too coarse for a Euclidean distance and have no
/// true diagonal under `four`.
pub(crate) struct Scale {
    units: Units,
    per_board_unit: Cost,
}

impl Index for Scale {
    fn bytes(&self) -> usize {
        0
    }
}

/// Entries are compared field by field, from the top.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    f: Cost,
    rank_by_depth: Cost,
    rank_by_age: u32,
    cell: u32,
}

impl heap::Entry for Entry {
    fn cell(&self) -> usize {
        self.cell as usize
    }
}

/// Apart from [`Options`], which is public and must not name the crate's own types.
pub(super) struct AstarBy(pub Options);

impl Method for AstarBy {
    type Index = Scale;
    type Workspace = Memory<Entry>;

    fn index(&self, board: &Board, _: Progress) -> Result<Scale, Refusal> {
        let Units { straight, diagonal } = Rules { moves: Moves::Eight, ..board.rules }.units();
        let finer = Cost::div_ceil(1 << 24, straight);
        let units = Units { straight: straight * finer, diagonal: diagonal * finer };
        Ok(Scale { units, per_board_unit: units.straight / board.units.straight })
    }

    fn search(
        &self,
        board: &Board,
        scale: &Scale,
        memory: &mut Memory<Entry>,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let (distance, ties) = (self.0.distance(), self.0.ties.unwrap_or_default());
        let entry_for = |Reached { cell, point, g, pushes }| {
            let h = distance.between(scale.units, point, query.goal) * Cost::from(board.lightest);
            let (rank_by_depth, rank_by_age) = ties.rank(g, pushes);
            Entry { f: g * scale.per_board_unit + h, rank_by_depth, rank_by_age, cell: cell as u32 }
        };
        let scores_of = |entry: &Entry, g: Cost| Scores::new(scale.units, g * scale.per_board_unit, entry.f);
        heap::best_first(board, memory, query, observer, entry_for, scores_of)
    }
}

impl Parameter for Options {
    const PLACEHOLDER: &str = "OPTIONS";
    const EXAMPLE: Self = Self { distance: Some(Heuristic::Euclidean), ties: None };
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [self.distance.map(Heuristic::name), self.ties.map(Ties::name)];
        f.write_str(&names.into_iter().flatten().collect::<Vec<_>>().join("+"))
    }
}

impl FromStr for Options {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut options = Self { distance: None, ties: None };
        for word in text.split('+') {
            match (word.parse(), word.parse()) {
                (Ok(distance), _) if options.distance.is_none() => options.distance = Some(distance),
                (_, Ok(ties)) if options.ties.is_none() => options.ties = Some(ties),
                _ => bail!(
                    "`{}` does not fit astar-by; give one heuristic ({}), one tie rule ({}), or both joined by +",
                    excerpt(word),
                    Vec::from_iter(Heuristic::ALL.iter().map(|distance| distance.name())).join(", "),
                    Vec::from_iter(Ties::ALL.iter().map(|ties| ties.name())).join(", ")
                ),
            }
        }
        Ok(options)
    }
}
