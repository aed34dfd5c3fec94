//! Positions in rising order, each of which knows the slot that it came from.

use super::mask::Masks;
use super::network::sort;
use crate::Error;
use crate::oblivious::FILLER;
use crate::secret::Secret;

/// Nothing here branches on a position, or uses one in an address.
pub struct Ranked {
    positions: Secret<u32>,
    slots: Secret<[u8; 4]>,
}

impl Ranked {
    pub fn reserve(slots: usize) -> Result<Self, Error> {
        Ok(Self { positions: Secret::zeroed(slots)?, slots: Secret::zeroed(slots)? })
    }

    /// Takes a position below 2³¹ for each slot. Returns all ones if only fillers are repeated.
    pub fn set(&mut self, positions: &[u32]) -> u32 {
        self.positions.copy_from_slice(positions);
        self.slots.iter_mut().zip(0u32..).for_each(|(slot, number)| *slot = number.to_ne_bytes());
        sort(&mut self.positions, self.slots.as_flattened_mut(), 4);
        let masks = Masks::new();
        self.positions.windows(2).fold(u32::MAX, |distinct, pair| {
            distinct & (masks.below(pair[0], pair[1]) | masks.equal(pair[0], FILLER))
        })
    }

    pub fn positions(&self) -> &[u32] {
        &self.positions
    }

    /// Takes an item for each rank, and puts them in the order of the slots.
    pub fn restore(mut self, items: &mut [u8], length: usize) {
        for (key, &slot) in self.positions.iter_mut().zip(&*self.slots) {
            *key = u32::from_ne_bytes(slot);
        }
        sort(&mut self.positions, items, length);
    }
}
