//! A* across the core, the nodes that were never contracted.

use super::climb::Climb;
use super::graph::{FORWARD, Graph};
use crate::grid::Cost;
use crate::search::BucketQueue;

/// Goes on from the top of the forward climb, and gives the cost of the best path, if that is below `least`, and
/// the node at which it meets the backward climb. `h` is consistent, and `queue` is ready for keys from the start's.
pub(super) fn cross(
    graph: &Graph,
    [forward, backward]: &mut [Climb; 2],
    queue: &mut BucketQueue,
    mut least: Cost,
    h: impl Fn(u32) -> Cost,
) -> Option<(Cost, u32)> {
    for node in forward.tops.drain(..).collect::<Vec<_>>() {
        queue.push(forward.cost(node) + h(node), node as usize);
    }
    let mut meeting = None;
    while let Some((f, node)) = queue.pop()
        && f < least
    {
        let (node, g) = (node as u32, forward.cost(node as u32));
        if f != g + h(node) {
            continue;
        }
        forward.passed.push(node);
        if let Some(cost) = backward.cost_if_reached(node).map(|rest| g + rest).filter(|&cost| cost < least) {
            (least, meeting) = (cost, Some((cost, node)));
        }
        for arc in graph.arcs.of(node, FORWARD) {
            if forward.improve(node, g, arc) {
                queue.push(g + arc.cost + h(arc.node), arc.node as usize);
            }
        }
    }
    meeting
}
