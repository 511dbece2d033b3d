//! A priority queue for keys that never fall: a ring of narrow buckets, of which only the nearest is sorted.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::Cost;

const BUCKETS: usize = 1024;
const NONE: u32 = u32::MAX;
/// The longest list that an entry is inserted into.
const LONGEST_INSERT: usize = 64;

#[derive(Clone, Copy)]
struct Link {
    key: Cost,
    cell: u32,
    next: u32,
}

/// Of equal keys, the last one pushed tends to come first, which breaks ties toward the goal.
pub(crate) struct BucketQueue {
    /// A key's bucket is `key >> shift`.
    shift: u32,
    current: u64,
    /// The entries of the current bucket, the least last.
    near: Vec<(Cost, u32)>,
    /// Its later entries, once inserting them would take too long. The middle number puts the newest first.
    crowd: BinaryHeap<(Reverse<Cost>, u32, u32)>,
    crowded: u32,
    heads: Box<[u32; BUCKETS]>,
    occupied: [u64; BUCKETS / 64],
    /// A bit for each word of `occupied` that is not 0.
    occupied_words: u16,
    links: Vec<Link>,
    spare: u32,
    /// Entries beyond the ring.
    far: BinaryHeap<Reverse<(Cost, u32)>>,
    len: usize,
}

impl Default for BucketQueue {
    fn default() -> Self {
        Self {
            shift: 0,
            current: 0,
            near: Vec::new(),
            crowd: BinaryHeap::new(),
            crowded: 0,
            heads: Box::new([NONE; BUCKETS]),
            occupied: Default::default(),
            occupied_words: 0,
            links: Vec::new(),
            spare: NONE,
            far: BinaryHeap::new(),
            len: 0,
        }
    }
}

impl BucketQueue {
    /// Empties the queue but for one entry. Keys that rise by more than `usual_rise` are slower, but still right.
    pub fn restart(&mut self, key: Cost, cell: usize, usual_rise: Cost) {
        self.restart_empty(key, usual_rise);
        self.push(key, cell);
    }

    /// Empties the queue, for keys from `key` up.
    pub fn restart_empty(&mut self, key: Cost, usual_rise: Cost) {
        self.shift = (usual_rise / BUCKETS as u64 + 1).next_power_of_two().ilog2();
        (self.current, self.occupied, self.occupied_words, self.spare, self.len) =
            (key >> self.shift, Default::default(), 0, NONE, 0);
        self.near.clear();
        self.crowd.clear();
        self.crowded = 0;
        self.links.clear();
        self.far.clear();
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, key: Cost, cell: usize) {
        self.len += 1;
        match (key >> self.shift) - self.current {
            0 => self.push_near(key, cell as u32),
            ahead if ahead < BUCKETS as u64 => self.push_ring(key, cell as u32),
            _ => self.far.push(Reverse((key, cell as u32))),
        }
    }

