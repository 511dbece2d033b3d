//! The floor cut into rectangles, with a door wherever one lies on top of another.
//!
//! A rectangle is a run of floor from wall to wall, over as many rows as that run stays the same. A line is legal if it
//! goes from door to door. Rectangles that meet only at a point have no door, so no line squeezes between two walls.

use std::ops::Range;

use super::corner::Corner;
use super::half_point::HalfPoint;
use crate::grid::{Point, WALL};
use crate::search::{Board, Refusal, afford};

/// The two ways through a door, in the order of [`HalfPoint::rows`].
pub(super) const DOWN: usize = 0;
pub(super) const UP: usize = 1;
/// In the place of a rectangle's or a corner's number.
pub(super) const NONE: u32 = u32::MAX;

/// Its sides are in half cells.
pub(super) struct Rectangle {
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
    /// Those that lead down, and those that lead up.
    doors: [Range<u32>; 2],
}

pub(super) struct Door {
    pub left: i32,
    pub right: i32,
    pub y: i32,
    /// The rectangle below it, and the one above.
    pub leads_to: [u32; 2],
    /// The corner at its left end and at its right, or [`NONE`] where the wall is flat.
    pub corners: [u32; 2],
}

pub(crate) struct Rectangles {
    /// By the board's cells.
    numbers: Vec<u32>,
    stride: usize,
    rectangles: Vec<Rectangle>,
    /// In reading order, which keeps those of one side of a rectangle together.
    doors: Vec<Door>,
    pub(super) corners: Vec<Corner>,
}

impl Rectangles {
    pub(super) fn new(board: &Board) -> Result<Self, Refusal> {
        let mut floor = Self {
            numbers: vec![NONE; board.len()],
            stride: board.stride,
            rectangles: Vec::new(),
            doors: Vec::new(),
            corners: Vec::new(),
        };
        for y in 0..board.size.height as i32 {
            let row = &board.weights[board.cell(Point::new(0, y))..][..board.size.width as usize];
            let mut x = 0;
            for alike in row.chunk_by(|a, b| a == b) {
                let end = x + alike.len() as i32;
                if alike[0] != WALL {
                    floor.add_run(x..end, y);
                }
                x = end;
            }
            afford(floor.bytes())?;
        }
        floor.rectangles.shrink_to_fit();
        floor.doors.shrink_to_fit();
        floor.corners.shrink_to_fit();
        Ok(floor)
    }

    fn add_run(&mut self, columns: Range<i32>, row: i32) {
        let (left, right, top) = (2 * columns.start, 2 * columns.end, 2 * row);
        let mut number = self.numbers[self.place(columns.start, row - 1)];
        match self.rectangles.get_mut(number as usize) {
            Some(above) if (above.left, above.right) == (left, right) => above.bottom += 2,
            _ => {
                number = self.rectangles.len() as u32;
                self.rectangles.push(Rectangle { left, right, top, bottom: top + 2, doors: [0..0, 0..0] });
                let mut column = columns.start;
                while column < columns.end {
                    let above = self.numbers[self.place(column, row - 1)];
                    column = if above == NONE { column + 1 } else { self.add_door([number, above]) / 2 };
                }
            }
        }
        let first = self.place(columns.start, row);
        self.numbers[first..][..columns.len()].fill(number);
    }

    /// Gives the door's right end.
    fn add_door(&mut self, leads_to: [u32; 2]) -> i32 {
        let [below, above] = leads_to.map(|number| &self.rectangles[number as usize]);
        let (left, right, y) = (below.left.max(above.left), below.right.min(above.right), below.top);
        // The wall of a corner is beside the rectangle that ends there.
        let ends = [(left, -1, above.left - below.left), (right, 1, below.right - above.right)];
        let corners = ends.map(|(x, outward, overhang_of_lower)| {
            if overhang_of_lower == 0 {
                return NONE;
            }
            let wall = (outward, if overhang_of_lower > 0 { -1 } else { 1 });
            self.corners.push(Corner { at: HalfPoint { x, y }, wall });
            self.corners.len() as u32 - 1
        });
        let door = self.doors.len() as u32;
        self.doors.push(Door { left, right, y, leads_to, corners });
        for (way, behind) in [(DOWN, leads_to[UP]), (UP, leads_to[DOWN])] {
            let doors = &mut self.rectangles[behind as usize].doors[way];
            *doors = if doors.start == doors.end { door } else { doors.start }..door + 1;
        }
        right
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.numbers[..])
            + size_of_val(&self.rectangles[..])
            + size_of_val(&self.doors[..])
            + size_of_val(&self.corners[..])
    }

    /// The cell may lie just outside the grid.
    #[inline]
    fn place(&self, column: i32, row: i32) -> usize {
        (row + 1) as usize * self.stride + (column + 1) as usize
    }

    /// The rectangle that holds a cell, unless that is a wall.
    #[inline]
    pub(super) fn number_at(&self, column: i32, row: i32) -> Option<u32> {
        Some(self.numbers[self.place(column, row)]).filter(|&number| number != NONE)
    }

    #[inline]
    pub(super) fn rectangle(&self, number: u32) -> &Rectangle {
        &self.rectangles[number as usize]
    }

    /// The rectangle in which a line from `spot` sets out, going up or down.
    #[inline]
    pub(super) fn first(&self, spot: HalfPoint, way: usize) -> Option<u32> {
        let ([right, left], row) = (spot.columns(), spot.rows()[way]);
        // Where both are floor, they are one rectangle.
        let number = self.numbers[self.place(right, row)].min(self.numbers[self.place(left, row)]);
        (number != NONE).then_some(number)
    }

    /// From left to right.
    #[inline]
    pub(super) fn doors(&self, rectangle: u32, way: usize) -> &[Door] {
        let Range { start, end } = self.rectangle(rectangle).doors[way];
        &self.doors[start as usize..end as usize]
    }

    /// Whether `spot` is the top-left corner of a floor cell that has walls above it and to its left. A path that ends
    /// there belongs to that cell, even if there is floor on the other side of the two walls.
    #[inline]
    pub(super) fn is_shut_in(&self, spot: HalfPoint) -> bool {
        let cell = self.place(spot.x >> 1, spot.y >> 1);
        let [own, left, above] = [cell, cell - 1, cell - self.stride].map(|cell| self.numbers[cell] != NONE);
        spot.is_grid_point() & own & !left & !above
    }
}
