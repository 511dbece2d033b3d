//! Line of sight for Theta*, which tests many lines that are nearly the same.
//!
//! All the rays from one parent that pass the same doors share their fate. So a test notes the cone of those rays,
//! for the rectangle in which it began. A later test ends as soon as it comes to a cone that holds its ray.

use std::hint::select_unpredictable;

use super::half_point::{HalfPoint, NUDGE};
use super::rectangles::{DOWN, Rectangles, UP};
use super::sight::is_in_sight;

const SLOT_BITS: u32 = 10;

#[derive(Clone, Copy, Default)]
struct Cone {
    /// The rectangle and the parent.
    key: u64,
    /// The next search may be on another board.
    search: u32,
    /// Slopes from the parent. Both belong to it.
    left: f64,
    right: f64,
    is_clear: bool,
}

pub(super) struct SightCache {
    slots: Box<[Cone; 1 << SLOT_BITS]>,
    search: u32,
}

impl Default for SightCache {
    fn default() -> Self {
        Self { slots: Box::new([Cone::default(); _]), search: 0 }
    }
}

impl SightCache {
    pub fn forget(&mut self) {
        if self.search == u32::MAX {
            *self = Self::default();
        }
        self.search += 1;
    }

    /// The same answer as [`is_in_sight`].
    #[inline(always)]
    pub fn is_in_sight(&mut self, floor: &Rectangles, from: HalfPoint, parent: HalfPoint) -> bool {
        if from.y == parent.y {
            return is_in_sight(floor, from, parent);
        }
        let (way, lower) = select_unpredictable(from.y < parent.y, (DOWN, parent), (UP, from));
        match floor.first(from, way) {
            Some(first) if !floor.is_shut_in(lower) => self.follow(floor, first, way, from, parent),
            _ => false,
        }
    }

    #[inline(always)]
    fn follow(
        &mut self,
        floor: &Rectangles,
        first: u32,
        way: usize,
        from: HalfPoint,
        parent: HalfPoint,
    ) -> bool {
        let ray = parent.slope_to(from.x, from.y);
        let (mut number, mut left, mut right) = (first, f64::NEG_INFINITY, f64::INFINITY);
        let is_clear = loop {
            let rectangle = floor.rectangle(number);
            if (rectangle.top <= parent.y) & (parent.y <= rectangle.bottom) {
                break (rectangle.left <= parent.x) & (parent.x <= rectangle.right);
            }
            let (key, slot) = key_and_slot(number, parent);
            let known = &self.slots[slot];
            if (known.key == key) & (known.search == self.search) & (known.left <= ray) & (ray <= known.right)
            {
                (left, right) = (left.max(known.left), right.min(known.right));
                break known.is_clear;
            }
            // The cone narrows to the door that the ray passes, or else to the wall between two doors.
            let mut next = None;
            for door in floor.doors(number, way) {
                let [door_left, door_right] = [door.left, door.right].map(|x| parent.slope_to(x, door.y));
                if door_right < ray {
                    left = left.max(door_right + NUDGE);
                    continue;
                }
                if door_left <= ray {
                    (left, right, next) =
                        (left.max(door_left), right.min(door_right), Some(door.leads_to[way]));
                } else {
                    right = right.min(door_left - NUDGE);
                }
                break;
            }
            let Some(next) = next else { break false };
            number = next;
        };
        if number != first {
            let (key, slot) = key_and_slot(first, parent);
            self.slots[slot] = Cone { key, search: self.search, left, right, is_clear };
        }
        is_clear
    }
}

#[inline(always)]
fn key_and_slot(rectangle: u32, parent: HalfPoint) -> (u64, usize) {
    let parent = (parent.y as u32 / 2) << 16 | (parent.x as u32 / 2);
    // Fibonacci hashing of the parent. The rectangles around it take slots that follow each other.
    let slot = (parent.wrapping_mul(0x9e37_79b9) >> (32 - SLOT_BITS)) + rectangle;
    (u64::from(parent) << 32 | u64::from(rectangle), slot as usize % (1 << SLOT_BITS))
}
