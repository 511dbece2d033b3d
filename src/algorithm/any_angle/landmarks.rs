//! Distances in the graph from a few landmarks (Goldberg and Harrelson, 2005). They guide the search where hub labels
//! would be too large.

use super::budget::Budget;
use super::corner::Heading;
use super::graph::{EdgeFinder, Graph, USUAL_EDGE};
use super::half_point::Length;
use crate::search::BucketQueue;

/// So many distances fill a cache line.
const LANDMARKS: usize = 8;
const UNREACHED: Length = Length::MAX;
/// In each of Dijkstra's searches, a corner takes about as long as looking at so many doors, and an edge as one.
const WORK_PER_CORNER: u64 = 12;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Distances([Length; LANDMARKS]);

impl Distances {
    /// All the landmarks lie in one part of the graph.
    fn are_known(&self) -> bool {
        self.0[0] != UNREACHED
    }
}

pub(super) struct Landmarks {
    /// For each corner.
    distances: Vec<Distances>,
}

/// What the landmarks know of one goal, which is not in the graph but joined to some corners.
pub(super) struct Bounds<'a> {
    landmarks: &'a Landmarks,
    /// The least of a corner's distance plus its segment to the goal.
    nearest: [i64; LANDMARKS],
    /// The most of a corner's distance minus that segment.
    furthest: [i64; LANDMARKS],
}

impl Landmarks {
    /// Each is the corner that is furthest from those before it. `None` if they do not fit in the budget.
    pub fn new(graph: &Graph, mut budget: Budget) -> Option<Self> {
        let work_of_a_search = WORK_PER_CORNER * graph.corners() as u64 + graph.listed_edges() as u64;
        budget.spend((LANDMARKS as u64 + 2) * work_of_a_search, graph.corners() * size_of::<Distances>())?;
        let mut flood =
            Flood { graph, lengths: vec![UNREACHED; graph.corners()], open: BucketQueue::default() };
        let in_largest_part = (0..graph.corners()).max_by_key(|&corner| flood.spread_from(corner))?;
        let mut to_nearest = flood.lengths_from(in_largest_part).to_vec();
        let mut distances = vec![Distances([UNREACHED; _]); graph.corners()];
        for landmark in 0..LANDMARKS {
            let reached = (0..graph.corners()).filter(|&corner| to_nearest[corner] != UNREACHED);
            let furthest = reached.max_by_key(|&corner| to_nearest[corner])?;
            for (corner, &length) in flood.lengths_from(furthest).iter().enumerate() {
                distances[corner].0[landmark] = length;
                to_nearest[corner] = if landmark == 0 { length } else { to_nearest[corner].min(length) };
            }
        }
        Some(Self { distances })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.distances[..])
    }

    /// `last_turns` are the corners that are joined to the goal, each with the length of its segment. `None` if the
    /// landmarks reach none of them.
    pub fn bounds(&self, last_turns: impl Iterator<Item = (usize, Length)>) -> Option<Bounds<'_>> {
        let mut bounds = None;
        for (corner, segment) in last_turns.filter(|&(corner, _)| self.distances[corner].are_known()) {
            let Bounds { nearest, furthest, .. } = bounds.get_or_insert(Bounds {
                landmarks: self,
                nearest: [i64::MAX; _],
                furthest: [i64::MIN; _],
            });
            for (landmark, distance) in self.distances[corner].0.into_iter().enumerate() {
                nearest[landmark] = nearest[landmark].min(distance as i64 + segment as i64);
                furthest[landmark] = furthest[landmark].max(distance as i64 - segment as i64);
            }
        }
        bounds
    }
}

impl Bounds<'_> {
    /// No path from `corner` to the goal is shorter, by the triangle inequality.
    #[inline]
    pub fn least_length_from(&self, corner: usize) -> Length {
        let distances = &self.landmarks.distances[corner];
        if !distances.are_known() {
            return 0;
        }
        let by_landmark = |landmark: usize| {
            let distance = distances.0[landmark] as i64;
            (self.nearest[landmark] - distance).max(distance - self.furthest[landmark])
        };
        (0..LANDMARKS).map(by_landmark).fold(0, i64::max) as Length
    }
}

/// Dijkstra's algorithm on every edge, taut or not, so that its lengths obey the triangle inequality.
struct Flood<'a> {
    graph: &'a Graph,
    lengths: Vec<Length>,
    open: BucketQueue,
}

impl Flood<'_> {
    fn lengths_from(&mut self, root: usize) -> &[Length] {
        self.lengths.fill(UNREACHED);
        self.spread_from(root);
        &self.lengths
    }

    /// Gives the number of corners that it reaches, which is 0 if an earlier flood has reached them.
    fn spread_from(&mut self, root: usize) -> usize {
        if self.lengths[root] != UNREACHED {
            return 0;
        }
        let (mut reached, mut finder) = (0, EdgeFinder::default());
        self.lengths[root] = 0;
        self.open.restart(0, root, USUAL_EDGE);
        while let Some((length, corner)) = self.open.pop() {
            if length != self.lengths[corner] {
                continue;
            }
            reached += 1;
            for heading in Heading::both_sides(corner) {
                for edge in self.graph.onward(heading, &mut finder) {
                    let (next, length) = (edge.arrival().corner(), length + edge.length);
                    if length < self.lengths[next] {
                        self.lengths[next] = length;
                        self.open.push(length, next);
                    }
                }
            }
        }
        reached
    }
}
