//! A priority queue without a heap, for keys that rise by one of a few amounts.
//!
//! Keys are popped in rising order, so the children that rise by the same amount are pushed in rising order
//! too. A FIFO for each amount stays sorted by itself, and a pop is the least of the heads. Children that do
//! not rise go on a stack, which also breaks ties toward the goal.

/// The list of the children that do not rise.
pub(crate) const STACK: usize = 0;
const LISTS: usize = 8;
const CELL_BITS: u32 = 29;
/// Follows the last entry of each list, and loses every comparison.
const END: u64 = u64::MAX;

/// Ring buffers of one power-of-two capacity, end to end in one vector. An entry is its key, list and cell.
#[derive(Default)]
pub(crate) struct FifoQueue {
    slots: Vec<u64>,
    capacity: usize,
    heads: [usize; LISTS],
    tails: [usize; LISTS],
    /// The FIFO that was popped last.
    latest: usize,
}

impl FifoQueue {
    pub fn clear(&mut self) {
        self.heads = std::array::from_fn(|list| list * self.capacity);
        self.tails = self.heads;
        self.latest = STACK + 1;
        self.heads.into_iter().for_each(|head| self.slots[head] = END);
    }

    /// Makes room for `entries` in every list.
    #[inline(always)]
    pub fn reserve(&mut self, entries: usize) {
        if entries >= self.capacity {
            self.grow((entries + 1).next_power_of_two());
        }
    }

    #[cold]
    fn grow(&mut self, capacity: usize) {
        let mut old =
            std::mem::replace(self, Self { slots: vec![END; LISTS * capacity], capacity, ..Self::default() });
        self.clear();
        self.latest = old.latest;
        for list in 0..LISTS {
            while old.heads[list] != old.tails[list] {
                self.slots[self.tails[list]] = old.slots[old.heads[list]];
                (self.tails[list], old.heads[list]) = (self.tails[list] + 1, old.after(old.heads[list]));
            }
        }
    }

    #[inline(always)]
    fn after(&self, slot: usize) -> usize {
        let within = self.capacity - 1;
        slot & !within | (slot + 1) & within
    }

    #[inline(always)]
    pub fn push(&mut self, list: usize, key: u32, cell: usize) {
        let (tail, next) = (self.tails[list % LISTS], self.after(self.tails[list % LISTS]));
        self.slots[tail] = u64::from(key) << 32 | (list as u64) << CELL_BITS | cell as u64;
        self.slots[next] = END;
        self.tails[list % LISTS] = next;
    }

    #[inline(always)]
    pub fn pop_stack(&mut self) -> Option<usize> {
        self.tails[STACK] = self.tails[STACK].checked_sub(1)?;
        Some(self.slots[self.tails[STACK]] as u32 as usize)
    }

    /// The next entry of the latest FIFO, if it has `key` too. Ties come in runs, so this spares most comparisons.
    #[inline(always)]
    pub fn pop_tied(&mut self, key: u32) -> Option<(u32, usize)> {
        let entry = self.slots[self.heads[self.latest % LISTS]];
        ((entry >> 32) as u32 == key).then(|| self.take(entry))
    }

    /// The least entry in lists 1 to `fifos`.
    #[inline(always)]
    pub fn pop_least(&mut self, fifos: usize) -> Option<(u32, usize)> {
        let least =
            (1..fifos + 1).map(|list| self.slots[self.heads[list]]).min().filter(|&least| least != END)?;
        self.latest = (least as u32 >> CELL_BITS) as usize;
        Some(self.take(least))
    }

    #[inline(always)]
    fn take(&mut self, entry: u64) -> (u32, usize) {
        self.heads[self.latest % LISTS] = self.after(self.heads[self.latest % LISTS]);
        ((entry >> 32) as u32, entry as usize % (1 << CELL_BITS))
    }
}
