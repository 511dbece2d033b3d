//! A bit for each cell that a search has met, read and set three rows at a time without a branch.

use super::neighbours::mask_of_lanes;
use crate::grid::STEPS;

/// For each move mask, its three rows of three bits.
static ROWS: [[u8; 3]; 1 << 8] = {
    let (mut rows, mut place) = ([[0; 3]; _], 0);
    while place < rows.len() * 8 {
        let (moves, (dx, dy)) = (place / 8, STEPS[place % 8]);
        rows[moves][(dy + 1) as usize] |= ((moves >> (place % 8) & 1) << (dx + 1)) as u8;
        place += 1;
    }
    rows
};

/// One search's use of a buffer of zeros, which it leaves as zeros.
pub(crate) struct Visited<'a> {
    bits: &'a mut [u8],
    stride: usize,
    /// The span of the cells spread from, so that a short search on a large map has little to clear.
    lowest: usize,
    highest: usize,
}

impl<'a> Visited<'a> {
    pub fn bytes_for(cells: usize) -> usize {
        cells / 8 + 2
    }

    pub fn starting_at(start: usize, bits: &'a mut [u8], stride: usize) -> Self {
        bits[start / 8] = 1 << (start % 8);
        Self { bits, stride, lowest: start, highest: start }
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.bits[cell / 8] >> (cell % 8) & 1 == 1
    }

    /// Marks the cells that `moves` reach from `cell`, and gives the moves that reach a new one.
    #[inline(always)]
    pub fn spread(&mut self, cell: usize, moves: u8) -> u8 {
        (self.lowest, self.highest) = (self.lowest.min(cell), self.highest.max(cell));
        let mut lanes = 0;
        for (row, reached) in ROWS[usize::from(moves)].into_iter().enumerate() {
            let left = cell - self.stride - 1 + row * self.stride;
            let pair = &mut self.bits[left / 8..left / 8 + 2];
            let before = u16::from_le_bytes([pair[0], pair[1]]);
            pair.copy_from_slice(&(before | u16::from(reached) << (left % 8)).to_le_bytes());
            lanes |= (usize::from(before) >> (left % 8) & 0b111) << (4 * row);
        }
        moves & !mask_of_lanes(lanes)
    }
}

impl Drop for Visited<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.bits[(self.lowest - self.stride - 1) / 8..=(self.highest + self.stride + 1) / 8].fill(0);
    }
}
