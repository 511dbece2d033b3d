//! The core: the nodes that were never contracted. A* crosses it, guided by landmarks.

use wide::i16x8;

use super::climb::Climb;
use super::graph::{FORWARD, Graph};
use crate::grid::Cost;
use crate::search::{BucketQueue, Progress, grow};

const LANDMARKS: usize = 32;

/// A node's costs from the landmarks, which fill one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16x8; LANDMARKS / 8]);

const OUT_OF_REACH: Row = Row([i16x8::from_array([i16::MAX; 8]); _]);

pub(super) struct Core {
    /// Each arc's cost is rounded down to a multiple of `scale`, which keeps the bounds consistent.
    rows: Vec<Row>,
    scale: Cost,
}

impl Core {
    /// Each landmark is the farthest node from those before it.
    pub fn new(graph: &Graph, progress: Progress) -> Self {
        let mut nearest = costs_from(graph, graph.core / 2, 1);
        let radius = nearest.iter().flatten().max().copied().unwrap_or(0);
        let scale = 2 * radius / i16::MAX as Cost + 1;
        let mut rows = vec![OUT_OF_REACH; graph.core as usize];
        nearest.iter_mut().flatten().for_each(|cost| *cost /= scale);
        for landmark in 0..LANDMARKS {
            let root = (0..graph.core).max_by_key(|&node| nearest[node as usize]).expect("there is a core");
            for (node, cost) in costs_from(graph, root, scale).into_iter().enumerate() {
                let Some(cost) = cost else { continue };
                rows[node].0[landmark / 8].as_mut_array()[landmark % 8] = narrow(cost);
                nearest[node] = nearest[node].map(|known| known.min(cost));
            }
            progress(landmark as f64 / LANDMARKS as f64);
        }
        Self { rows, scale }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.rows[..])
    }

    /// Goes on from the top of the forward climb. Gives the cost of the best path, if that is below `least`, and the
    /// node at which it meets the backward climb. `open_floor` is a consistent bound on the cost to the goal.
    pub fn cross(
        &self,
        graph: &Graph,
        [forward, backward]: &mut [Climb; 2],
        queue: &mut BucketQueue,
        mut least: Cost,
        open_floor: impl Fn(u32) -> Cost,
    ) -> Option<(Cost, u32)> {
        let mut goal = OUT_OF_REACH.0;
        for &node in &backward.tops {
            let (row, rest) =
                (&self.rows[node as usize].0, i16x8::splat(narrow(backward.cost(node) / self.scale)));
            goal = std::array::from_fn(|part| goal[part].min(row[part].saturating_add(rest)));
        }
        let h = |node: u32| {
            let rises = self.rows[node as usize].0.iter().zip(goal).map(|(&own, goal)| goal - own);
            (rises.fold(i16x8::ZERO, i16x8::max).reduce_max() as Cost * self.scale).max(open_floor(node))
        };
        let keys = || forward.tops.iter().map(|&node| (forward.cost(node) + h(node), node));
        queue.restart_empty(keys().min()?.0, 2048 * self.scale);
        keys().for_each(|(f, node)| queue.push(f, node as usize));
        let (mut meeting, mut better) = (None, Vec::<(usize, Cost)>::new());
        while let Some((f, node)) = queue.pop()
            && f < least
        {
            let (node, g) = (node as u32, forward.cost(node as u32));
            if f != g + h(node) {
                continue;
            }
            forward.expanded.push(node);
            if let Some(cost) =
                backward.cost_if_reached(node).map(|rest| g + rest).filter(|&cost| cost < least)
            {
                (least, meeting) = (cost, Some((cost, node)));
            }
            // A step at a time for all the arcs, and without a branch, so that the cache misses overlap.
            let (arcs, mut count) = (graph.arcs.of(node, FORWARD), 0);
            grow(&mut better, arcs.len());
            for (place, arc) in arcs.iter().enumerate() {
                better[count].0 = place;
                count += usize::from(g + arc.cost < forward.cost(arc.node));
            }
            for (place, rest) in &mut better[..count] {
                *rest = h(arcs[*place].node);
                std::hint::black_box(graph.arcs.places(arcs[*place].node, FORWARD));
            }
            for &(place, rest) in &better[..count] {
                forward.improve(node, g, &arcs[place]);
                queue.push(g + arcs[place].cost + rest, arcs[place].node as usize);
            }
            forward.peak_open = forward.peak_open.max(queue.len());
        }
        meeting
    }
}

fn narrow(cost: Cost) -> i16 {
    cost.min(i16::MAX as Cost) as i16
}

/// Dijkstra's algorithm on the core, in units of `scale`.
fn costs_from(graph: &Graph, root: u32, scale: Cost) -> Vec<Option<Cost>> {
    let (mut costs, mut queue) = (vec![None; graph.core as usize], BucketQueue::default());
    let dearest = graph.arcs.of(root, FORWARD).iter().map(|arc| arc.cost).max().unwrap_or(0);
    queue.restart(0, root as usize, 4 * dearest / scale);
    costs[root as usize] = Some(0);
    while let Some((cost, node)) = queue.pop() {
        if costs[node] != Some(cost) {
            continue;
        }
        for arc in graph.arcs.of(node as u32, FORWARD) {
            let (cost, known) = (cost + arc.cost / scale, &mut costs[arc.node as usize]);
            if known.is_none_or(|known| cost < known) {
                *known = Some(cost);
                queue.push(cost, arc.node as usize);
            }
        }
    }
    costs
}
