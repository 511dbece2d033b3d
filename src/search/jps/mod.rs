//! `jps`: jump point search, on grids without terrain. Runs are scanned a word at a time, and the cells of a
//! sweep are not queued.

mod pruning;
mod stops;

use pruning::Pruning;
use stops::Stops;

use super::calendar::Calendar;
use super::{Board, Counters, Observer, Outcome, Tree};
use crate::grid::{Cost, Moves, Point, Query, STEPS, Size, Units, WALL, directions, opposite};

/// The workspace, reused from query to query, with what has been prepared for the present grid.
#[derive(Default)]
pub(crate) struct Jps {
    pruning: Option<Pruning>,
    stops: Option<Stops>,
    parents: Vec<u32>,
    queue: Calendar,
}

/// One search in progress.
struct Jumper<'a> {
    board: &'a Board,
    pruning: &'a Pruning,
    stops: &'a Stops,
    units: Units,
    goal: Point,
    tree: &'a mut Tree,
    parents: &'a mut [u32],
    queue: &'a mut Calendar,
    expanding: usize,
    generated: usize,
}

/// A cell on the way, and the cost of getting there.
#[derive(Clone, Copy)]
struct Spot {
    point: Point,
    cell: usize,
    g: Cost,
}

impl Jps {
    pub fn forget_grid(&mut self) {
        self.stops = None;
    }

    pub fn prepare(&mut self, board: &Board) {
        self.pruning.take_if(|pruning| pruning.moves != board.rules.moves);
        let pruning = self.pruning.get_or_insert_with(|| Pruning::new(board.rules.moves));
        self.stops.get_or_insert_with(|| Stops::new(board, pruning));
        self.parents.resize(board.len().max(self.parents.len()), 0);
    }

    pub fn search(
        &mut self,
        board: &Board,
        tree: &mut Tree,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let (start, goal, units) = (board.cell(query.start), board.cell(query.goal), strict_units(board));
        let (pruning, stops) = self.pruning.as_ref().zip(self.stops.as_ref()).expect("prepared");
        tree.plant(start);
        self.queue.restart(units.distance(query.start, query.goal), start, 32 * units.straight);
        let (parents, queue) = (&mut self.parents[..], &mut self.queue);
        let mut jumper = Jumper {
            board,
            pruning,
            stops,
            units,
            goal: query.goal,
            tree,
            parents,
            queue,
            expanding: start,
            generated: 1,
        };
        let (mut expansions, mut peak_open) = (0, 1);
        let path = loop {
            let Some((f, cell)) = jumper.queue.pop() else { break None };
            let spot = Spot { point: board.point(cell), cell, g: jumper.tree.cost(cell) };
            if f != spot.g + units.distance(spot.point, query.goal) {
                continue;
            }
            observer.expand(spot.point);
            expansions += 1;
            if cell == goal {
                break Some(jumper.path(start, goal));
            }
            jumper.expand(spot, cell == start);
            peak_open = peak_open.max(jumper.queue.len());
        };
        Outcome { path, counters: Counters::once_each(expansions, jumper.generated, peak_open) }
    }
}

/// Pruning needs a diagonal to cost more than one straight step and less than two. At either end it is moved
/// inward by less than any path can add up to a step, so what is optimal then was optimal before.
fn strict_units(board: &Board) -> Units {
    let (Units { straight, diagonal }, fine) = (board.units, 2 * Size::MAX_CELLS);
    match board.rules.moves {
        Moves::Four => board.units,
        _ if diagonal == straight => Units { straight: fine, diagonal: fine + 1 },
        _ if diagonal == 2 * straight => Units { straight: fine, diagonal: 2 * fine - 1 },
        _ => board.units,
    }
}

impl Jumper<'_> {
    #[inline(always)]
    fn expand(&mut self, spot: Spot, is_start: bool) {
        let (here, ahead) = (self.board.moves[spot.cell], self.tree.step_in(spot.cell));
        let before = self.board.moves[self.board.neighbour(spot.cell, opposite(ahead))];
        self.expanding = spot.cell;
        for ahead in directions(if is_start { here } else { self.pruning.successors(ahead, here, before) }) {
            match self.pruning.branches[ahead] {
                Some(branches) => self.sweep(spot, ahead, branches),
                None => self.run(spot, ahead),
            }
        }
    }

    #[inline(always)]
    fn moved(&self, spot: Spot, ahead: usize, steps: usize) -> Spot {
        let (dx, dy) = STEPS[ahead % 8];
        Spot {
            point: spot.point.step((dx * steps as i32, dy * steps as i32)),
            cell: self.board.beyond(spot.cell, ahead, steps),
            g: spot.g + self.units.step(ahead) * steps as Cost,
        }
    }

    #[inline(always)]
    fn sweep(&mut self, mut spot: Spot, ahead: usize, [one, other]: [usize; 2]) {
        let mut here = self.board.moves[spot.cell];
        while here >> ahead & 1 == 1 {
            spot = self.moved(spot, ahead, 1);
            let before = std::mem::replace(&mut here, self.board.moves[spot.cell]);
            if spot.point == self.goal || self.pruning.forced(ahead, here, before) != 0 {
                return self.offer(spot, ahead);
            }
            // Whatever lies beyond a cell that has a cheaper way to it is not on a best path.
            if !self.tree.pass_through(spot.cell, spot.g) {
                return;
            }
            self.run(spot, one);
            self.run(spot, other);
        }
    }

    #[inline(always)]
    fn run(&mut self, from: Spot, ahead: usize) {
        let mut steps = self.stops.distance(from.point, ahead);
        if from.point.x == self.goal.x || from.point.y == self.goal.y {
            std::hint::cold_path();
            if from.point.toward(self.goal) == STEPS[ahead] {
                steps = steps.min(from.point.manhattan(self.goal) as usize);
            }
        }
        let stop = self.moved(from, ahead, steps);
        if self.board.weights[stop.cell] != WALL {
            self.offer(stop, ahead);
        }
    }

    #[inline(always)]
    fn offer(&mut self, spot: Spot, ahead: usize) {
        if spot.g < self.tree.cost(spot.cell) {
            self.tree.set(spot.cell, spot.g, ahead);
            self.parents[spot.cell] = self.expanding as u32;
            self.queue.push(spot.g + self.units.distance(spot.point, self.goal), spot.cell);
            self.generated += 1;
        }
    }

    /// Every cell of the path. Going back from a jump point, the run comes before the sweep.
    fn path(&self, start: usize, goal: usize) -> Vec<Point> {
        let (mut cell, mut point) = (goal, self.goal);
        let mut path = Vec::with_capacity((self.tree.cost(goal) / self.units.straight) as usize + 1);
        path.push(point);
        while cell != start {
            let (run, parent) = (STEPS[opposite(self.tree.step_in(cell))], self.parents[cell] as usize);
            let origin = self.board.point(parent);
            let (dx, dy) = point.span(origin);
            let steps = if self.pruning.moves == Moves::Four { dx } else { dx.abs_diff(dy) };
            path.extend((1..=steps as i32).map(|step| point.step((run.0 * step, run.1 * step))));
            let turn = path[path.len() - 1];
            let (sweep, (dx, dy)) = (turn.toward(origin), turn.span(origin));
            path.extend((1..=dx.max(dy) as i32).map(|step| turn.step((sweep.0 * step, sweep.1 * step))));
            (cell, point) = (parent, origin);
        }
        path.reverse();
        path
    }
}
