//! Reading all eight neighbours of a cell at once.

/// The values around `cell`, in the order of `STEPS`.
#[inline(always)]
pub(super) fn around<T: Copy>(values: &[T], cell: usize, stride: usize) -> [T; 8] {
    let row = |middle: usize| -> &[T] { &values[middle - 1..middle + 2] };
    let (above, level, below) = (row(cell - stride), row(cell), row(cell + stride));
    [above[1], level[0], below[1], level[2], above[0], below[0], below[2], above[2]]
}

/// The mask of the directions that pass `test`, found without a branch.
#[inline(always)]
pub(super) fn mask(test: impl Fn(usize) -> bool) -> u8 {
    (0..8).fold(0, |mask, direction| mask | u8::from(test(direction)) << direction)
}
