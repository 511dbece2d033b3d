//! `theta` and `lazy-theta`: A* in which a vertex may take its parent's parent, if it can see it.
//!
//! Basic Theta* (Nash, Daniel, Koenig and Felner, 2007) tests that line of sight before it queues a vertex. Lazy Theta*
//! (Nash, Koenig and Tovey, 2010) assumes it, and tests it when the vertex is expanded. Neither reopens a vertex.

use super::lattice::Lattice;
use super::spot::Spot;
use crate::grid::{Cost, Point, Query, STEPS, directions};
use crate::search::neighbours::mask;
use crate::search::{
    Board, BucketQueue, Counters, Method, Observer, Outcome, Progress, Refusal, Workspace, grow,
};

/// The open list counts f in these parts of a cell.
const PARTS: f64 = (1u64 << 24) as f64;
/// A step raises f by at most twice its length.
const STEEPEST_RISE: Cost = 3 * PARTS as Cost;

pub(crate) struct Theta {
    pub is_lazy: bool,
}

/// A point that takes four bytes.
#[derive(Clone, Copy, Default, PartialEq)]
struct Vertex(u32);

impl Vertex {
    fn at(point: Point) -> Self {
        Self((point.y as u32) << 16 | point.x as u32)
    }

    fn point(self) -> Point {
        Point::new((self.0 & 0xffff) as i32, (self.0 >> 16) as i32)
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    g: f64,
    parent: Vertex,
    /// [`Memory::open_mark`] or [`Memory::closed_mark`]. Anything less is from an earlier search.
    mark: u32,
}

#[derive(Default)]
pub(crate) struct Memory {
    nodes: Vec<Node>,
    open: BucketQueue,
    open_mark: u32,
    closed_mark: u32,
}

impl Workspace for Memory {
    fn fit(&mut self, board: &Board) {
        // The neighbours of the vertices on the bottom edge lie beyond the board.
        grow(&mut self.nodes, board.len() + board.stride);
    }
}

impl Memory {
    fn forget(&mut self) {
        if self.closed_mark > u32::MAX - 2 {
            self.nodes.fill(Node::default());
            self.closed_mark = 0;
        }
        (self.open_mark, self.closed_mark) = (self.closed_mark + 1, self.closed_mark + 2);
    }
}

impl Method for Theta {
    type Index = Lattice;
    type Workspace = Memory;

    fn index(&self, board: &Board, _: Progress) -> Result<Lattice, Refusal> {
        Lattice::new(board)
    }

    fn search(
        &self,
        board: &Board,
        lattice: &Lattice,
        memory: &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let mut search =
            Search { board, lattice, memory, goal: query.goal, is_lazy: self.is_lazy, generated: 0 };
        search.begin(query.start);
        let (mut expansions, mut peak_open) = (0, 1);
        let path = loop {
            let Some(point) = search.close_next() else { break None };
            observer.expand(Spot::of(point, lattice.anchor).cell_to_show(board));
            expansions += 1;
            if point == query.goal {
                break Some(search.path_from(query.start));
            }
            search.expand(point);
            peak_open = peak_open.max(search.memory.open.len());
        };
        Outcome::new(path, Counters::once_each(expansions, search.generated, peak_open))
    }
}

struct Search<'a> {
    board: &'a Board,
    lattice: &'a Lattice,
    memory: &'a mut Memory,
    goal: Point,
    is_lazy: bool,
    generated: usize,
}

