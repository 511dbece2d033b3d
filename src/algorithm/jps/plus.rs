//! `jps-plus`: jump point search that reads its jumps from a table, on grids without terrain.
//!
//! As in `jps`, the cells of a sweep are not queued. A jump point has the same successors in every search, so they
//! are read from the table once and kept side by side. Only the goal is new, and each expansion looks for it.

use super::pruning::Pruning;
use super::table::{JumpTable, jump_points};
use super::{NEEDS_FLAT_FLOOR, strict_units};
use crate::grid::{Cost, Point, Query, Regions, STEPS, opposite};
use crate::search::{
    Board, BucketQueue, Counters, Index, Labels, Method, Observer, Outcome, Progress, Queued, Refusal,
    Scores, Workspace, afford, grow,
};

/// The parent of the jump points that the start leads to.
const START: u32 = u32::MAX;

pub(crate) struct JpsPlus;

#[derive(Clone, Copy)]
struct Jump {
    /// Eight times the number of the jump point at which it ends, plus its last direction.
    arrival: u32,
    to: [u16; 2],
}

fn point([x, y]: [u16; 2]) -> Point {
    Point::new(x.into(), y.into())
}

pub(crate) struct Tables {
    table: JumpTable,
    regions: Regions,
    /// The number of each cell that is a jump point.
    numbers: Vec<u32>,
    /// For each arrival, where its successors begin. They end where those of the next begin.
    firsts: Vec<u32>,
    successors: Vec<Jump>,
}

impl Index for Tables {
    fn bytes(&self) -> usize {
        let lists = size_of_val(&self.firsts[..]) + size_of_val(&self.successors[..]);
        self.table.bytes() + self.regions.bytes() + size_of_val(&self.numbers[..]) + lists
    }
}

/// The best way to a jump point so far.
#[derive(Clone, Copy, Default)]
struct Visit {
    at: [u16; 2],
    parent: u32,
    /// Where its successors begin and end. Looking that up early takes a cache miss out of the wait for them.
    successors: [u32; 2],
}

#[derive(Default)]
pub(crate) struct Memory {
    costs: Labels<Cost>,
    visits: Vec<Visit>,
    queue: BucketQueue,
}

impl Workspace for Memory {}

impl Method for JpsPlus {
    type Index = Tables;
    type Workspace = Memory;

    fn index(&self, board: &Board, _: Progress) -> Result<Tables, Refusal> {
        if board.has_terrain {
            return Err(NEEDS_FLAT_FLOOR);
        }
        let for_cells = board.len() * (size_of::<[u8; 9]>() + size_of::<[u32; 2]>());
        afford(for_cells)?;
        let pruning = Pruning::of(board.rules.moves);
        let table = JumpTable::new(board, pruning, jump_points(board, pruning));
        let cells: Vec<usize> = (0..board.len()).filter(|&cell| table.ends[cell] != 0).collect();
        let (mut numbers, mut firsts, mut successors) = (vec![0; board.len()], vec![0], Vec::new());
        cells.iter().zip(0..).for_each(|(&cell, number)| numbers[cell] = number);
        for cell in cells {
            for ahead in 0..8 {
                if table.ends[cell] >> ahead & 1 == 1 {
                    let ways = pruning.onward(board, cell, ahead);
                    table.jumps(board, cell, ways, |to, last| {
                        successors.push(jump(board, &numbers, to, last))
                    });
                }
                firsts.push(successors.len() as u32);
            }
            afford(for_cells + size_of_val(&firsts[..]) + size_of_val(&successors[..]))?;
        }
        successors.shrink_to_fit();
        Ok(Tables { table, regions: board.regions(), numbers, firsts, successors })
    }

    fn fit(&self, tables: &Tables, memory: &mut Memory) {
        memory.costs.fit(tables.firsts.len() / 8);
        grow(&mut memory.visits, tables.firsts.len() / 8);
    }

