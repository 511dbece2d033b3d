//! The directions from each cell in which a scan finds a jump point. Any other scan ends at a wall, and is worth
//! making only toward the goal.

use super::pruning::Pruning;
use crate::search::Board;

/// For each cell, its legal moves and then its leads, side by side so that one cache line has both.
pub(super) fn moves_and_leads(board: &Board, pruning: &Pruning) -> Vec<[u8; 2]> {
    let mut cells: Vec<[u8; 2]> = board.moves.iter().map(|&moves| [moves, 0]).collect();
    let (sweeps, runs): (Vec<usize>, Vec<usize>) =
        (0..8).partition(|&ahead| pruning.branches[ahead].is_some());
    for ahead in runs.into_iter().chain(sweeps) {
        let onward = pruning.natural(ahead);
        let mark = |cell: usize| {
            let here = cells[cell][0];
            if here >> ahead & 1 == 1 {
                let [moves, leads] = cells[board.neighbour(cell, ahead)];
                cells[cell][1] |= u8::from(pruning.forced(ahead, moves, here) | leads & onward != 0) << ahead;
            }
        };
        // Each cell needs the answer of the one ahead of it.
        match board.neighbour(board.len(), ahead) > board.len() {
            true => (0..board.len()).rev().for_each(mark),
            false => (0..board.len()).for_each(mark),
        }
    }
    cells
}