impl Search<'_> {
    fn begin(&mut self, start: Point) {
        self.memory.forget();
        self.memory.open.restart_empty(key(distance(start, self.goal)), STEEPEST_RISE);
        self.queue(start, start, 0.0);
    }

    #[inline(always)]
    fn node(&self, point: Point) -> Node {
        self.memory.nodes[self.board.cell(point)]
    }

    #[inline(always)]
    fn queue(&mut self, point: Point, parent: Point, g: f64) {
        let node = Node { g, parent: Vertex::at(parent), mark: self.memory.open_mark };
        self.memory.nodes[self.board.cell(point)] = node;
        self.memory.open.push_any(key(g + distance(point, self.goal)), Vertex::at(point).0 as usize);
        self.generated += 1;
    }

    /// Takes the best vertex from the open list, passing over the older entries of those that are closed.
    #[inline(always)]
    fn close_next(&mut self) -> Option<Point> {
        loop {
            let point = Vertex(self.memory.open.pop()?.1 as u32).point();
            let Node { parent, mark, .. } = self.node(point);
            if mark == self.memory.closed_mark {
                continue;
            }
            if self.is_lazy && parent.point() != point && !self.sees(point, parent.point()) {
                self.adopt_best_neighbour(point);
            }
            self.memory.nodes[self.board.cell(point)].mark = self.memory.closed_mark;
            return Some(point);
        }
    }

    /// Lazy Theta*'s repair of a vertex that cannot see the parent that it was given.
    fn adopt_best_neighbour(&mut self, point: Point) {
        let (cell, mut best) = (self.board.cell(point), (f64::INFINITY, point));
        for neighbour in directions(self.lattice.moves[cell]).map(|direction| point.step(STEPS[direction])) {
            let node = self.node(neighbour);
            let g = node.g + distance(neighbour, point);
            if node.mark == self.memory.closed_mark && g < best.0 {
                best = (g, neighbour);
            }
        }
        let node = &mut self.memory.nodes[cell];
        (node.g, node.parent) = (best.0, Vertex::at(best.1));
    }

    #[inline(always)]
    fn expand(&mut self, point: Point) {
        let (cell, here) = (self.board.cell(point), self.node(point));
        let (parent, open_mark) = (here.parent.point(), self.memory.open_mark);
        let parent_g = self.node(parent).g;
        // A neighbour that has the same parent already can gain nothing.
        let may_gain = mask(|direction| {
            let node = &self.memory.nodes[self.board.neighbour(cell, direction)];
            (node.mark < open_mark) | (node.mark == open_mark) & (node.parent != here.parent)
        });
        for direction in directions(self.lattice.moves[cell] & may_gain) {
            let child = point.step(STEPS[direction]);
            let known = self.node(child);
            let known_g = if known.mark == open_mark { known.g } else { f64::INFINITY };
            let straight = parent_g + distance(parent, child);
            // The way through `point` is no shorter than the straight one, so there is no need to look.
            if straight >= known_g {
                continue;
            }
            if self.is_lazy || self.sees(child, parent) {
                self.queue(child, parent, straight);
            } else if here.g + distance(point, child) < known_g {
                self.queue(child, point, here.g + distance(point, child));
            }
        }
    }

    /// Most lines need not be followed. The line to `target` passes between two neighbours of `point`. If both see
    /// the target, then so does `point`, because no wall fits between their lines.
    #[inline(always)]
    fn sees(&self, point: Point, target: Point) -> bool {
        let ((dx, dy), (columns, rows)) = (point.toward(target), point.span(target));
        let straight = (if columns >= rows { dx } else { 0 }, if rows >= columns { dy } else { 0 });
        let cell = self.board.cell(point);
        let least_sure_mark = if self.is_lazy { self.memory.closed_mark } else { self.memory.open_mark };
        let is_witness = |(dx, dy): (i32, i32)| {
            let direction = DIRECTIONS[(3 * dy + dx + 4) as usize];
            let node = &self.memory.nodes[self.board.neighbour(cell, direction)];
            (self.lattice.moves[cell] >> direction & 1 == 1)
                & (node.mark >= least_sure_mark)
                & (node.parent == Vertex::at(target))
        };
        is_witness((dx, dy)) & is_witness(straight) || self.lattice.is_in_sight(point, target)
    }

    fn path_from(&self, start: Point) -> Vec<Point> {
        let parent = |&point: &Point| (point != start).then(|| self.node(point).parent.point());
        let mut path: Vec<Point> = std::iter::successors(Some(self.goal), parent).collect();
        path.reverse();
        path
    }
}

/// The direction of the step to each cell of a 3x3 block, in reading order. The middle has none.
const DIRECTIONS: [usize; 9] = [4, 0, 7, 1, 0, 3, 5, 2, 6];

#[inline(always)]
fn distance(from: Point, to: Point) -> f64 {
    let (dx, dy) = (f64::from(to.x - from.x), f64::from(to.y - from.y));
    (dx * dx + dy * dy).sqrt()
}

#[inline(always)]
fn key(f: f64) -> Cost {
    // The conversion to a signed number is the quicker one.
    (f * PARTS) as i64 as Cost
}
