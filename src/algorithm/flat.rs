//! The best-first loop for grids without terrain, shared by A* and Dijkstra.
//!
//! A cell's label is its f less the start's. A step raises it by an amount that a small table gives, so
//! neither g nor h is ever computed. No parents are stored: the path is read back from the labels.

use crate::grid::{Cost, Point, Query, STEPS, Units, directions, opposite};
use crate::search::fifo_queue::{FifoQueue, STACK};
use crate::search::neighbours::{Block, block_of};
use crate::search::{Board, Counters, Index, Labels, Observer, Outcome, Plain, Queued, Scores, Workspace};

/// Labels have 32 bits, so their units order paths exactly only up to this many diagonal steps.
const EXACT_DIAGONALS: u64 = 33_460;
const HIGHEST_LABEL: Cost = 1 << 30;

/// A consistent heuristic whose change over a step depends only on a small class of the cell.
pub(crate) trait Heuristic: Plain {
    /// The number of different amounts above 0 by which f can rise.
    const FIFOS: usize;
    const CLASSES: usize;
    /// Whether a step can leave f as it is.
    const HAS_TIES: bool;

    fn estimate(units: Units, from: Point, goal: Point) -> Cost;

    fn class(from: Point, goal: Point) -> usize;
}

/// For one class of cell, the rise in f over each step and the list that the child joins.
#[derive(Clone, Copy, Default)]
struct Steps {
    rises: [u32; 8],
    rise_block: Block,
    lists: [u8; 8],
}

/// The steps of each class of cell, in units that fit the labels.
pub(crate) struct StepTable {
    classes: Vec<Steps>,
    units: Units,
}

impl Index for StepTable {
    fn bytes(&self) -> usize {
        size_of_val(&self.classes[..])
    }
}

#[derive(Default)]
pub(super) struct Memory {
    labels: Labels<u32>,
    queue: FifoQueue,
}

impl Workspace for Memory {
    #[inline]
    fn fit(&mut self, board: &Board) {
        self.labels.fit(board.len());
        self.queue.reserve(255);
    }
}

impl Memory {
    /// Gives up with `None` on a path of some 30,000 steps, where its labels would no longer be exact.
    pub fn search<H: Heuristic>(
        &mut self,
        board: &Board,
        table: &StepTable,
        query: Query,
        observer: &mut impl Observer,
    ) -> Option<Outcome> {
        let (start, goal, units) = (board.cell(query.start), board.cell(query.goal), table.units);
        let highest_f = if units == board.units { Cost::MAX } else { (EXACT_DIAGONALS - 2) * units.diagonal };
        let highest =
            highest_f.checked_sub(H::estimate(units, query.start, query.goal))?.min(HIGHEST_LABEL) as u32;
        // As locals, the compiler keeps their fields in registers.
        let (mut labels, mut queue) = (std::mem::take(&mut self.labels), std::mem::take(&mut self.queue));
        let classes = &table.classes[..H::CLASSES];
        let (mut cell, mut f) = (start, 0);
        let (mut expansions, mut generated, mut open, mut peak_open) = (0, 1, 0, 1);
        let entry = |cell: usize, label: u32| {
            let point = board.point(cell);
            let f = Cost::from(label) + H::estimate(units, query.start, query.goal);
            Queued::best(point, Scores::new(units, f - H::estimate(units, point, query.goal), f))
        };
        queue.clear();
        labels.set(start, f);
        observer.queue(&|| entry(start, 0));
        let arrived = 'search: loop {
            let point = board.point(cell);
            observer.expand(point);
            expansions += 1;
            if cell == goal || f > highest {
                break true;
            }
            let steps = &classes[H::class(point, query.goal)];
            for direction in
                directions(labels.improvable(cell, board.stride, f, &steps.rise_block) & board.moves[cell])
            {
                let (child, label) = (board.neighbour(cell, direction), f + steps.rises[direction]);
                labels.set(child, label);
                queue.push(steps.lists[direction].into(), label, child);
                observer.queue(&|| entry(child, label));
                generated += 1;
                open += 1;
            }
            if open > peak_open {
                peak_open = open;
                queue.reserve(open + STEPS.len());
            }
            if H::HAS_TIES
                && let Some(child) = queue.pop_stack()
            {
                cell = child;
                open -= 1;
                continue;
            }
            loop {
                let tied = if H::HAS_TIES { queue.pop_tied(f) } else { None };
                let Some(least) = tied.or_else(|| queue.pop_least(H::FIFOS)) else { break 'search false };
                (f, cell) = least;
                open -= 1;
                if labels.get(cell) == f {
                    break;
                }
            }
        };
        (self.labels, self.queue) = (labels, queue);
        let outcome = (f <= highest).then(|| {
            let path = arrived
                .then(|| board.path(start, goal, |cell| self.step_into::<H>(board, table, cell, query.goal)));
            Outcome::new(path, Counters::once_each(expansions, generated, peak_open))
        });
        self.labels.forget(f + 2 * units.diagonal as u32);
        outcome
    }

    /// The last step of a best path to `cell`.
    fn step_into<H: Heuristic>(&self, board: &Board, table: &StepTable, cell: usize, goal: Point) -> usize {
        let label = self.labels.get(cell);
        let rises = &table.classes[H::class(board.point(cell), goal)].rises;
        let back = directions(board.moves[cell]).find(|&back| {
            // There and back again, h cancels out and f rises by twice the step.
            let rise = 2 * table.units.step(back) as u32 - rises[back];
            rise <= label && self.labels.get(board.neighbour(cell, back)) == label - rise
        });
        opposite(back.expect("a label comes from a neighbour's"))
    }
}

impl StepTable {
    pub fn new<H: Heuristic>(board: &Board) -> Self {
        let units = board.rules.units_within(EXACT_DIAGONALS);
        let mut classes = vec![Steps::default(); H::CLASSES];
        let mut amounts = vec![0; STACK + 1];
        let goal = Point::default();
        // Every class occurs within three cells of the goal.
        for from in (-3..=3).flat_map(|y| (-3..=3).map(move |x| Point::new(x, y))) {
            let steps = &mut classes[H::class(from, goal)];
            for (direction, step) in STEPS.into_iter().enumerate() {
                let rise = units.step(direction) + H::estimate(units, from.step(step), goal)
                    - H::estimate(units, from, goal);
                let list = amounts.iter().position(|&amount| amount == rise).unwrap_or_else(|| {
                    amounts.push(rise);
                    amounts.len() - 1
                });
                (steps.rises[direction], steps.lists[direction]) = (rise as u32, list as u8);
            }
            steps.rise_block = block_of(steps.rises);
        }
        assert!(amounts.len() <= H::FIFOS + 1);
        Self { classes, units }
    }
}
