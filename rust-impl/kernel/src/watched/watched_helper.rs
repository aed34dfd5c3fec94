//! The helper of Priority. No branch or address in it depends on the positions, and none on t until
//! it cuts its reply to size.

use super::bound::Bound;
use crate::common::error::Error;
use crate::common::masks::Masks;
use crate::common::memory::zero_words;
use crate::select::keep::Keep;
use crate::select::ranked::FILLER;
use crate::shell::Shell;

/// Clears the highest bit of each position. Returns the number of those below `n`, or 0 unless they
/// come first and the others are fillers.
fn count_used<S: Shell>(positions: &mut [u32], n: u32) -> u32 {
    let masks = Masks::<S>::new();
    let (mut count, mut is_valid, mut may_be_used) = (0u32, u32::MAX, u32::MAX);
    for slot in 0..positions.len() {
        is_valid &= !masks.top_bit(positions[slot]);
        positions[slot] &= 0x7fff_ffff;
        may_be_used &= masks.below(positions[slot], n);
        is_valid &= may_be_used | masks.equal(positions[slot], FILLER);
        count = count.wrapping_add(may_be_used & 1);
    }
    count & is_valid
}

pub struct Helper<S: Shell> {
    positions: S::Words,
    ciphertexts: Keep<S>,
    /// t, or 0 if the query is missing or invalid.
    count: S::Word,
}

impl<S: Shell> Helper<S> {
    pub fn new(bound: Bound) -> Result<Self, Error> {
        Ok(Self {
            ciphertexts: Keep::<S>::reserve(bound.shape, bound.slots)?,
            positions: zero_words::<S>(bound.slots)?,
            count: S::word(0),
        })
    }

    /// Takes q_T, and any fillers after it. Only `finish` refuses an invalid one.
    pub fn query(&mut self, entries: &[u32]) -> Result<(), Error> {
        if entries.len() > self.positions.len() || self.ciphertexts.stream.done > 0 {
            return Err(Error::TooMuchData);
        }
        self.positions[..entries.len()].copy_from_slice(entries);
        self.positions[entries.len()..].fill(FILLER);
        S::classify(&mut self.positions);
        let count = count_used::<S>(&mut self.positions, self.ciphertexts.stream.units as u32);
        let are_distinct = self.ciphertexts.aim(&self.positions);
        *self.count = count & are_distinct;
        Ok(())
    }

    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        self.ciphertexts.absorb(chunk)
    }

    pub fn finish(self) -> Result<S::Bytes, Error> {
        let length = self.ciphertexts.stream.unit;
        let mut reply = self.ciphertexts.finish()?;
        let count = S::declassified(*self.count) as usize;
        if count == 0 {
            return Err(Error::InvalidQuery);
        }
        S::truncate(&mut reply, count * length);
        Ok(reply)
    }
}
