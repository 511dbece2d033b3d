//! How much work and memory a build may take. Work is counted and never timed, so a build is the same each time.

use crate::search::Board;

/// What is left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// In doors that a scan looks at, or in other steps that take about as long.
    pub work: u64,
    pub bytes: usize,
}

/// With these, the index of a 512x512 map takes at most a few seconds and 63 MB.
const WORK_PER_CELL: u64 = 1100;
const BYTES_PER_CELL: usize = 240;
/// A build needs about three times the bytes of its index.
const MOST_BYTES: usize = 1 << 29;

impl Budget {
    /// That of `any-angle`, on a map of any size. It is about half a second.
    pub const QUICK: Self = Self { work: 40_000_000, bytes: 64_000_000 };

    /// That of `any-angle-indexed`. It is in proportion to the number of cells, counted as at least 512x512 and at most
    /// 2048x2048.
    pub fn for_index(board: &Board) -> Self {
        let cells = board.size.cells().clamp(512 * 512, 2048 * 2048);
        Self { work: WORK_PER_CELL * cells as u64, bytes: (BYTES_PER_CELL * cells).min(MOST_BYTES) }
    }

    /// Gives `None`, and takes nothing, if too little is left.
    pub fn spend(&mut self, work: u64, bytes: usize) -> Option<()> {
        *self = Self { work: self.work.checked_sub(work)?, bytes: self.bytes.checked_sub(bytes)? };
        Some(())
    }
}
