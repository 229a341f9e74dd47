//! Fixed orders in which a list can be dealt.

use serde::{Deserialize, Serialize};

/// An index in an order that is the same every time. It goes round and round the list.
#[derive(Clone, Copy)]
pub struct Sequence {
    /// What shuffles it. Without one, it is the list's own order.
    pub seed: Option<u64>,
    pub dealt: usize,
}

impl Sequence {
    /// The index of the next entry, in a list of this `size`, which is not 0.
    pub(super) fn next_index(self, size: usize) -> usize {
        let index = self.dealt % size;
        let shuffle = self.seed.map(|seed| Shuffle {
            // Or seeds that differ by 1 would share their rounds' keys.
            key: mix(seed),
            size,
        });
        shuffle.map_or(index, |shuffle| shuffle.nth(index))
    }
}

/// The permutation of `0..size` that `key` selects.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Shuffle {
    pub key: u64,
    pub size: usize,
}

impl Shuffle {
    /// The `n`th number. A Feistel network permutes the next power of four, and is applied again
    /// until the result is in range.
    pub fn nth(&self, n: usize) -> usize {
        const ROUNDS: u64 = 6;
        let half = self.size.next_power_of_two().ilog2().div_ceil(2).max(2);
        let mask = (1 << half) - 1;
        let mut value = n as u64;
        loop {
            let mut left = value >> half;
            let mut right = value & mask;
            for round in 0..ROUNDS {
                (left, right) = (right, left ^ (mix(self.key ^ (right << 3 | round)) & mask));
            }
            value = left << half | right;
            if value < self.size as u64 {
                return value as usize;
            }
        }
    }
}

/// Spreads every bit of `value` over the whole result, as SplitMix64 does.
fn mix(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
