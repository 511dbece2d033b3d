//! The shortest line under an any-angle rule. It shares no code with the searches that it judges.
//!
//! A shortest line turns only at a corner: a grid point with just one wall among its four cells. It passes there
//! without heading into that wall or straight out of it. So this is A* over the corners, each joined to those that it
//! sees.

mod scan;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::grid::{Anchor, Grid, Point, Position, Query, STEPS, Step};
use scan::{HalfPoint, Scanner};

const QUADRANTS: [Step; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const UNLABELLED: u32 = u32::MAX;

/// Finds shortest lines on one grid.
pub(crate) struct LineOracle {
    anchor: Anchor,
    scanner: Scanner,
    /// For each corner, the best way to it in this search.
    ways: Vec<Option<Way>>,
    reached: Vec<usize>,
    /// For each cell. A region is labelled when a search first starts in it.
    regions: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Way {
    length: f64,
    /// The corner before it, or `None` for the start.
    before: Option<usize>,
    /// The quadrant in which a line that has come this way can go on.
    onward: Step,
    is_expanded: bool,
}

impl LineOracle {
    pub fn new(grid: &Grid, anchor: Anchor) -> Self {
        let scanner = Scanner::new(grid);
        let (ways, regions) = (vec![None; scanner.corners.len()], vec![UNLABELLED; grid.size().cells()]);
        Self { anchor, scanner, ways, reached: Vec::new(), regions }
    }

    /// A shortest line and its length, if there is one. `grid` is that of [`Self::new`], and both ends are floor.
    pub fn shortest(&mut self, grid: &Grid, query: Query) -> Option<(Vec<Position>, f64)> {
        let (floor, [start, goal]) =
            (grid.floor_for_lines(self.anchor), [query.start, query.goal].map(Position::from));
        if start == goal {
            return Some((vec![start], 0.0));
        }
        if floor.sees_goal(query.start, start, query.goal) {
            return Some((vec![start, goal], start.distance(goal)));
        }
        if !self.are_joined(grid, query) {
            return None;
        }
        self.reached.drain(..).for_each(|corner| self.ways[corner] = None);
        let mut queue = Queue::new();
        for quadrant in self.quadrants_of_start(grid, query.start) {
            self.offer_all_in_sight(
                HalfPoint::of(query.start, self.anchor),
                None,
                quadrant,
                goal,
                &mut queue,
            );
        }
        while let Some(Reverse((_, corner))) = queue.pop() {
            let way = self.ways[corner].as_mut().expect("it was queued");
            if std::mem::replace(&mut way.is_expanded, true) {
                continue;
            }
            let Way { length, onward, .. } = *way;
            let here = &self.scanner.corners[corner];
            let position = here.at.position(self.anchor);
            // Its f is then the length of a real line, and nothing in the queue has a lower one.
            if floor.sees_goal(here.floor_opposite_its_wall(), position, query.goal) {
                return Some((self.line_through(corner, start, goal), length + position.distance(goal)));
            }
            self.offer_all_in_sight(here.at, Some(corner), onward, goal, &mut queue);
        }
        None
    }

    /// A line reaches just the cells that four moves do. Without this test, a goal that is cut off would take a scan from
    /// every corner. The searches have labels of regions too, but a fault in those must not reach the judge.
    fn are_joined(&mut self, grid: &Grid, query: Query) -> bool {
        let size = grid.size();
        if self.regions[size.index(query.start)] == UNLABELLED {
            let label = size.index(query.start) as u32;
            self.regions[size.index(query.start)] = label;
            let mut waiting = VecDeque::from([query.start]);
            while let Some(cell) = waiting.pop_front() {
                for next in STEPS[..4].iter().map(|&step| cell.step(step)) {
                    if grid.is_open(next) && self.regions[size.index(next)] == UNLABELLED {
                        self.regions[size.index(next)] = label;
                        waiting.push_back(next);
                    }
                }
            }
        }
        self.regions[size.index(query.start)] == self.regions[size.index(query.goal)]
    }

    /// A start on a gap may leave only through its own cell.
    fn quadrants_of_start(&self, grid: &Grid, start: Point) -> Vec<Step> {
        let is_shut_in = !grid.is_open(start.step((-1, 0))) && !grid.is_open(start.step((0, -1)));
        if self.anchor == Anchor::TopLeftCorner && is_shut_in { vec![(1, 1)] } else { QUADRANTS.into() }
    }

    fn offer_all_in_sight(
        &mut self,
        from: HalfPoint,
        before: Option<usize>,
        quadrant: Step,
        goal: Position,
        queue: &mut Queue,
    ) {
        let so_far = before.and_then(|corner| self.ways[corner]).map_or(0.0, |way| way.length);
        self.scanner.each_corner_in_sight(from, quadrant, |corner| {
            let to = &self.scanner.corners[corner];
            let Some(onward) = to.quadrant_beyond(from) else { return };
            let position = to.at.position(self.anchor);
            let length = so_far + from.position(self.anchor).distance(position);
            match self.ways[corner] {
                Some(known) if known.is_expanded || known.length <= length => return,
                Some(_) => {}
                None => self.reached.push(corner),
            }
            self.ways[corner] = Some(Way { length, before, onward, is_expanded: false });
            queue.push(Reverse(((length + position.distance(goal)).to_bits(), corner)));
        });
    }

    fn line_through(&self, last: usize, start: Position, goal: Position) -> Vec<Position> {
        let corners = std::iter::successors(Some(last), |&corner| self.ways[corner]?.before);
        let mut line = vec![goal];
        line.extend(corners.map(|corner| self.scanner.corners[corner].at.position(self.anchor)));
        line.push(start);
        line.reverse();
        // The goal may itself be a corner.
        line.dedup();
        line
    }
}

/// Each entry is the bits of f, which are in the order of the numbers, and a corner.
type Queue = BinaryHeap<Reverse<(u64, usize)>>;

#[cfg(test)]
mod tests;
