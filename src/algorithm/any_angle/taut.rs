//! A* over the corners, along taut paths only. A scan from each end of the query joins it to the graph.

use super::graph::{DEAD_END, EdgeFinder, Graph};
use super::half_point::{CELL, HalfPoint, Length};
use super::landmarks::Landmarks;
use super::rectangles::NONE;
use super::scan::Scanner;
use super::ways::Ways;
use crate::search::{BucketQueue, Counters};

/// Most edges raise f by less than this.
const USUAL_RISE: Length = 32 * CELL;

#[derive(Default)]
pub(super) struct TautSearch {
    ways: Ways,
    open: BucketQueue,
    scanner: Scanner,
    finder: EdgeFinder,
}

impl TautSearch {
    pub fn fit(&mut self, graph: &Graph) {
        self.ways.fit(graph.corners());
    }

    /// Adds the corners of a shortest path to `turns`, in order. A path must exist, and not be one straight line.
    pub fn run(
        &mut self,
        graph: &Graph,
        landmarks: Option<&Landmarks>,
        [start, goal]: [HalfPoint; 2],
        turns: &mut Vec<HalfPoint>,
        mut expand: impl FnMut(HalfPoint),
    ) -> Counters {
        let Self { ways, open, scanner, finder } = self;
        let corners = &graph.floor.corners[..];
        ways.forget();
        let last_turns = scanner.around(&graph.floor, goal);
        last_turns.iter().for_each(|&corner| ways.mark_in_sight_of_goal(corner));
        let to_goal = |corner: usize| corners[corner].at.distance(goal);
        let segments = last_turns.iter().map(|&corner| (corner as usize, to_goal(corner as usize)));
        let bounds = landmarks.and_then(|landmarks| landmarks.bounds(segments));
        let h = |corner| {
            to_goal(corner).max(bounds.as_ref().map_or(0, |bounds| bounds.least_length_from(corner)))
        };
        open.restart_empty(start.distance(goal), USUAL_RISE);
        for &corner in scanner.around(&graph.floor, start) {
            let (number, corner) = (corner as usize, corners[corner as usize]);
            let g = start.distance(corner.at);
            ways.offer(corner.heading(number, start, corner.at), g, NONE);
            open.push_any(g + h(number), number);
        }
        expand(start);
        let (mut expansions, mut generated, mut peak_open) = (1, 1 + open.len(), open.len());
        let last = loop {
            let (_, corner) = open.pop().expect("the goal is in this region");
            let Some(way) = ways.close(corner) else { continue };
            expand(corners[corner].at);
            expansions += 1;
            // Its f is then the length of a whole path, and nothing in the open list has a lower one.
            if way.sees_goal {
                break corner as u32;
            }
            for edge in graph.onward(way.arrival, finder) {
                let (arrival, g) = (edge.arrival(), way.length + edge.length);
                let next = arrival.corner();
                if ways.offer(arrival, g, corner as u32)
                    && (arrival.angle != DEAD_END || ways.to(next).sees_goal)
                {
                    open.push_any(g + h(next), next);
                    generated += 1;
                }
            }
            peak_open = peak_open.max(open.len());
        };
        let before = |&corner: &u32| Some(ways.to(corner as usize).before).filter(|&before| before != NONE);
        let first = turns.len();
        turns.extend(std::iter::successors(Some(last), before).map(|corner| corners[corner as usize].at));
        turns[first..].reverse();
        Counters::once_each(expansions, generated, peak_open)
    }
}
