//! `astar-weighted` and `greedy`. Their keys can fall, so they need a heap. Neither reopens a cell: with a
//! consistent h, weighted A* stays within its bound without that.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::str::FromStr;

use super::entry::Parameter;
use crate::error::{Error, bail};
use crate::grid::{Cost, Query, STEPS};
use crate::search::{Board, Counters, Method, Observer, Outcome, Progress, Refusal, Tree, Workspace};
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

#[derive(Default)]
pub(super) struct Memory {
    tree: Tree,
    /// The key, the order of pushing reversed, and the cell.
    queue: BinaryHeap<Reverse<u128>>,
}

impl Workspace for Memory {
    fn fit(&mut self, board: &Board) {
        self.tree.fit(board);
    }
}

impl Method for Weighted {
    type Index = ();
    type Workspace = Memory;

    fn index(&self, _: &Board, _: Progress) -> Result<(), Refusal> {
        Ok(())
    }

    fn search(
        &self,
        board: &Board,
        (): &(),
        Memory { tree, queue }: &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let (start, goal) = (board.cell(query.start), board.cell(query.goal));
        let (mut expansions, mut generated, mut peak_open) = (0, 1, 1);
        let on_h = (self.on_h * u32::from(board.lightest)).min(MOST_ON_H);
        tree.plant(start);
        queue.clear();
        queue.push(Reverse(start as u128));
        let path = loop {
            let Some(Reverse(entry)) = queue.pop() else { break None };
            let cell = entry as usize % (1 << CELL_BITS);
            let (point, g) = (board.point(cell), tree.cost(cell));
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
                let h: Cost = board.units.distance(point.step(STEPS[direction]), query.goal);
                let key = u128::from(g) * u128::from(self.on_g) + u128::from(h) * u128::from(on_h);
                let order = (1 << ORDER_BITS) - generated as u128;
                queue.push(Reverse((key << ORDER_BITS | order) << CELL_BITS | child as u128));
                generated += 1;
            });
            peak_open = peak_open.max(queue.len());
        };
        Outcome { path, counters: Counters::once_each(expansions, generated, peak_open) }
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
        write!(f, "{}", f64::from(self.thousandths) / 1000.0)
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