    fn search(
        &self,
        board: &Board,
        Tables { table, regions, numbers, firsts, successors }: &Tables,
        memory: &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        if !regions.are_joined(query.start, query.goal) {
            return Outcome::cut_off();
        }
        let (units, goal) = (strict_units(board), Goal::new(board, table.pruning, query.goal));
        let h = |point| units.distance(point, query.goal);
        let (mut expansions, mut generated, mut peak_open, mut highest) = (0, 1, 1, 0);
        let queued = |point, g| Queued::best(point, Scores::new(units, g, g + h(point)));
        let mut offer =
            |memory: &mut Memory, observer: &mut _, (parent, from, g): (u32, Point, Cost), jump: Jump| {
                let (number, g) = (jump.arrival as usize / 8, g + units.distance(from, point(jump.to)));
                if g < memory.costs.get(number) {
                    memory.costs.set(number, g);
                    let successors = [0, 1].map(|next| firsts[jump.arrival as usize + next]);
                    memory.visits[number] = Visit { at: jump.to, parent, successors };
                    memory.queue.push(g + h(point(jump.to)), number);
                    Observer::queue(observer, &|| queued(point(jump.to), g));
                    (generated, highest) = (generated + 1, highest.max(g));
                }
            };
        memory.queue.restart_empty(h(query.start), 32 * units.straight);
        observer.queue(&|| queued(query.start, 0));
        let (mut here, mut list) = ((START, query.start, 0), None::<[u32; 2]>);
        loop {
            observer.expand(here.1);
            expansions += 1;
            // h is then exact, and nothing in the queue has a lower f.
            if goal.is_one_jump_from(here.1) {
                break;
            }
            match list {
                Some([first, end]) => successors[first as usize..end as usize]
                    .iter()
                    .for_each(|&jump| offer(memory, observer, here, jump)),
                None => table.jumps(board, board.cell(query.start), u8::MAX, |to, last| {
                    offer(memory, observer, here, jump(board, numbers, to, last));
                }),
            }
            peak_open = peak_open.max(memory.queue.len());
            (here, list) = loop {
                let (f, number) = memory.queue.pop().expect("the goal is in this region");
                let (g, visit) = (memory.costs.get(number), memory.visits[number]);
                if f == g + h(point(visit.at)) {
                    break ((number as u32, point(visit.at), g), Some(visit.successors));
                }
            };
        }
        memory.costs.forget(highest);
        if here.1 != query.goal {
            observer.queue(&|| queued(query.goal, here.2 + h(here.1)));
            observer.expand(query.goal);
            (expansions, generated) = (expansions + 1, generated + 1);
        }
        let steps = (here.2 + h(here.1)) / units.straight;
        let path = memory.path(table.pruning, query, here.0, steps as usize);
        Outcome::new(Some(path), Counters::once_each(expansions, generated, peak_open))
    }
}

fn jump(board: &Board, numbers: &[u32], to: usize, last: usize) -> Jump {
    let point = board.point(to);
    Jump { arrival: numbers[to] * 8 + last as u32, to: [point.x as u16, point.y as u16] }
}

impl Memory {
    /// Every cell of a path of about so many `steps`, whose last jump point is `number`.
    fn path(&self, pruning: &Pruning, query: Query, mut number: u32, steps: usize) -> Vec<Point> {
        let mut path = Vec::with_capacity(steps + 2);
        path.push(query.goal);
        loop {
            let visit = self.visits.get(number as usize);
            let origin = visit.map_or(query.start, |visit| point(visit.at));
            for (ahead, steps) in pruning.legs(origin, path[path.len() - 1]).into_iter().rev() {
                path.extend(path[path.len() - 1].ray(STEPS[opposite(ahead)], steps as u64));
            }
            let Some(visit) = visit else { break };
            number = visit.parent;
        }
        path.reverse();
        path
    }
}

struct Goal<'a> {
    board: &'a Board,
    pruning: &'a Pruning,
    point: Point,
    /// For each straight direction, the longest run that ends at the goal.
    runs: [usize; 4],
    longest_run: u64,
}

impl<'a> Goal<'a> {
    fn new(board: &'a Board, pruning: &'a Pruning, point: Point) -> Self {
        let runs = [0, 1, 2, 3].map(|ahead| board.free_steps(board.cell(point), opposite(ahead), usize::MAX));
        Self { board, pruning, point, runs, longest_run: runs.into_iter().fold(0, usize::max) as u64 }
    }

    #[inline(always)]
    fn is_one_jump_from(&self, from: Point) -> bool {
        self.pruning.lengths(from, self.point).1 <= self.longest_run && {
            let [(sweep, swept), (run, rest)] = self.pruning.legs(from, self.point);
            rest <= self.runs[run % 4] && self.board.free_steps(self.board.cell(from), sweep, swept) == swept
        }
    }
}
