//! The corners in sight of a point. Cones of directions are carried from door to door, and narrowed at each.
//!
//! A ray ends at the first corner that it touches, since a path that goes on can be said to pass through that corner.
//! Otherwise each step of a diagonal wall would see every other.

use super::corner::Heading;
use super::half_point::{HalfPoint, NUDGE};
use super::rectangles::{DOWN, NONE, Rectangles, UP};

/// Setting out on a scan takes about as long as looking at so many doors.
const WORK_TO_BEGIN: u64 = 8;

/// The rays that enter a rectangle, by their slopes.
#[derive(Clone, Copy)]
struct Cone {
    rectangle: u32,
    left: f64,
    right: f64,
}

#[derive(Default)]
pub(super) struct Scanner {
    cones: Vec<Cone>,
    found: Vec<u32>,
    /// The doors that the last scan looked at.
    pub work: u64,
}

impl Scanner {
    /// The corners in sight of one end of a query that a taut path from it can pass.
    pub fn around(&mut self, floor: &Rectangles, end: HalfPoint) -> &[u32] {
        self.begin();
        self.sweep(floor, end, DOWN, [f64::NEG_INFINITY, f64::INFINITY]);
        self.look_across(floor, end, 1);
        if !floor.is_shut_in(end) {
            self.sweep(floor, end, UP, [f64::NEG_INFINITY, f64::INFINITY]);
            self.look_across(floor, end, -1);
        }
        self.keep_tangents(floor, end)
    }

    /// The same from a corner, as far as a path with this heading may bend there. It can give a few beyond that.
    pub fn onward(&mut self, floor: &Rectangles, heading: Heading) -> &[u32] {
        let corner = floor.corners[heading.corner()];
        let ((dx, dy), [least, most]) = (corner.quadrant(heading.side), heading.slopes());
        let slopes = if dx > 0 { [least, most] } else { [-most, -least] };
        self.begin();
        self.sweep(floor, corner.at, if dy > 0 { DOWN } else { UP }, slopes);
        self.look_across(floor, corner.at, dx.into());
        self.keep_tangents(floor, corner.at)
    }

    /// The corners found that a line from `from` can touch without heading into their wall.
    ///
    /// Each is written and only some are kept, because a branch would often be mispredicted.
    fn keep_tangents(&mut self, floor: &Rectangles, from: HalfPoint) -> &[u32] {
        self.work += self.found.len() as u64 / 2;
        let (found, mut kept) = (&mut self.found[..], 0);
        for place in 0..found.len() {
            let corner = floor.corners[found[place] as usize];
            found[kept] = found[place];
            kept += usize::from(corner.is_tangent(from, corner.at));
        }
        &found[..kept]
    }

    fn begin(&mut self) {
        self.found.clear();
        self.work = WORK_TO_BEGIN;
    }

    fn sweep(&mut self, floor: &Rectangles, from: HalfPoint, way: usize, [left, right]: [f64; 2]) {
        self.cones.extend(floor.first(from, way).map(|rectangle| Cone { rectangle, left, right }));
        while let Some(cone) = self.cones.pop() {
            for door in floor.doors(cone.rectangle, way) {
                self.work += 1;
                let [left, right] = [door.left, door.right].map(|x| from.slope_to(x, door.y));
                if right < cone.left {
                    continue;
                }
                if left > cone.right {
                    break;
                }
                let mut narrowed = Cone { rectangle: door.leads_to[way], ..cone };
                if left >= cone.left {
                    narrowed.left = left + self.touch(door.corners[0]);
                }
                if right <= cone.right {
                    narrowed.right = right - self.touch(door.corners[1]);
                }
                if narrowed.left <= narrowed.right {
                    self.cones.push(narrowed);
                }
            }
        }
    }

    /// Notes the corner at a door's end, if there is one, and gives the slope that it takes from the cone.
    #[inline(always)]
    fn touch(&mut self, corner: u32) -> f64 {
        if corner == NONE {
            return 0.0;
        }
        self.found.push(corner);
        NUDGE
    }

    /// Follows the grid line to the right for a `sign` of 1, and to the left for -1. The first corner on it is the end
    /// of a door of the rectangle below or above.
    fn look_across(&mut self, floor: &Rectangles, from: HalfPoint, sign: i32) {
        let column = from.columns()[usize::from(sign < 0)];
        let below = floor.number_at(column, from.rows()[DOWN]).map(|rectangle| floor.doors(rectangle, UP));
        let above = floor.number_at(column, from.rows()[UP]).map(|rectangle| floor.doors(rectangle, DOWN));
        let Some(doors) = below.or(above).filter(|doors| doors.first().is_some_and(|door| door.y == from.y))
        else {
            return;
        };
        let corner = if sign > 0 {
            let door = doors.get(doors.partition_point(|door| door.right <= from.x));
            door.map(|door| door.corners[usize::from(door.left <= from.x)])
        } else {
            let door = doors[..doors.partition_point(|door| door.left < from.x)].last();
            door.map(|door| door.corners[usize::from(door.right < from.x)])
        };
        self.found.extend(corner.filter(|&corner| corner != NONE));
    }
}
