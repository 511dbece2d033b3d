//! `theta` and `lazy-theta`: A* in which a vertex may take its parent's parent, if it can see it.
//!
//! Basic Theta* (Nash, Daniel, Koenig and Felner, 2007) tests that line of sight before it queues a vertex. Lazy Theta*
//! (Nash, Koenig and Tovey, 2010) assumes it, and tests it when the vertex is expanded. Neither reopens a vertex.
//!
//! They report no open list. The viewer shows the cell that queued another as its parent, and here that is seldom true.

use wide::i32x4;

use super::half_point::HalfPoint;
use super::lattice::Lattice;
use super::ring::Ring;
use super::sight_cache::SightCache;
use crate::grid::{Point, Query, STEPS, directions};
use crate::search::neighbours::{block_around, block_mask};
use crate::search::{Board, Counters, Method, Observer, Outcome, Progress, Refusal, Workspace, grow};

/// In the place of a parent. No vertex has this number.
const UNSEEN: u32 = 0;
/// Set in the parent of a vertex that has been expanded. It is the sign bit, so one vector operation tests several vertices.
const CLOSED: u32 = 1 << 31;

pub(crate) struct Theta {
    pub is_lazy: bool,
}

#[derive(Default)]
pub(crate) struct Memory {
    parents: Vec<u32>,
    /// Kept only for the vertices that are parents, which are few. To work out the others is faster than to fetch them.
    g: Vec<f64>,
    open: Ring,
    sight: SightCache,
}

impl Workspace for Memory {
    fn fit(&mut self, board: &Board) {
        // The neighbours of the vertices on the bottom edge lie beyond the board.
        grow(&mut self.parents, board.len() + board.stride);
        grow(&mut self.g, board.len());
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
        let Memory { parents, g, open, sight } = memory;
        let start = Vertex { number: board.cell(query.start), point: query.start };
        sight.forget();
        open.restart(distance(query.start, query.goal));
        g[start.number] = 0.0;
        let (goal, is_lazy) = (query.goal, self.is_lazy);
        let mut search = Search { board, lattice, goal, is_lazy, parents, g, open, sight };
        search.queue(start, start, 0.0);
        let (mut expansions, mut peak_open) = (0, 1);
        let path = loop {
            let Some(vertex) = search.take_next() else { break None };
            observer.expand(HalfPoint::of(vertex.point, lattice.anchor).cell_to_show(board));
            expansions += 1;
            if vertex.point == query.goal {
                break Some(search.path(start, vertex));
            }
            search.expand(vertex);
            peak_open = peak_open.max(search.open.len());
        };
        let generated = memory.open.pushed().len();
        memory.open.pushed().for_each(|vertex| memory.parents[vertex] = UNSEEN);
        Outcome::new(path, Counters::once_each(expansions, generated, peak_open))
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Vertex {
    number: usize,
    point: Point,
}

struct Search<'a> {
    board: &'a Board,
    lattice: &'a Lattice,
    goal: Point,
    is_lazy: bool,
    parents: &'a mut [u32],
    g: &'a mut [f64],
    open: &'a mut Ring,
    sight: &'a mut SightCache,
}

impl Search<'_> {
    #[inline(always)]
    fn vertex(&self, number: usize) -> Vertex {
        // The board would take a vertex on the right edge for the left border of the next row.
        Vertex { number, point: self.board.point(number - 1).step((1, 0)) }
    }

    #[inline(always)]
    fn neighbour(&self, vertex: Vertex, direction: usize) -> Vertex {
        let number = self.board.neighbour(vertex.number, direction);
        Vertex { number, point: vertex.point.step(STEPS[direction % 8]) }
    }

    #[inline(always)]
    fn parent(&self, vertex: Vertex) -> Vertex {
        self.vertex((self.parents[vertex.number] & !CLOSED) as usize)
    }

    #[inline(always)]
    fn is_closed(&self, vertex: Vertex) -> bool {
        self.parents[vertex.number] & CLOSED != 0
    }

