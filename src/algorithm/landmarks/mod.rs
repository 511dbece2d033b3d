//! `astar-landmarks:N`: A* with differential heuristics (Goldberg and Harrelson, 2005; Sturtevant and others, 2009).
//!
//! By the triangle inequality, the cost from a cell to the goal is at least the difference between their costs to a
//! landmark. h is the greatest such bound, or the distance over the lightest open floor if that is greater.
//!
//! Each h is a cache miss. So without terrain a cell offers only the steps that go on along a canonical path
//! (Sturtevant and Rabin, 2016), and most cells are queued once.

mod placement;
mod table;

use std::fmt;
use std::str::FromStr;

use table::Table;

use super::parameter::Parameter;
use crate::error::{Error, bail};
use crate::grid::{Cost, Point, Query, STEPS, directions};
use crate::search::{
    Board, BucketQueue, Counters, Method, Observer, Outcome, Progress, Queued, Refusal, Scores, Tree,
    Workspace,
};
use crate::util::names::excerpt;

pub(super) struct Landmarks(pub Count);

#[derive(Default)]
pub(super) struct Memory {
    tree: Tree,
    open: BucketQueue,
}

impl Workspace for Memory {
    fn fit(&mut self, board: &Board) {
        self.tree.fit(board);
    }
}

impl Method for Landmarks {
    type Index = Table;
    type Workspace = Memory;

    fn index(&self, board: &Board, progress: Progress) -> Result<Table, Refusal> {
        Table::new(board, self.0.0.into(), progress)
    }

    fn search(
        &self,
        board: &Board,
        table: &Table,
        memory: &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        if !table.regions.are_joined(query.start, query.goal) {
            return Outcome::cut_off();
        }
        if table.favours_backward(board.cell(query.start), board.cell(query.goal)) {
            let mut outcome =
                best_first::<true>(board, table, memory, Query::new(query.goal, query.start), observer);
            outcome.path.iter_mut().for_each(|path| path.reverse());
            return outcome;
        }
        best_first::<false>(board, table, memory, query, observer)
    }
}

/// `BACKWARD`, it takes each step against its direction.
fn best_first<const BACKWARD: bool>(
    board: &Board,
    table: &Table,
    Memory { tree, open }: &mut Memory,
    query: Query,
    observer: &mut impl Observer,
) -> Outcome {
    let (start, goal, units) = (board.cell(query.start), board.cell(query.goal), table.units);
    let (bound, cheapest) = (table.bound::<BACKWARD>(goal), units.times(board.lightest));
    let h = |cell: usize, point: Point| -> Cost { bound(cell).max(cheapest.distance(point, query.goal)) };
    let (mut expansions, mut generated, mut peak_open) = (0, 1, 1);
    tree.plant(start);
    open.restart(h(start, query.start), start, table.usual_rise);
    observer.queue(&|| Queued::best(query.start, Scores::new(units, 0, h(start, query.start))));
    let path = loop {
        let Some((_, cell)) = open.pop() else { break None };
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
        let mut push = |direction: usize, child: usize, g: Cost| {
            let f = g + h(child, point.step(STEPS[direction]));
            open.push(f, child);
            observer.queue(&|| Queued::best(board.point(child), Scores::new(units, g, f)));
            generated += 1;
        };
        match table.pruning.filter(|_| cell != start) {
            Some(pruning) => {
                for direction in
                    directions(pruning.onward(board, cell, tree.step_in(cell)) & board.moves[cell])
                {
                    let (child, g) = (board.neighbour(cell, direction), g + units.step(direction));
                    if g < tree.cost(child) {
                        tree.set(child, g, direction);
                        push(direction, child, g);
                    }
                }
            }
            None => tree.relax_in::<BACKWARD>(units, board, cell, g, push),
        }
        peak_open = peak_open.max(open.len());
    };
    Outcome::new(path, Counters::once_each(expansions, generated, peak_open))
}

/// The number of landmarks in each region of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Count(u8);

impl Parameter for Count {
    const PLACEHOLDER: &str = "N";
    const EXAMPLE: Self = Self(8);
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().parse() {
            Ok(count @ 1..=64) => Ok(Self(count)),
            _ => bail!("`{}` is not a number of landmarks; write a whole number from 1 to 64", excerpt(text)),
        }
    }
}
