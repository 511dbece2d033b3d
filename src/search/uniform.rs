//! The best-first loop for grids without terrain, shared by A* and Dijkstra.
//!
//! A cell's label is its f less the start's. A step raises it by an amount that a small table gives, so
//! neither g nor h is ever computed. No parents are stored: the path is read back from the labels.

use super::labels::{Label, Labels};
use super::lanes::{Lanes, STACK};
use super::{Board, Counters, Observer, Outcome};
use crate::grid::{Cost, Point, Query, STEPS, Units, directions, opposite};

/// A consistent heuristic whose change over a step depends only on a small class of the cell.
pub(crate) trait Guide {
    /// The number of different amounts above 0 by which f can rise.
    const FIFOS: usize;
    const CLASSES: usize;
    /// Whether a step can leave f as it is.
    const HAS_TIES: bool;

    fn estimate(units: Units, from: Point, goal: Point) -> Cost;

    fn class(from: Point, goal: Point) -> usize;
}

/// For one class of cell, the rise in f over each step and the lane that the child joins.
#[derive(Clone, Copy, Default)]
struct Steps<L> {
    rises: [L; 8],
    lanes: [u8; 8],
}

/// The workspace, reused from query to query.
#[derive(Default)]
pub(crate) struct Uniform {
    engine: Engine<u64>,
}

impl Uniform {
    pub fn prepare(&mut self, board: &Board) {
        self.engine.prepare(board, board.units);
    }

    pub fn search<G: Guide>(&mut self, board: &Board, query: Query, observer: &mut impl Observer) -> Outcome {
        self.engine.search::<G>(board, query, observer)
    }
}

#[derive(Default)]
struct Engine<L> {
    labels: Labels<L>,
    lanes: Lanes<L>,
    /// Dijkstra's and A*'s.
    tables: [Vec<Steps<L>>; 2],
    units: Option<Units>,
}

impl<L: Label> Engine<L> {
    fn prepare(&mut self, board: &Board, units: Units) {
        self.labels.fit(board.len());
        self.lanes.reserve(256);
        if self.units.replace(units) != Some(units) {
            self.tables = [step_table::<super::Unguided, L>(units), step_table::<super::Octile, L>(units)];
        }
    }

    fn search<G: Guide>(&mut self, board: &Board, query: Query, observer: &mut impl Observer) -> Outcome {
        let (start, goal) = (board.cell(query.start), board.cell(query.goal));
        let (mut cell, mut f) = (start, L::default());
        let (mut expansions, mut generated, mut open, mut peak_open) = (0, 1, 0, 1);
        self.lanes.clear();
        self.labels.set(start, f);
        let arrived = 'search: loop {
            let point = board.point(cell);
            observer.expand(point);
            expansions += 1;
            if cell == goal {
                break true;
            }
            let steps = &self.tables[usize::from(G::HAS_TIES)][G::class(point, query.goal)];
            for direction in
                directions(self.labels.improvable(cell, board.stride, f, &steps.rises) & board.moves[cell])
            {
                let (child, label) = (board.neighbour(cell, direction), f + steps.rises[direction]);
                self.labels.set(child, label);
                self.lanes.push(steps.lanes[direction].into(), label, child);
                generated += 1;
                open += 1;
            }
            if open > peak_open {
                peak_open = open;
                self.lanes.reserve(open + STEPS.len());
            }
            if G::HAS_TIES
                && let Some(tied) = self.lanes.pop_stack()
            {
                cell = tied;
                open -= 1;
                continue;
            }
            loop {
                let Some(least) = self.lanes.pop_least(G::FIFOS) else { break 'search false };
                (f, cell) = least;
                open -= 1;
                if self.labels.get(cell) == f {
                    break;
                }
            }
        };
        let units = self.units.expect("prepared");
        let path = arrived
            .then(|| board.path(start, goal, |cell| self.step_into::<G>(board, units, cell, query.goal)));
        self.labels.forget(f + L::of(2 * units.diagonal));
        Outcome { path, counters: Counters::once_each(expansions, generated, peak_open) }
    }

    /// The last step of a best path to `cell`.
    fn step_into<G: Guide>(&self, board: &Board, units: Units, cell: usize, goal: Point) -> usize {
        let label = self.labels.get(cell);
        let rises = &self.tables[usize::from(G::HAS_TIES)][G::class(board.point(cell), goal)].rises;
        let back = directions(board.moves[cell]).find(|&back| {
            // There and back again, h cancels out and f rises by twice the step.
            let rise = L::of(2 * units.step(back)) - rises[back];
            rise <= label && self.labels.get(board.neighbour(cell, back)) == label - rise
        });
        opposite(back.expect("a label comes from a neighbour's"))
    }
}

fn step_table<G: Guide, L: Label>(units: Units) -> Vec<Steps<L>> {
    let mut table = vec![Steps::default(); G::CLASSES];
    let mut amounts = vec![0; STACK + 1];
    let goal = Point::default();
    // Every class occurs within three cells of the goal.
    for from in (-3..=3).flat_map(|y| (-3..=3).map(move |x| Point::new(x, y))) {
        let steps = &mut table[G::class(from, goal)];
        for (direction, step) in STEPS.into_iter().enumerate() {
            let rise = units.step(direction) + G::estimate(units, from.step(step), goal)
                - G::estimate(units, from, goal);
            let lane = amounts.iter().position(|&amount| amount == rise).unwrap_or_else(|| {
                amounts.push(rise);
                amounts.len() - 1
            });
            (steps.rises[direction], steps.lanes[direction]) = (L::of(rise), lane as u8);
        }
    }
    assert!(amounts.len() <= G::FIFOS + 1);
    table
}
