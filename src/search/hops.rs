//! For each cell and direction, the steps to the next cell that is worth a stop.

use super::Board;

/// Stands for this many steps or more. The rest is in the entry of a cell on the way.
const FAR: u8 = u8::MAX;

/// What a scan does about the next cell.
pub(crate) enum Next {
    Stop,
    Pass,
    /// It cannot go there, and has found nothing.
    Blocked,
}

#[derive(Default)]
pub(crate) struct Hops(Vec<[u8; 8]>);

impl Hops {
    /// Fills the directions in `order`. `judge` gets the table so far, a cell, and a legal step into it.
    #[inline(always)]
    pub fn new(board: &Board, order: [usize; 8], judge: impl Fn(&Self, usize, usize) -> Next) -> Self {
        let mut hops = Self(vec![[0; 8]; board.len()]);
        for ahead in order {
            board.each_after_its_neighbour(ahead, |cell| {
                if board.moves[cell] >> ahead & 1 == 1 {
                    let next = board.neighbour(cell, ahead);
                    hops.0[cell][ahead] = match judge(&hops, next, ahead) {
                        Next::Stop => 1,
                        Next::Pass => {
                            let rest = hops.0[next][ahead];
                            rest.saturating_add(u8::from(rest != 0))
                        }
                        Next::Blocked => 0,
                    };
                }
            });
        }
        hops
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// The mask of the directions in which a scan from `cell` finds a stop.
    #[inline(always)]
    pub fn leads(&self, cell: usize) -> u8 {
        // The top bit of each byte that is not 0, and then those bits gathered by a multiplication.
        const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        let row = u64::from_le_bytes(self.0[cell]);
        (((((row & LOW) + LOW) | row) & !LOW).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
    }

    /// The next stop from `cell`. There must be one.
    #[inline(always)]
    pub fn stop(&self, board: &Board, mut cell: usize, ahead: usize) -> usize {
        while self.0[cell][ahead % 8] == FAR {
            std::hint::cold_path();
            cell = board.beyond(cell, ahead, usize::from(FAR - 1));
        }
        board.beyond(cell, ahead, self.0[cell][ahead % 8].into())
    }

    /// Every stop from `cell` on.
    #[inline(always)]
    pub fn stops(&self, board: &Board, mut cell: usize, ahead: usize) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            (self.0[cell][ahead % 8] != 0).then(|| {
                cell = self.stop(board, cell, ahead);
                cell
            })
        })
    }
}
