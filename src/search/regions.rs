//! The connected regions of a board, which answer a cut-off goal without a search.

use super::Board;
use crate::grid::{Query, WALL, directions};

/// The steps to the cells that come earlier in the board: up, left, up-left and up-right.
const EARLIER: u8 = 0b1001_0011;

pub(crate) struct Regions {
    /// Empty where all the floor is one region.
    of_cell: Vec<u32>,
    pub count: usize,
}

impl Regions {
    /// By union-find, in which a cell's parent is never a later cell.
    pub fn new(board: &Board) -> Self {
        let floor = || (0..board.len()).filter(|&cell| board.weights[cell] != WALL);
        let mut parents = vec![0; board.len()];
        for cell in floor() {
            let mut own = cell;
            parents[cell] = cell as u32;
            for direction in directions(board.moves[cell] & EARLIER) {
                let mut other = board.neighbour(cell, direction);
                while parents[other] as usize != other {
                    parents[other] = parents[parents[other] as usize];
                    other = parents[other] as usize;
                }
                parents[own.max(other)] = own.min(other) as u32;
                own = own.min(other);
            }
        }
        let (mut of_cell, mut count) = (parents, 0);
        for cell in floor() {
            let parent = of_cell[cell] as usize;
            of_cell[cell] = if parent == cell { count as u32 } else { of_cell[parent] };
            count += usize::from(parent == cell);
        }
        Self { of_cell: if count > 1 { of_cell } else { Vec::new() }, count }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.of_cell[..])
    }

    /// The number of a floor cell's region.
    pub fn of(&self, cell: usize) -> usize {
        self.of_cell.get(cell).map_or(0, |&region| region as usize)
    }

    pub fn cut_off(&self, board: &Board, query: Query) -> bool {
        self.of(board.cell(query.start)) != self.of(board.cell(query.goal))
    }
}
