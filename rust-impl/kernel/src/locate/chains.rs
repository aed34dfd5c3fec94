//! Follows t items through a shuffle, in memory that does not grow with the shuffle. Its branches and
//! addresses depend on the items.

use crate::common::coins::Drawer;
use crate::common::error::Error;
use crate::common::memory::{copy_of, zero_words};
use crate::shell::{Shell, Source};

/// Items are numbered from 1, so that 0 can end a chain.
const NONE: u32 = 0;

/// So many swaps are drawn at a time. Their words and their draws take 16 KiB in all.
const BLOCK: usize = 2048;

/// A chained hash table from a position to the item that is there.
struct Chains<S: Shell> {
    /// There are 2 to this many chains.
    bits: u32,
    heads: S::Words,
    next: S::Words,
    positions: S::Words,
}

impl<S: Shell> Chains<S> {
    #[inline(always)]
    fn chain(&self, position: u32) -> usize {
        (position.wrapping_mul(0x9e37_79b9) >> (32 - self.bits)) as usize
    }

    /// Removes the item at `position`, if there is one, and returns it.
    #[inline(always)]
    fn take(&mut self, position: u32) -> u32 {
        let chain = self.chain(position);
        let (mut before, mut item) = (NONE, self.heads[chain]);
        while item != NONE && self.positions[item as usize - 1] != position {
            before = item;
            item = self.next[item as usize - 1];
        }
        if item != NONE {
            let after = self.next[item as usize - 1];
            if before == NONE {
                self.heads[chain] = after;
            } else {
                self.next[before as usize - 1] = after;
            }
        }
        item
    }

    #[inline(always)]
    fn put(&mut self, item: u32, position: u32) {
        if item != NONE {
            let chain = self.chain(position);
            self.positions[item as usize - 1] = position;
            self.next[item as usize - 1] = self.heads[chain];
            self.heads[chain] = item;
        }
    }

    fn new(items: &[u32]) -> Result<Self, Error> {
        // Nearly every look-up misses, and is quickest if it finds an empty chain.
        let bits = (items.len().next_power_of_two().ilog2() + 3).max(10).min(28);
        let mut chains = Self {
            bits,
            heads: zero_words::<S>(1 << bits)?,
            next: zero_words::<S>(items.len())?,
            positions: copy_of::<S>(items)?,
        };
        for slot in 0..items.len() {
            chains.put(slot as u32 + 1, items[slot]);
        }
        Ok(chains)
    }

    fn swap_each(&mut self, first: usize, draws: &[u32]) {
        for k in 0..draws.len() {
            let (step, target) = ((first + k) as u32, draws[k]);
            let at_step = self.take(step);
            let at_target = self.take(target);
            self.put(at_step, target);
            self.put(at_target, step);
        }
    }
}

/// Draws a shuffle of `n` items, and returns where it puts each of the distinct `items`.
pub fn follow<S: Shell>(
    n: usize,
    items: &[u32],
    source: &mut dyn Source,
) -> Result<S::Words, Error> {
    let mut chains = Chains::<S>::new(items)?;
    let mut drawer = Drawer::<S>::new(n, n.min(BLOCK))?;
    let mut draws = zero_words::<S>(n.min(BLOCK))?;
    for block in 0..(n + BLOCK - 1) / BLOCK {
        let first = block * BLOCK;
        let len = (n - first).min(BLOCK);
        drawer.fill(source, &mut draws[..len])?;
        chains.swap_each(first, &draws[..len]);
    }
    Ok(chains.positions)
}
