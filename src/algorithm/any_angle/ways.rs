//! The best known way to each corner in one search of the graph.

use super::corner::Heading;
use super::half_point::Length;
use super::rectangles::NONE;

#[derive(Clone, Copy)]
pub(super) struct Way {
    pub length: Length,
    pub arrival: Heading,
    /// What came before, as the search numbers it, or [`NONE`].
    pub before: u32,
    pub is_closed: bool,
    pub sees_goal: bool,
}

const UNKNOWN: Way = Way {
    length: Length::MAX,
    arrival: Heading { side: 0, angle: 0 },
    before: NONE,
    is_closed: false,
    sees_goal: false,
};

#[derive(Default)]
pub(super) struct Ways {
    ways: Vec<Way>,
    changed: Vec<u32>,
}

impl Ways {
    pub fn fit(&mut self, corners: usize) {
        if self.ways.len() < corners {
            self.ways.resize(corners, UNKNOWN);
        }
    }

    pub fn forget(&mut self) {
        self.changed.drain(..).for_each(|corner| self.ways[corner as usize] = UNKNOWN);
    }

    #[inline(always)]
    pub fn to(&self, corner: usize) -> &Way {
        &self.ways[corner]
    }

    pub fn mark_in_sight_of_goal(&mut self, corner: u32) {
        self.ways[corner as usize].sees_goal = true;
        self.changed.push(corner);
    }

    /// Takes this way if it is the shortest yet, and says whether it did.
    #[inline(always)]
    pub fn offer(&mut self, arrival: Heading, length: Length, before: u32) -> bool {
        let way = &mut self.ways[arrival.corner()];
        let is_better = length < way.length && !way.is_closed;
        if is_better {
            *way = Way { length, arrival, before, ..*way };
            self.changed.push(arrival.corner() as u32);
        }
        is_better
    }

    /// The way to a corner that has left the open list, unless it has left before.
    #[inline(always)]
    pub fn close(&mut self, corner: usize) -> Option<Way> {
        let way = &mut self.ways[corner];
        (!std::mem::replace(&mut way.is_closed, true)).then_some(*way)
    }
}
