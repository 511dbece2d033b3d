//! Reading all eight neighbours of a cell at once.

use wide::i32x4;

use crate::grid::STEPS;

/// The three rows of cells around one, each with a spare fourth lane. SSE2 and NEON, which every x86-64 and
/// 64-bit Arm machine has, take a row in one instruction.
pub(crate) type Block = [i32x4; 3];

/// The values around `cell`, in the order of `STEPS`.
#[inline(always)]
pub(crate) fn around<T: Copy>(values: &[T], cell: usize, stride: usize) -> [T; 8] {
    let row = |middle: usize| -> &[T] { &values[middle - 1..middle + 2] };
    let (above, level, below) = (row(cell - stride), row(cell), row(cell + stride));
    [above[1], level[0], below[1], level[2], above[0], below[0], below[2], above[2]]
}

/// The mask of the directions that pass `test`, found without a branch.
#[inline(always)]
pub(crate) fn mask(test: impl Fn(usize) -> bool) -> u8 {
    (0..8).fold(0, |mask, direction| mask | u8::from(test(direction)) << direction)
}

/// A block of values given in the order of `STEPS`.
pub(crate) fn block_of(values: [u32; 8]) -> Block {
    let mut rows = [[0; 4]; 3];
    for ((dx, dy), value) in STEPS.into_iter().zip(values) {
        rows[(dy + 1) as usize][(dx + 1) as usize] = value as i32;
    }
    rows.map(i32x4::from_array)
}

#[inline(always)]
pub(crate) fn block_around(values: &[u32], cell: usize, stride: usize) -> Block {
    let row = |middle: usize| {
        let lanes = &values[middle - 1..middle + 3];
        i32x4::from_array([lanes[0] as i32, lanes[1] as i32, lanes[2] as i32, lanes[3] as i32])
    };
    [row(cell - stride), row(cell), row(cell + stride)]
}

/// The mask of the directions whose lane passes the `test` of its row.
#[inline(always)]
pub(crate) fn block_mask(test: impl Fn(usize) -> i32x4) -> u8 {
    let lanes = test(0).to_bitmask() | test(1).to_bitmask() << 4 | test(2).to_bitmask() << 8;
    mask_of_lanes(lanes as usize)
}

/// The mask of the directions in a bit for each lane of a block, four to a row.
#[inline(always)]
pub(crate) fn mask_of_lanes(lanes: usize) -> u8 {
    static DIRECTIONS: [u8; 1 << 11] = {
        let (mut masks, mut place) = ([0; _], 0);
        while place < masks.len() * 8 {
            let (lanes, (dx, dy)) = (place / 8, STEPS[place % 8]);
            masks[lanes] |= ((lanes >> ((dy + 1) * 4 + dx + 1) & 1) << (place % 8)) as u8;
            place += 1;
        }
        masks
    };
    DIRECTIONS[lanes % DIRECTIONS.len()]
}
