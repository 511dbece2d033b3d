//! `astar-by`: the textbook A* on a binary heap, with a choice of heuristic and tie rule. It reopens no cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::str::FromStr;

use super::distance::Distance;
use super::entry::Parameter;
use crate::error::{Error, bail};
use crate::grid::{Cost, Moves, Query, Rules, STEPS, Units};
use crate::search::{Board, Counters, Index, Method, Observer, Outcome, Progress, Refusal, Tree, Workspace};
use crate::util::names::{excerpt, named};

/// Which of the entries with the least f is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Ties {
    /// The highest g, and of those the newest.
    #[default]
    Deep,
    /// The lowest g, and of those the oldest.
    Shallow,
    Fifo,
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
    distance: Option<Distance>,
    ties: Option<Ties>,
}

impl Options {
    pub(crate) fn distance(self) -> Distance {
        self.distance.unwrap_or_default()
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

#[derive(Default)]
pub(crate) struct Memory {
    tree: Tree,
    /// f, the two ranks of a tie, and the cell.
    open: BinaryHeap<Reverse<(Cost, Cost, u32, u32)>>,
}

impl Workspace for Memory {
    fn fit(&mut self, board: &Board) {
        self.tree.fit(board);
    }
}

/// Apart from [`Options`], which is public and must not name the crate's own types.
pub(super) struct AstarBy(pub Options);

impl Method for AstarBy {
    type Index = Scale;
    type Workspace = Memory;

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
        Memory { tree, open }: &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let (distance, ties) = (self.0.distance(), self.0.ties.unwrap_or_default());
        let (start, goal) = (board.cell(query.start), board.cell(query.goal));
        let (mut expansions, mut generated, mut peak_open) = (0, 1, 1);
        tree.plant(start);
        open.clear();
        open.push(Reverse((0, 0, 0, start as u32)));
        let path = loop {
            let Some(cell) = open.pop().map(|Reverse((.., cell))| cell as usize) else { break None };
            let (point, g) = (board.point(cell), tree.cost(cell));
            // A closed cell's cost is 0.
            if g == 0 && cell != start {
                continue;
            }
            observer.expand(point);
            expansions += 1;
            if cell == goal {
                break Some(tree.path(board, start, goal));
            }
            tree.close(cell);
            tree.relax::<false>(board, cell, g, |direction, child, g| {
                let h = distance.between(scale.units, point.step(STEPS[direction]), query.goal);
                let h = h * Cost::from(board.lightest);
                let (depth, age) = ties.rank(g, generated as u32);
                open.push(Reverse((g * scale.per_board_unit + h, depth, age, child as u32)));
                generated += 1;
            });
            peak_open = peak_open.max(open.len());
        };
        Outcome { path, counters: Counters::once_each(expansions, generated, peak_open) }
    }
}

impl Parameter for Options {
    const PLACEHOLDER: &str = "OPTIONS";
    const EXAMPLE: Self = Self { distance: Some(Distance::Euclidean), ties: None };
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [self.distance.map(Distance::name), self.ties.map(Ties::name)];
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
                    Vec::from_iter(Distance::ALL.iter().map(|distance| distance.name())).join(", "),
                    Vec::from_iter(Ties::ALL.iter().map(|ties| ties.name())).join(", ")
                ),
            }
        }
        Ok(options)
    }
}
