//! The sparse visibility graph (Oh and Leong, 2017): the segments between corners that a taut path can use.
//!
//! The edges of each side of a corner are sorted by angle, so those by which a path can go on are the first few. Sides
//! are listed until the budget ends, and a search scans from the others when it comes to them.

use super::budget::Budget;
use super::corner::{Angle, Heading};
use super::half_point::{CELL, Length};
use super::rectangles::Rectangles;
use super::scan::Scanner;
use crate::search::Progress;

/// Below every angle. It marks an arrival after which no edge is taut.
pub(super) const DEAD_END: Angle = 0;
/// Most edges are shorter than this.
pub(super) const USUAL_EDGE: Length = 256 * CELL;
/// Making an edge takes about as long as looking at so many doors.
const WORK_PER_EDGE: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub length: Length,
    /// At which it leaves.
    angle: Angle,
    /// These two are its heading at the far end. Kept apart, they let an edge fit in 16 bytes.
    far_side: u32,
    far_angle: Angle,
}

impl Edge {
    #[inline]
    pub fn arrival(&self) -> Heading {
        Heading { side: self.far_side, angle: self.far_angle }
    }
}

pub(super) struct Graph {
    pub floor: Rectangles,
    /// Where the edges of each listed side begin, and then where the last ones end.
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

/// The memory for finding the edges of a side that is not listed.
#[derive(Default)]
pub(super) struct EdgeFinder {
    scanner: Scanner,
    edges: Vec<Edge>,
}

impl EdgeFinder {
    fn find(&mut self, floor: &Rectangles, heading: Heading) -> &[Edge] {
        let (number, corners) = (heading.corner(), &floor.corners);
        let from = corners[number].at;
        self.edges.clear();
        self.edges.extend(self.scanner.onward(floor, heading).iter().map(|&far| {
            let to = corners[far as usize].at;
            let arrival = corners[far as usize].heading(far as usize, from, to);
            let angle = corners[number].heading(number, from, to).angle;
            Edge { length: from.distance(to), angle, far_side: arrival.side, far_angle: arrival.angle }
        }));
        self.edges.sort_unstable_by_key(|edge| edge.angle);
        &self.edges
    }
}

impl Graph {
    /// Takes what it uses from `budget`.
    pub fn new(floor: Rectangles, budget: &mut Budget, progress: Progress) -> Self {
        let (sides, mut finder) = (2 * floor.corners.len() as u32, EdgeFinder::default());
        let (mut starts, mut edges) = (vec![0], Vec::new());
        for side in 0..sides {
            finder.find(&floor, Heading { side, angle: Angle::MAX });
            let work = finder.scanner.work + WORK_PER_EDGE * finder.edges.len() as u64;
            if budget.spend(work, size_of::<u32>() + size_of_val(&finder.edges[..])).is_none() {
                break;
            }
            edges.extend_from_slice(&finder.edges);
            starts.push(edges.len() as u32);
            if side % 4096 == 0 {
                progress(f64::from(side) / f64::from(sides));
            }
        }
        edges.shrink_to_fit();
        let mut graph = Self { floor, starts, edges };
        graph.mark_dead_ends();
        graph
    }

    fn mark_dead_ends(&mut self) {
        for place in 0..self.edges.len() {
            let arrival = self.edges[place].arrival();
            if self.listed(arrival.side).is_some_and(|edges| taut(edges, arrival).next().is_none()) {
                self.edges[place].far_angle = DEAD_END;
            }
        }
    }

    /// Without those of the floor.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[1..]) + size_of_val(&self.edges[..])
    }

    pub fn corners(&self) -> usize {
        self.floor.corners.len()
    }

    pub fn listed_edges(&self) -> usize {
        self.edges.len()
    }

    pub fn is_all_listed(&self) -> bool {
        self.starts.len() > 2 * self.corners()
    }

    #[inline]
    fn listed(&self, side: u32) -> Option<&[Edge]> {
        let &[start, end] = self.starts.get(side as usize..)?.first_chunk()?;
        Some(&self.edges[start as usize..end as usize])
    }

    /// The edges by which a path that arrives with `heading` stays taut.
    #[inline]
    pub fn onward<'a>(
        &'a self,
        heading: Heading,
        finder: &'a mut EdgeFinder,
    ) -> impl Iterator<Item = &'a Edge> {
        taut(self.listed(heading.side).unwrap_or_else(|| finder.find(&self.floor, heading)), heading)
    }
}

#[inline]
fn taut(edges: &[Edge], heading: Heading) -> impl Iterator<Item = &Edge> {
    edges.iter().take_while(move |edge| edge.angle <= heading.angle)
}
