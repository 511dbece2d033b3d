//! The `pathfinding` crate at its best: integer ids and costs, precomputed moves, no allocation for successors.

use std::hint::black_box;

use pathfinding::prelude::{astar, bfs, dijkstra};

const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;
const STEPS: [(i32, i32); 8] = [(0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, 1), (1, -1)];

pub type Cell = (i32, i32);

/// Plays by the Moving AI rules. Without `TERRAIN`, no weight is looked up. Each search gives its path's length.
pub struct Peer<const TERRAIN: bool> {
    stride: i32,
    weights: Vec<u8>,
    masks: Vec<u8>,
}

impl<const TERRAIN: bool> Peer<TERRAIN> {
    /// `weight` is 0 for a wall.
    pub fn new(width: i32, height: i32, weight: impl Fn(Cell) -> u8) -> Self {
        // Once glibc has freed a block this large, it keeps smaller ones. Otherwise the crate's tables go back
        // to the system after each query, and page faults can add over half to its time.
        drop(black_box(Vec::<u8>::with_capacity(31 << 20)));
        let stride = width + 2;
        let cells = (0..stride * (height + 2)).map(|id| (id % stride - 1, id / stride - 1));
        let is_inside = |(x, y)| (0..width).contains(&x) && (0..height).contains(&y);
        let weights: Vec<u8> = cells.map(|cell| if is_inside(cell) { weight(cell) } else { 0 }).collect();
        let is_legal = |id: i32, (dx, dy): Cell| {
            [0, dx, dy * stride, dx + dy * stride].iter().all(|to| weights[(id + to) as usize] > 0)
        };
        let mask = |id| (0..8).map(|step| u8::from(is_legal(id, STEPS[step])) << step).sum();
        Self { stride, masks: (0..weights.len() as i32).map(mask).collect(), weights }
    }

    pub fn astar(&self, start: Cell, goal: Cell) -> Option<usize> {
        let octile = |&id: &i32| {
            let (dx, dy) = ((id % self.stride).abs_diff(goal.0 + 1), (id / self.stride).abs_diff(goal.1 + 1));
            u64::from(dx.max(dy)) * STRAIGHT + u64::from(dx.min(dy)) * (DIAGONAL - STRAIGHT)
        };
        let goal = self.id(goal);
        Some(astar(&self.id(start), |&id| self.successors(id), octile, |&id| id == goal)?.0.len())
    }

    pub fn dijkstra(&self, start: Cell, goal: Cell) -> Option<usize> {
        let goal = self.id(goal);
        Some(dijkstra(&self.id(start), |&id| self.successors(id), |&id| id == goal)?.0.len())
    }

    pub fn bfs(&self, start: Cell, goal: Cell) -> Option<usize> {
        let goal = self.id(goal);
        Some(bfs(&self.id(start), |&id| self.successors(id).map(|step| step.0), |&id| id == goal)?.len())
    }

    fn id(&self, (x, y): Cell) -> i32 {
        (y + 1) * self.stride + x + 1
    }

    #[inline]
    fn successors(&self, id: i32) -> impl Iterator<Item = (i32, u64)> {
        let mask = self.masks[id as usize];
        (0..8).filter(move |step| mask >> step & 1 == 1).map(move |step| {
            let to = id + STEPS[step].0 + STEPS[step].1 * self.stride;
            let weight = if TERRAIN { self.weights[to as usize].into() } else { 1 };
            (to, weight * if step < 4 { STRAIGHT } else { DIAGONAL })
        })
    }
}
