//! `astar-weighted` and `greedy`. Their keys can fall, so they need a heap. Neither reopens a cell: with a
//! consistent h, weighted A* stays within its bound without that.

use std::fmt;
use std::str::FromStr;

use super::heap::{self, Memory, Reached};
use super::parameter::Parameter;
use crate::error::{Error, bail};
use crate::grid::{Cost, Query};
use crate::search::{Board, Method, Observer, Outcome, Progress, Refusal, Scores};
use crate::util::names::excerpt;

const CELL_BITS: u32 = 27;
const ORDER_BITS: u32 = 30;
/// Keeps a key within the bits that are left. A lower factor on h only tightens the bound.
const MOST_ON_H: u32 = 8_000_000;

pub(super) const GREEDY: Weighted = Weighted { on_g: 0, on_h: 1 };

/// Best-first on `g × on_g + h × on_h`.
pub(super) struct Weighted {
    /// At most 1,000.
    on_g: u32,
    on_h: u32,
}

impl Weighted {
    pub fn by(weight: Weight) -> Self {
        Self { on_g: 1000, on_h: weight.thousandths }
    }
}

/// From the highest bits down: the key, the order among equal keys, and the cell. One number is quick to compare.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry(u128);

impl heap::Entry for Entry {
    fn cell(&self) -> usize {
        self.0 as usize % (1 << CELL_BITS)
    }
}

impl Method for Weighted {
    type Index = ();
    type Workspace = Memory<Entry>;

    fn index(&self, _: &Board, _: Progress) -> Result<(), Refusal> {
        Ok(())
    }

    fn search(
        &self,
        board: &Board,
        (): &(),
        memory: &mut Memory<Entry>,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let on_h = (self.on_h * u32::from(board.lightest)).min(MOST_ON_H);
        let entry_for = |Reached { cell, point, g, pushes }| {
            let h: Cost = board.units.distance(point, query.goal);
            let key = u128::from(g) * u128::from(self.on_g) + u128::from(h) * u128::from(on_h);
            let newest_first = (1 << ORDER_BITS) - 1 - u128::from(pushes);
            Entry((key << ORDER_BITS | newest_first) << CELL_BITS | cell as u128)
        };
        let scores_of = |entry: &Entry, g: Cost| {
            let h = board.cheapest.distance(board.point(heap::Entry::cell(entry)), query.goal);
            let key = (entry.0 >> (ORDER_BITS + CELL_BITS)) as f64;
            let f = key / f64::from(self.on_g.max(1)) / board.units.straight as f64;
            Scores { g: board.units.in_steps(g), h: board.units.in_steps(h), f }
        };
        heap::best_first(board, memory, query, observer, entry_for, scores_of)
    }
}

/// The factor on h.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weight {
    thousandths: u32,
}

impl Weight {
    /// The least weight above `factor`.
    pub(super) fn above(factor: f64) -> Self {
        Self { thousandths: (factor * 1000.0) as u32 + 1 }
    }

    pub(crate) fn factor(self) -> f64 {
        f64::from(self.thousandths) / 1000.0
    }

    pub(crate) fn allows(self, cost: Cost, optimum: Cost) -> bool {
        u128::from(cost) * 1000 <= u128::from(optimum) * u128::from(self.thousandths)
    }
}

impl Parameter for Weight {
    const PLACEHOLDER: &str = "W";
    const EXAMPLE: Self = Self { thousandths: 1500 };
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.factor())
    }
}

impl FromStr for Weight {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().parse::<f64>().map(|weight| weight * 1000.0) {
            Ok(thousandths @ 1000.0..=1_000_000.0) if (thousandths - thousandths.round()).abs() < 1e-6 => {
                Ok(Self { thousandths: thousandths.round() as u32 })
            }
            _ => bail!(
                "`{}` is not a weight; write a number from 1 to 1000 with up to 3 decimals",
                excerpt(text)
            ),
        }
    }
}
