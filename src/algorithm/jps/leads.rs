//! The directions from each cell in which a scan finds a jump point. Any other scan ends at a wall, and is worth
//! making only toward the goal.

use super::pruning::Pruning;
use crate::search::Board;

/// For each cell, its legal moves and then its leads, side by side so that one cache line has both.
pub(super) fn moves_and_leads(board: &Board, pruning: &Pruning) -> Vec<[u8; 2]> {
    let mut cells: Vec<[u8; 2]> = board.moves.iter().map(|&moves| [moves, 0]).collect();
    for ahead in pruning.runs_then_sweeps() {
        let onward = pruning.natural(ahead);
        board.each_after_its_neighbour(ahead, |cell| {
            let here = cells[cell][0];
            if here >> ahead & 1 == 1 {
                let [moves, leads] = cells[board.neighbour(cell, ahead)];
                cells[cell][1] |= u8::from(pruning.forced(ahead, moves, here) | leads & onward != 0) << ahead;
            }
        });
    }
    cells
}
