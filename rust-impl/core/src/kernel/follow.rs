//! Follows t items through a shuffle, in memory that does not grow with the shuffle.

use crate::Error;
use crate::secret::Secret;

/// Items are numbered from 1, so that 0 can end a chain.
const NONE: u32 = 0;

/// A chained hash table from a position to the item that is there. A library's table would leave
/// the positions in memory unwiped.
pub struct Followed {
    heads: Secret<u32>,
    next: Secret<u32>,
    positions: Secret<u32>,
}

impl Followed {
    /// `positions` must be distinct.
    pub fn new(positions: Secret<u32>) -> Result<Self, Error> {
        let count = positions.len();
        // Nearly every look-up misses, and is quickest if it finds an empty chain.
        let heads = Secret::zeroed((8 * count).next_power_of_two().clamp(1 << 10, 1 << 28))?;
        let mut followed = Self { heads, next: Secret::zeroed(count)?, positions };
        for slot in 0..count {
            followed.put(slot as u32 + 1, followed.positions[slot]);
        }
        Ok(followed)
    }

    #[inline(always)]
    pub fn swap(&mut self, a: u32, b: u32) {
        let (at_a, at_b) = (self.take(a), self.take(b));
        self.put(at_a, b);
        self.put(at_b, a);
    }

    pub fn finish(self) -> Secret<u32> {
        self.positions
    }

    #[inline(always)]
    fn chain(&self, position: u32) -> usize {
        (position.wrapping_mul(0x9e37_79b9) >> (32 - self.heads.len().ilog2())) as usize
    }

    #[inline(always)]
    fn take(&mut self, position: u32) -> u32 {
        let chain = self.chain(position);
        let (mut before, mut item) = (NONE, self.heads[chain]);
        while item != NONE && self.positions[item as usize - 1] != position {
            (before, item) = (item, self.next[item as usize - 1]);
        }
        if item != NONE {
            let after = self.next[item as usize - 1];
            match before {
                NONE => self.heads[chain] = after,
                _ => self.next[before as usize - 1] = after,
            }
        }
        item
    }

    #[inline(always)]
    fn put(&mut self, item: u32, position: u32) {
        if item != NONE {
            let chain = self.chain(position);
            self.positions[item as usize - 1] = position;
            self.next[item as usize - 1] = core::mem::replace(&mut self.heads[chain], item);
        }
    }
}
