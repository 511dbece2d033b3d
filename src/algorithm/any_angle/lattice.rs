//! The vertices on which Theta* searches, each joined to its eight neighbours: grid points, or the centres of cells.
//!
//! A vertex has the number that the board gives to its cell. Those on the right and bottom edges of the grid take the
//! numbers of the board's border.

use super::half_point::anchor_of;
use super::rectangles::Rectangles;
use crate::grid::{Anchor, STEPS, WALL, opposite};
use crate::search::{Board, Index, Refusal, afford};

/// A search takes 12, and the tables 5.
const BYTES_PER_VERTEX: usize = 17;

pub(crate) struct Lattice {
    pub(super) anchor: Anchor,
    /// Bit `i` says that `STEPS[i]` is legal.
    pub(super) moves: Vec<u8>,
    pub(super) floor: Rectangles,
}

impl Index for Lattice {
    fn bytes(&self) -> usize {
        self.moves.len() + self.floor.bytes()
    }
}

impl Lattice {
    pub(super) fn new(board: &Board) -> Result<Self, Refusal> {
        let anchor = anchor_of(board)?;
        afford(BYTES_PER_VERTEX * board.len())?;
        let moves = match anchor {
            Anchor::TopLeftCorner => moves_between_grid_points(board),
            Anchor::Centre => board.moves.clone(),
        };
        Ok(Self { anchor, moves, floor: Rectangles::new(board)? })
    }
}

fn moves_between_grid_points(board: &Board) -> Vec<u8> {
    let mut moves = vec![0; board.len()];
    let mut gaps = Vec::new();
    for (vertex, legal) in moves.iter_mut().enumerate().skip(board.stride + 1) {
        let [up_left, up_right, down_left, down_right] =
            [board.stride + 1, board.stride, 1, 0].map(|back| board.weights[vertex - back] != WALL);
        let straights =
            [up_left | up_right, up_left | down_left, down_left | down_right, up_right | down_right];
        let is_legal = straights.into_iter().chain([up_left, down_left, down_right, up_right]);
        *legal = is_legal.rev().fold(0, |mask, is_legal| mask << 1 | u8::from(is_legal));
        if up_left == down_right && up_right == down_left && up_left != up_right {
            gaps.push(vertex);
        }
    }
    // A vertex between two walls that meet at a corner belongs to the cell below it and to its right, or to none.
    for gap in gaps {
        for (direction, &(dx, dy)) in STEPS.iter().enumerate() {
            if dx < 0 || dy < 0 || board.weights[gap] == WALL {
                moves[gap] &= !(1 << direction);
                moves[board.neighbour(gap, direction)] &= !(1 << opposite(direction));
            }
        }
    }
    moves
}
