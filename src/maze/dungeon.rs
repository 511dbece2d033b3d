//! `dungeon`: the largest room is parted by a wall, again and again, until there is enough wall. Then every wall
//! gets its doors.

use std::collections::BinaryHeap;

use crate::grid::{FLOOR, Grid, Point, Size, WALL};
use crate::util::random::Random;

const NARROWEST_ROOM: i32 = 3;
/// A wall has one door, and one more for each stretch of this length.
const DOOR_SPACING: i32 = 24;

/// The first coordinate and the one past the last, on each axis.
type Room = [(i32, i32); 2];

struct Wall {
    /// The axis that it is thin in.
    axis: usize,
    across: (i32, i32),
    along: (i32, i32),
}

impl Wall {
    fn point(&self, across: i32, along: i32) -> Point {
        if self.axis == 0 { Point::new(across, along) } else { Point::new(along, across) }
    }

    fn doors(&self) -> i32 {
        1 + (self.along.1 - self.along.0) / DOOR_SPACING
    }

    fn fill(&self, grid: &mut Grid, along: i32, cell: u8) {
        (self.across.0..self.across.1).for_each(|across| grid.set(self.point(across, along), cell));
    }
}

pub(super) fn carve(size: Size, density: f64, random: &mut Random) -> Grid {
    let (mut grid, walls) = (Grid::filled(size, FLOOR), partition(size, density, random));
    for wall in &walls {
        (wall.along.0..wall.along.1).for_each(|along| wall.fill(&mut grid, along, WALL));
    }
    for wall in &walls {
        let joins_rooms = |&along: &i32| {
            [wall.across.0 - 1, wall.across.1].iter().all(|&across| grid.is_open(wall.point(across, along)))
        };
        // There is always such a place: each end of a wall lies between the corners of two rooms.
        let places: Vec<i32> = (wall.along.0..wall.along.1).filter(joins_rooms).collect();
        for stretch in places.chunks(places.len().div_ceil(wall.doors() as usize)) {
            wall.fill(&mut grid, random.pick(stretch), FLOOR);
        }
    }
    grid
}

fn partition(size: Size, density: f64, random: &mut Random) -> Vec<Wall> {
    // Thin walls would need rooms like cupboards to pass a density of 0.2.
    let thickness_percent = 100 + ((density - 0.2).max(0.0) * 700.0).round() as i32;
    let lengths = |room: Room| room.map(|(first, end)| end - first);
    let by_area = |room: Room| (lengths(room)[0] * lengths(room)[1], room);
    let mut rooms = BinaryHeap::from([by_area([(0, size.width as i32), (0, size.height as i32)])]);
    let (mut walls, mut wanted) = (Vec::new(), (density * size.cells() as f64).round() as i32);
    while let Some((_, room)) = rooms.pop() {
        let axis = usize::from(lengths(room)[1] > lengths(room)[0]);
        let thickness = (thickness_percent + random.between(0, 99)) / 100;
        let (spare, (first, end)) = (lengths(room)[axis] - thickness, room[axis]);
        let margin = NARROWEST_ROOM.max(spare / 3);
        if spare < 2 * margin || lengths(room)[1 - axis] < NARROWEST_ROOM {
            continue;
        }
        let cut = first + random.between(margin, spare - margin);
        let wall = Wall { axis, across: (cut, cut + thickness), along: room[1 - axis] };
        let cells = thickness * (lengths(room)[1 - axis] - wall.doors());
        if 2 * wanted < cells {
            break;
        }
        wanted -= cells;
        let (mut before, mut after) = (room, room);
        (before[axis], after[axis]) = ((first, wall.across.0), (wall.across.1, end));
        rooms.extend([before, after].map(by_area));
        walls.push(wall);
    }
    walls
}
