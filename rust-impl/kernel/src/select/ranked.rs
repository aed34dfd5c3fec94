//! Positions in rising order, each of which knows the slot that it came from.

use super::sort::sort_by_keys;
use crate::common::bytes::{set_word, word_at};
use crate::common::error::Error;
use crate::common::masks::Masks;
use crate::common::memory::{zero_bytes, zero_words};
use crate::shell::Shell;

/// Stands in a slot that wants no message. It is past every database.
pub const FILLER: u32 = 1 << 28;

pub struct Ranked<S: Shell> {
    pub positions: S::Words,
    /// A word for each position.
    pub slots: S::Bytes,
}

impl<S: Shell> Ranked<S> {
    pub fn reserve(slots: usize) -> Result<Self, Error> {
        Ok(Self { positions: zero_words::<S>(slots)?, slots: zero_bytes::<S>(4 * slots)? })
    }

    /// Takes a position below 2³¹ for each slot.
    pub fn set(&mut self, positions: &[u32]) {
        self.positions.copy_from_slice(positions);
        for slot in 0..positions.len() {
            set_word(&mut self.slots, slot, slot as u32);
        }
        sort_by_keys::<S>(&mut self.positions, &mut self.slots, 4);
    }

    /// All ones if only fillers are repeated.
    pub fn are_distinct(&self) -> u32 {
        let (masks, mut distinct) = (Masks::<S>::new(), u32::MAX);
        for rank in 1..self.positions.len() {
            let (before, position) = (self.positions[rank - 1], self.positions[rank]);
            distinct &= masks.below(before, position) | masks.equal(before, FILLER);
        }
        distinct
    }

    /// Takes an item for each rank, and puts them in the order of the slots.
    pub fn restore(mut self, items: &mut [u8], length: usize) {
        for rank in 0..self.positions.len() {
            self.positions[rank] = word_at(&self.slots, rank);
        }
        sort_by_keys::<S>(&mut self.positions, items, length);
    }
}