    /// The same for a key that may be lower than those already taken.
    #[inline(always)]
    pub fn push_any(&mut self, key: Cost, cell: usize) {
        if key >> self.shift > self.current {
            self.push(key, cell);
        } else {
            self.len += 1;
            self.push_near(key, cell as u32);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Cost, usize)> {
        self.len = self.len.checked_sub(1)?;
        if !self.crowd.is_empty() {
            return self.pop_crowded();
        }
        if self.near.is_empty() {
            self.advance();
        }
        self.near.pop().map(|(key, cell)| (key, cell as usize))
    }

    #[cold]
    fn pop_crowded(&mut self) -> Option<(Cost, usize)> {
        let &(Reverse(crowd_key), ..) = self.crowd.peek()?;
        let near = self.near.pop_if(|least| least.0 < crowd_key);
        let (key, cell) = near.or_else(|| self.crowd.pop().map(|(Reverse(key), _, cell)| (key, cell)))?;
        Some((key, cell as usize))
    }

    #[inline(always)]
    fn push_near(&mut self, key: Cost, cell: u32) {
        let is_least = self.near.last().is_none_or(|least| key <= least.0);
        if is_least && self.crowd.is_empty() {
            self.near.push((key, cell));
        } else if self.near.len() < LONGEST_INSERT && self.crowd.is_empty() {
            self.near.insert(self.near.partition_point(|entry| entry.0 >= key), (key, cell));
        } else {
            std::hint::cold_path();
            self.crowded = self.crowded.wrapping_add(1);
            self.crowd.push((Reverse(key), self.crowded, cell));
        }
    }

    #[inline(always)]
    fn push_ring(&mut self, key: Cost, cell: u32) {
        let bucket = (key >> self.shift) as usize % BUCKETS;
        let is_occupied = self.occupied[bucket / 64] >> (bucket % 64) & 1 == 1;
        let link =
            Link { key, cell, next: std::hint::select_unpredictable(is_occupied, self.heads[bucket], NONE) };
        self.heads[bucket] = match self.links.get_mut(self.spare as usize) {
            Some(slot) => std::mem::replace(&mut self.spare, std::mem::replace(slot, link).next),
            None => {
                self.links.push(link);
                self.links.len() as u32 - 1
            }
        };
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.occupied_words |= 1 << (bucket / 64);
    }

    /// Moves to the next bucket that holds anything. There must be one.
    #[inline(always)]
    fn advance(&mut self) {
        let in_ring = self.buckets_to_next().map_or(u64::MAX, |ahead| self.current + ahead as u64);
        self.current = self.far.peek().map_or(in_ring, |Reverse(least)| in_ring.min(least.0 >> self.shift));
        if self.current == in_ring {
            let bucket = self.current as usize % BUCKETS;
            self.occupied[bucket / 64] &= !(1 << (bucket % 64));
            self.occupied_words &= !(u16::from(self.occupied[bucket / 64] == 0) << (bucket / 64));
            let mut place = self.heads[bucket];
            while let Some(link) = self.links.get_mut(place as usize) {
                self.near.push((link.key, link.cell));
                place = std::mem::replace(&mut link.next, std::mem::replace(&mut self.spare, place));
            }
        }
        while let Some(&Reverse(entry)) =
            self.far.peek().filter(|Reverse(least)| least.0 >> self.shift == self.current)
        {
            self.far.pop();
            self.near.push(entry);
        }
        if self.near.len() > 1 {
            self.near.reverse();
            self.near.sort_by_key(|entry| Reverse(entry.0));
        }
    }

    #[inline(always)]
    fn buckets_to_next(&self) -> Option<usize> {
        let now = self.current as usize % BUCKETS;
        match self.occupied[now / 64] >> (now % 64) {
            0 if self.occupied_words == 0 => None,
            0 => {
                let words =
                    self.occupied_words.rotate_right(now as u32 / 64 + 1).trailing_zeros() as usize + 1;
                let word = self.occupied[(now / 64 + words) % self.occupied.len()];
                Some(words * 64 + word.trailing_zeros() as usize - now % 64)
            }
            rest => Some(rest.trailing_zeros() as usize),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::random::Random;

    /// Inserting each into a sorted list would move 10^11 entries.
    #[test]
    fn a_million_keys_in_one_bucket_come_out_in_order_and_the_newest_first() {
        let mut queue = BucketQueue::default();
        queue.restart(0, 0, 1 << 40);
        (1..1_000_000).for_each(|cell| queue.push(cell as Cost / 2, cell));
        assert!((0..1_000_000).all(|place| queue.pop() == Some((place as Cost / 2, place ^ 1))));
    }

    #[test]
    fn keys_come_out_as_from_a_heap() {
        let (random, mut queue) = (&mut Random::new("queue", &[]), BucketQueue::default());
        for usual_rise in [1, 700, 5_000, 1 << 40] {
            let mut heap = BinaryHeap::from([Reverse(7)]);
            queue.restart(7, 0, usual_rise);
            let mut pushes = 20_000;
            while let Some(Reverse(key)) = heap.pop() {
                assert_eq!(queue.pop().map(|entry| entry.0), Some(key));
                for _ in 0..pushes.min(random.index(3) + usize::from(heap.len() < 3)) {
                    let bound = random.pick(&[1, 9, usual_rise, 5 * usual_rise]);
                    let child = key + random.below(bound);
                    heap.push(Reverse(child));
                    queue.push(child, 0);
                    pushes -= 1;
                }
            }
            assert_eq!((queue.pop(), pushes), (None, 0));
        }
    }
}
