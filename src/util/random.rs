//! Random numbers that are the same on every platform, for good.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Only the raw stream comes from `rand`: its range sampling and shuffling change between releases, and a
/// stored seed must keep its maze.
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    /// A stream that depends on `purpose` and on every one of `keys`.
    pub fn new(purpose: &str, keys: &[u64]) -> Self {
        let mix = |state: u64, &key: &u64| Xoshiro256PlusPlus::seed_from_u64(state ^ key).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(keys.iter().fold(fingerprint(purpose.as_bytes()), mix)))
    }

    /// Uniform in `0..bound`, to within `bound / 2^64`.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    /// Uniform from `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1) as u64) as i32
    }

    pub fn percent(&mut self, chance: u64) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())]
    }
}

/// FNV-1a.
pub(crate) fn fingerprint(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
