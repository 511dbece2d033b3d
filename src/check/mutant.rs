//! Faulty searches of our own, in many tie and neighbour orders. They choose the grids that are worth asking, and
//! stand model for a solver that is being diagnosed.

use crate::grid::{Cost, Moves, Point, Query, STEPS};
use crate::search::Board;
use crate::util::random::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fault {
    None,
    /// An open cell keeps the first way that reached it, or takes the latest.
    FirstWay,
    LastWay,
    /// A cheaper way changes all but the cell's entry in the queue.
    StalePlace,
    /// It changes the entry too, but leaves it where it is in the heap.
    StaleHeap,
    StaleParent,
    StaleCost,
    GoalWhenQueued,
    /// A step costs what the step before it should have.
    PreviousStep,
    /// h is that of the cell being expanded.
    ParentsEstimate,
    /// The heap is popped as a plain list would be, or pushed to.
    ListPop,
    ListPush,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Estimate {
    Zero,
    Chebyshev,
    Euclidean,
    /// The cost on open floor.
    Exact,
    Manhattan,
    Squared,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Ties {
    Oldest,
    Newest,
    LowestH,
    LowestG,
    /// By x and then y, or the other way.
    Cell(bool),
    /// However Python's `heapq` has them.
    Heap,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mutant {
    pub fault: Fault,
    pub estimate: Estimate,
    pub ties: Ties,
    pub order: [usize; 8],
    pub reopens: bool,
    /// Whether equal sums tie, as whole numbers do. Floats differ in their last bits.
    pub is_exact: bool,
}

#[derive(Clone, Copy, Default)]
struct Node {
    g: Option<f64>,
    step_in: Option<usize>,
    is_open: bool,
}

impl Mutant {
    /// With each tie rule in `orders` orders of neighbours.
    pub fn family(fault: Fault, estimate: Estimate, orders: usize, random: &mut Random) -> Vec<Self> {
        use Ties::{Cell, Heap, LowestG, LowestH, Newest, Oldest};
        let all = [Oldest, Newest, LowestH, LowestG, Cell(false), Cell(true), Heap]
            .into_iter()
            .cycle()
            .take(7 * orders);
        let mutant = |(place, ties): (usize, Ties)| {
            let mut order = [0, 1, 2, 3, 4, 5, 6, 7];
            (1..8).for_each(|last| order.swap(last, random.index(last + 1)));
            if random.percent(50) {
                order.sort_by_key(|direction| direction / 4);
            }
            let reopens = place / 7 % 2 == 1 && matches!(fault, Fault::None | Fault::StalePlace);
            Self { fault, estimate, ties, order, reopens, is_exact: place / 14 % 2 == 1 }
        };
        all.enumerate().map(mutant).collect()
    }

    /// With the same fault and heuristic, and one small change in its order.
    pub fn varied(mut self, random: &mut Random) -> Self {
        let family = Self::family(self.fault, self.estimate, 4, random);
        let other = random.pick(&family);
        match random.index(8) {
            0 => self.ties = other.ties,
            1 => (self.reopens, self.is_exact) = (other.reopens, other.is_exact),
            2 => self.order.reverse(),
            _ => self.order.swap(random.index(8), random.index(8)),
        }
        self
    }

    /// The true cost of the path that it finds.
    pub fn cost(&self, board: &Board, query: Query) -> Option<Cost> {
        let (start, goal) = (board.cell(query.start), board.cell(query.goal));
        let diagonal = if board.rules.moves == Moves::Four { 2.0 } else { board.rules.diagonal_cost.value() };
        let length = |direction: usize| if direction < 4 { 1.0 } else { diagonal };
        let (mut nodes, mut heap, mut pushes) =
            (vec![Node::default(); board.len()], Heap(vec![(0.0, 0.0, start)]), 0.0);
        nodes[start] = Node { g: Some(0.0), step_in: None, is_open: true };
        'search: loop {
            let cell = if self.fault == Fault::ListPop { heap.pop_front() } else { heap.pop() }?;
            if cell == goal {
                break;
            }
            if !std::mem::take(&mut nodes[cell].is_open) {
                continue;
            }
            let (here, so_far) = (nodes[cell], nodes[cell].g.unwrap_or_default());
            for direction in
                self.order.into_iter().filter(|direction| board.moves[cell] >> direction & 1 == 1)
            {
                let child = board.neighbour(cell, direction);
                let priced =
                    if self.fault == Fault::PreviousStep { here.step_in.unwrap_or(0) } else { direction };
                let (g, node) =
                    (so_far + length(priced) * f64::from(board.weights[child]), &mut nodes[child]);
                let is_better = self.fault == Fault::LastWay || node.g.is_some_and(|known| g < known - 1e-9);
                if node.g.is_some() && !(is_better && (node.is_open || self.reopens)) {
                    continue;
                }
                let point = board.point(child);
                let estimated = if self.fault == Fault::ParentsEstimate { board.point(cell) } else { point };
                let h = self.estimate.between(estimated, query.goal, diagonal);
                match (node.is_open, self.fault) {
                    (true, Fault::FirstWay) => {}
                    (true, Fault::StaleCost) => node.step_in = Some(direction),
                    (true, Fault::StalePlace | Fault::StaleHeap) => {
                        (node.g, node.step_in) = (Some(g), Some(direction));
                        let entry = heap
                            .0
                            .iter_mut()
                            .find(|entry| self.fault == Fault::StaleHeap && entry.2 == child);
                        entry.into_iter().for_each(|entry| entry.0 = g + h);
                    }
                    (is_open, fault) => {
                        let step_in = if is_open && fault == Fault::StaleParent {
                            node.step_in
                        } else {
                            Some(direction)
                        };
                        *node = Node { g: Some(g), step_in, is_open: true };
                        pushes += 1.0;
                        heap.0.push((
                            if self.is_exact { ((g + h) * 1e6).round() / 1e6 } else { g + h },
                            self.ties.rank(point, g, h, pushes),
                            child,
                        ));
                        if fault != Fault::ListPush {
                            heap.raise(heap.0.len() - 1);
                        }
                    }
                }
                if child == goal && self.fault == Fault::GoalWhenQueued {
                    break 'search;
                }
            }
        }
        board.cost(&board.path(start, goal, |cell| nodes[cell].step_in.unwrap_or_default()))
    }
}

impl Estimate {
    fn between(self, from: Point, to: Point, diagonal: f64) -> f64 {
        let (dx, dy) = (f64::from(from.x - to.x).abs(), f64::from(from.y - to.y).abs());
        match self {
            Self::Zero => 0.0,
            Self::Chebyshev => dx.max(dy),
            Self::Euclidean => (dx * dx + dy * dy).sqrt(),
            Self::Exact => dx.max(dy) + (diagonal - 1.0) * dx.min(dy),
            Self::Manhattan => dx + dy,
            Self::Squared => dx * dx + dy * dy,
        }
    }

    /// Or so nearly that it does no harm, as Euclid's where a diagonal costs 1.4.
    pub fn is_admissible(self, rules: crate::grid::Rules) -> bool {
        let diagonal = if rules.moves == Moves::Four { 2.0 } else { rules.diagonal_cost.value() };
        self != Self::Squared
            && self.between(Point::default(), Point::default().step(STEPS[6]), diagonal) <= diagonal + 0.02
    }
}

impl Ties {
    fn rank(self, point: Point, g: f64, h: f64, pushes: f64) -> f64 {
        match self {
            Self::Oldest => pushes,
            Self::Newest => -pushes,
            Self::LowestH => h + pushes * 1e-7,
            Self::LowestG => g + pushes * 1e-7,
            Self::Cell(true) => f64::from(point.x << 16 | point.y),
            Self::Cell(false) => f64::from(point.y << 16 | point.x),
            Self::Heap => 0.0,
        }
    }
}

/// Of f, a rank for ties, and the cell. The standard heap allows no entry to be changed in place.
struct Heap(Vec<(f64, f64, usize)>);

impl Heap {
    fn is_less(&self, a: usize, b: usize) -> bool {
        (self.0[a].0, self.0[a].1) < (self.0[b].0, self.0[b].1)
    }

    fn pop_front(&mut self) -> Option<usize> {
        (!self.0.is_empty()).then(|| self.0.remove(0).2)
    }

    fn raise(&mut self, mut place: usize) {
        while place > 0 && self.is_less(place, (place - 1) / 2) {
            self.0.swap(place, (place - 1) / 2);
            place = (place - 1) / 2;
        }
    }

    /// The last entry sinks from the root to a leaf, and rises again.
    fn pop(&mut self) -> Option<usize> {
        let (least, mut place) = ((!self.0.is_empty()).then(|| self.0.swap_remove(0))?, 0);
        while 2 * place + 1 < self.0.len() {
            let left = 2 * place + 1;
            let child =
                if left + 1 < self.0.len() && !self.is_less(left, left + 1) { left + 1 } else { left };
            self.0.swap(place, child);
            place = child;
        }
        self.raise(place);
        Some(least.2)
    }
}
