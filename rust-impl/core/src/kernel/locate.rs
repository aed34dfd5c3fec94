//! Finds where a shuffle puts some items, with no branch or address that depends on which. Those do
//! depend on the shuffle, which the sender knows. A filler stays a filler.

use super::keep::Keep;
use super::mask::Masks;
use crate::oblivious::FILLER;
use crate::secret::Secret;
use crate::{Error, Shape, cpu};

/// Up to here, following every item through every swap is no slower than [`look_up`].
pub const MOST_TRACKED: usize = 128;

/// So many positions stay in registers while they go through a batch of swaps.
const LANES: usize = 16;
const BATCH: usize = 1024;

/// How many entries ahead to prefetch.
const LOOKAHEAD: usize = 64;

/// The spec's `follow`, for a few items at once. Its memory does not grow with the shuffle.
pub struct Tracker {
    slots: usize,
    positions: Secret<u32>,
    /// The swaps of the steps from `first_step` on.
    targets: Secret<u32>,
    first_step: usize,
    waiting: usize,
}

impl Tracker {
    pub fn new(items: &[u32]) -> Result<Self, Error> {
        let mut positions = Secret::zeroed(items.len().next_multiple_of(LANES))?;
        positions[..items.len()].copy_from_slice(items);
        let targets = Secret::zeroed(BATCH)?;
        Ok(Self { slots: items.len(), positions, targets, first_step: 0, waiting: 0 })
    }

    /// The next step swaps its own position with `target`.
    #[inline(always)]
    pub fn swap(&mut self, target: usize) {
        self.targets[self.waiting] = target as u32;
        self.waiting += 1;
        if self.waiting == BATCH {
            self.catch_up();
        }
    }

    pub fn finish(mut self) -> Secret<u32> {
        self.catch_up();
        self.positions.truncate(self.slots);
        self.positions
    }

    #[inline(never)]
    fn catch_up(&mut self) {
        let masks = Masks::new();
        cpu::tuned(
            #[inline(always)]
            || {
                for lanes in self.positions.as_chunks_mut::<LANES>().0 {
                    let mut positions = *lanes;
                    for (k, &target) in self.targets[..self.waiting].iter().enumerate() {
                        let step = (self.first_step + k) as u32;
                        for position in &mut positions {
                            let moves =
                                masks.equal(*position, step) | masks.equal(*position, target);
                            *position ^= moves & (step ^ target);
                        }
                    }
                    *lanes = positions;
                }
            },
        );
        (self.first_step, self.waiting) = (self.first_step + self.waiting, 0);
    }
}

/// The position of each of `items` in the permutation `map`: keeps those entries of its inverse.
pub fn look_up(map: &[u32], items: &[u32]) -> Result<Secret<u32>, Error> {
    // A slot that keeps nothing is left with zero, so zero must stand for a filler.
    let mut inverse = Secret::<[u8; 4]>::zeroed(map.len())?;
    for (position, &item) in map.iter().enumerate() {
        cpu::prefetch(&inverse, map.get(position + LOOKAHEAD).map_or(0, |&later| later as usize));
        inverse[item as usize] = (position as u32 ^ FILLER).to_ne_bytes();
    }
    let mut keep = Keep::reserve(Shape::new(map.len(), 4)?, items.len())?;
    keep.aim(items);
    keep.absorb(inverse.as_flattened())?;
    let kept = keep.finish()?;
    Secret::collect(kept.as_chunks().0.iter().map(|&entry| u32::from_ne_bytes(entry) ^ FILLER))
}
