//! A priority queue without a heap, for keys that rise by one of a few amounts.
//!
//! Keys are popped in rising order, so the children that rise by the same amount are pushed in rising order
//! too. A FIFO for each amount stays sorted by itself, and a pop is the least of the heads. Children that do
//! not rise go on a stack, which also breaks ties toward the goal.

use super::labels::Label;

/// The lane of the children that do not rise.
pub(super) const STACK: usize = 0;
const LANES: usize = 8;

/// Ring buffers of one power-of-two capacity, end to end in one vector.
#[derive(Default)]
pub(super) struct Lanes<L> {
    slots: Vec<(L, u32)>,
    capacity: usize,
    heads: [usize; LANES],
    tails: [usize; LANES],
}

impl<L: Label> Lanes<L> {
    pub fn clear(&mut self) {
        (self.heads, self.tails) = Default::default();
    }

    /// Makes room for `entries` in every lane.
    #[inline(always)]
    pub fn reserve(&mut self, entries: usize) {
        if entries > self.capacity {
            self.grow(entries.next_power_of_two());
        }
    }

    #[cold]
    fn grow(&mut self, capacity: usize) {
        let mut slots = vec![Default::default(); LANES * capacity];
        for lane in 0..LANES {
            for position in self.heads[lane]..self.tails[lane] {
                slots[lane * capacity + position % capacity] = self.slots[self.slot(lane, position)];
            }
        }
        (self.slots, self.capacity) = (slots, capacity);
    }

    #[inline(always)]
    fn slot(&self, lane: usize, position: usize) -> usize {
        lane * self.capacity + (position & (self.capacity - 1))
    }

    #[inline(always)]
    pub fn push(&mut self, lane: usize, key: L, cell: usize) {
        let lane = lane % LANES;
        let slot = self.slot(lane, self.tails[lane]);
        self.slots[slot] = (key, cell as u32);
        self.tails[lane] += 1;
    }

    #[inline(always)]
    pub fn pop_stack(&mut self) -> Option<usize> {
        self.tails[STACK] = self.tails[STACK].checked_sub(1)?;
        Some(self.slots[self.tails[STACK]].1 as usize)
    }

    /// The least entry in lanes 1 to `fifos`.
    #[inline(always)]
    pub fn pop_least(&mut self, fifos: usize) -> Option<(L, usize)> {
        let (mut least, mut from) = (L::MAX, STACK);
        for lane in 1..=fifos {
            let key = self.slots[self.slot(lane, self.heads[lane])].0;
            let key = std::hint::select_unpredictable(self.heads[lane] == self.tails[lane], L::MAX, key);
            (least, from) = std::hint::select_unpredictable(key < least, (key, lane), (least, from));
        }
        if from == STACK {
            return None;
        }
        let cell = self.slots[self.slot(from, self.heads[from])].1;
        self.heads[from] += 1;
        Some((least, cell as usize))
    }
}
