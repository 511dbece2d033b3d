//! For each cell, the corners by which a taut path can leave it. Reading them is several times as fast as a scan.
//!
//! Neighbours see nearly the same corners, so a tile of cells shares one list, with a bit for each cell. Tiles are
//! listed until the budget ends, and an end in any other tile is scanned from.

use super::budget::Budget;
use super::half_point::HalfPoint;
use super::rectangles::Rectangles;
use super::scan::Scanner;
use crate::grid::{Anchor, Point};
use crate::search::{Board, Progress, grow};

const TILE_WIDTH: usize = 8;
const TILE_HEIGHT: usize = 4;

#[derive(Clone, Copy)]
struct Sighting {
    corner: u32,
    /// The cells of the tile that it is for, in reading order.
    cells: u32,
}

pub(super) struct AccessLists {
    tiles_in_a_row: usize,
    /// Where the list of each listed tile begins, and then where the last one ends.
    starts: Vec<u32>,
    sightings: Vec<Sighting>,
}

impl AccessLists {
    pub fn new(
        board: &Board,
        anchor: Anchor,
        floor: &Rectangles,
        budget: &mut Budget,
        progress: Progress,
    ) -> Self {
        let tiles_in_a_row = (board.size.width as usize).div_ceil(TILE_WIDTH);
        let tiles = tiles_in_a_row * (board.size.height as usize).div_ceil(TILE_HEIGHT);
        let (mut starts, mut sightings) = (vec![0], Vec::new());
        let (mut scanner, mut cells_by_corner, mut seen) =
            (Scanner::default(), vec![0; floor.corners.len()], Vec::new());
        for tile in 0..tiles {
            let (left, top) = (tile % tiles_in_a_row * TILE_WIDTH, tile / tiles_in_a_row * TILE_HEIGHT);
            let cell_of = |bit| Point::new((left + bit % TILE_WIDTH) as i32, (top + bit / TILE_WIDTH) as i32);
            let mut work = 0;
            for bit in (0..TILE_WIDTH * TILE_HEIGHT).filter(|&bit| board.is_open(cell_of(bit))) {
                let end = HalfPoint::of(cell_of(bit), anchor);
                for &corner in scanner.around(floor, end) {
                    if cells_by_corner[corner as usize] == 0 {
                        seen.push(corner);
                    }
                    cells_by_corner[corner as usize] |= 1 << bit;
                }
                work += scanner.work;
            }
            if budget.spend(work, size_of::<u32>() + seen.len() * size_of::<Sighting>()).is_none() {
                break;
            }
            for corner in seen.drain(..) {
                sightings
                    .push(Sighting { corner, cells: std::mem::take(&mut cells_by_corner[corner as usize]) });
            }
            starts.push(sightings.len() as u32);
            if tile % 256 == 0 {
                progress(tile as f64 / tiles as f64);
            }
        }
        sightings.shrink_to_fit();
        Self { tiles_in_a_row, starts, sightings }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[1..]) + size_of_val(&self.sightings[..])
    }

    #[cfg(test)]
    pub fn are_all_listed(&self, board: &Board) -> bool {
        self.starts.len() > self.tiles_in_a_row * (board.size.height as usize).div_ceil(TILE_HEIGHT)
    }

    /// The corners for an end of a query, or `None` if its tile is not listed.
    #[inline]
    pub fn corners<'a>(&self, end: HalfPoint, corners: &'a mut Vec<u32>) -> Option<&'a [u32]> {
        let (x, y) = (end.x as usize / 2, end.y as usize / 2);
        let (tile, bit) = (
            y / TILE_HEIGHT * self.tiles_in_a_row + x / TILE_WIDTH,
            y % TILE_HEIGHT * TILE_WIDTH + x % TILE_WIDTH,
        );
        let &[start, end] = self.starts.get(tile..)?.first_chunk()?;
        let sightings = &self.sightings[start as usize..end as usize];
        // Each is written and only some are kept, because a branch would often be mispredicted.
        grow(corners, sightings.len());
        let mut kept = 0;
        for sighting in sightings {
            corners[kept] = sighting.corner;
            kept += (sighting.cells >> bit & 1) as usize;
        }
        Some(&corners[..kept])
    }
}