    #[inline(always)]
    fn g_by_way_of(&self, parent: Vertex, child: Vertex) -> f64 {
        self.g[parent.number] + distance(parent.point, child.point)
    }

    #[inline(always)]
    fn g(&self, vertex: Vertex) -> f64 {
        self.g_by_way_of(self.parent(vertex), vertex)
    }

    #[inline(always)]
    fn sees(&mut self, vertex: Vertex, parent: Vertex) -> bool {
        let [from, parent] = [vertex, parent].map(|end| HalfPoint::of(end.point, self.lattice.anchor));
        self.sight.is_in_sight(&self.lattice.floor, from, parent)
    }

    #[inline(always)]
    fn queue(&mut self, vertex: Vertex, parent: Vertex, g: f64) {
        self.parents[vertex.number] = parent.number as u32;
        self.open.push(g + distance(vertex.point, self.goal), vertex.number);
    }

    /// Takes the best vertex from the open list, passing over the older entries of those that are closed.
    #[inline(always)]
    fn take_next(&mut self) -> Option<Vertex> {
        loop {
            let number = self.open.pop()?;
            let vertex = self.vertex(number);
            if self.is_closed(vertex) {
                continue;
            }
            if self.is_lazy && self.parent(vertex) != vertex && !self.sees(vertex, self.parent(vertex)) {
                self.adopt_best_neighbour(vertex);
            }
            return Some(vertex);
        }
    }

    /// Lazy Theta*'s repair of a vertex that cannot see the parent that it was given.
    #[inline(always)]
    fn adopt_best_neighbour(&mut self, vertex: Vertex) {
        let (_, parent) = directions(self.lattice.moves[vertex.number])
            .map(|direction| self.neighbour(vertex, direction))
            .filter(|&neighbour| self.is_closed(neighbour))
            .map(|neighbour| (self.g(neighbour) + distance(neighbour.point, vertex.point), neighbour))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("a closed neighbour queued it");
        self.g[parent.number] = self.g(parent);
        self.parents[vertex.number] = parent.number as u32;
    }

    #[inline(always)]
    fn expand(&mut self, vertex: Vertex) {
        let (parent, moves) = (self.parent(vertex), self.lattice.moves[vertex.number]);
        // A neighbour that is closed, or has this parent already, can gain nothing.
        let parents = block_around(self.parents, vertex.number, self.board.stride);
        self.parents[vertex.number] |= CLOSED;
        let (unseen, same) = (i32x4::splat(UNSEEN as i32), i32x4::splat(parent.number as i32));
        let is_unseen = block_mask(|row| parents[row].simd_eq(unseen));
        let has_other_parent = block_mask(|row| parents[row].simd_gt(unseen) & !parents[row].simd_eq(same));
        for direction in directions(moves & (is_unseen | has_other_parent)) {
            let child = self.neighbour(vertex, direction);
            let (straight, mut known) = (self.g_by_way_of(parent, child), f64::INFINITY);
            if has_other_parent >> direction & 1 == 1 {
                known = self.g(child);
                // The way through `vertex` is no shorter than the straight one, so there is no need to look.
                if straight >= known {
                    continue;
                }
            }
            if self.is_lazy || self.sees(child, parent) {
                self.queue(child, parent, straight);
                continue;
            }
            let g = self.g_by_way_of(parent, vertex);
            self.g[vertex.number] = g;
            let bent = g + distance(vertex.point, child.point);
            if bent < known {
                self.queue(child, vertex, bent);
            }
        }
    }

    fn path(&self, start: Vertex, goal: Vertex) -> Vec<Point> {
        let back =
            std::iter::successors(Some(goal), |&vertex| (vertex != start).then(|| self.parent(vertex)));
        let mut path: Vec<Point> = back.map(|vertex| vertex.point).collect();
        path.reverse();
        path
    }
}

#[inline(always)]
fn distance(from: Point, to: Point) -> f64 {
    let (dx, dy) = (f64::from(to.x - from.x), f64::from(to.y - from.y));
    (dx * dx + dy * dy).sqrt()
}
