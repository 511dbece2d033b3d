//! The open list of Theta*: a ring of stacks, one for each 64th of a cell of f.
//!
//! Values of f in one stack count as tied, and the newest goes first. So nothing is sorted, and a push has no branch.

const STACKS_PER_CELL: f64 = 64.0;
/// They span 8 cells. A step raises f by at most twice its length, and so does Lazy Theta*'s repair.
const STACKS: usize = 512;
const EMPTY: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    vertex: u32,
    below: u32,
}

pub(super) struct Ring {
    tops: [u32; STACKS],
    /// All since the last restart.
    entries: Vec<Entry>,
    /// The number of the lowest stack, as if the ring were unrolled.
    lowest: u64,
    len: usize,
}

impl Default for Ring {
    fn default() -> Self {
        Self { tops: [EMPTY; _], entries: Vec::new(), lowest: 0, len: 0 }
    }
}

impl Ring {
    /// Empties it, for values from `f` up.
    pub fn restart(&mut self, f: f64) {
        self.entries.clear();
        (self.tops, self.lowest, self.len) = ([EMPTY; _], stack_of(f), 0);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The vertex of each push since the last restart.
    pub fn pushed(&self) -> impl ExactSizeIterator<Item = usize> {
        self.entries.iter().map(|entry| entry.vertex as usize)
    }

    /// An f that is below those already taken joins the lowest stack.
    #[inline(always)]
    pub fn push(&mut self, f: f64, vertex: usize) {
        let top = &mut self.tops[stack_of(f).max(self.lowest) as usize % STACKS];
        let below = std::mem::replace(top, self.entries.len() as u32);
        self.entries.push(Entry { vertex: vertex as u32, below });
        self.len += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        loop {
            let top = &mut self.tops[self.lowest as usize % STACKS];
            if let Some(entry) = self.entries.get(*top as usize) {
                *top = entry.below;
                return Some(entry.vertex as usize);
            }
            self.lowest += 1;
        }
    }
}

#[inline(always)]
fn stack_of(f: f64) -> u64 {
    // From 2^52 up, the last bit of a float is worth 1. Reading the bits is quicker than a conversion.
    (f * STACKS_PER_CELL + (1u64 << 52) as f64).to_bits()
}
