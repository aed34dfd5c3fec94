//! The helper of Priority.

use alloc::vec::Vec;

use zeroize::Zeroizing;

use super::{Bound, FILLER};
use crate::kernel::keep::Keep;
use crate::kernel::mask::Masks;
use crate::secret::Secret;
use crate::{Error, Shape, taint};

/// The party that forwards t ciphertexts. No branch or address in it depends on which, and none on
/// t until it cuts its reply to size, so it may run in an enclave on the sender's host.
pub struct Helper {
    shape: Shape,
    positions: Secret<u32>,
    ciphertexts: Keep,
    /// t, or 0 if the query is invalid.
    count: Zeroizing<u32>,
}

impl Helper {
    /// Takes all the memory that the transfer needs. Do this before the query arrives.
    ///
    /// # Errors
    /// If memory runs out, or the slots add up to more than
    /// [`MAX_REPLY_BYTES`](crate::MAX_REPLY_BYTES).
    pub fn new(bound: Bound) -> Result<Self, Error> {
        let (shape, slots) = (bound.shape, bound.slots());
        let (ciphertexts, positions) = (Keep::reserve(shape, slots)?, Secret::zeroed(slots)?);
        Ok(Self { shape, positions, ciphertexts, count: Zeroizing::new(0) })
    }

    /// Takes the query: distinct positions, highest priority first, and then any number of
    /// [`FILLER`]s. An invalid one costs the same work, and only [`finish`](Self::finish) refuses it.
    ///
    /// # Errors
    /// If there are more entries than slots, or ciphertexts have arrived already.
    pub fn query(&mut self, entries: &[u32]) -> Result<(), Error> {
        if entries.len() > self.positions.len() || self.ciphertexts.stream().has_begun() {
            return Err(Error::TooMuchData);
        }
        let (given, spare) = self.positions.split_at_mut(entries.len());
        given.copy_from_slice(entries);
        spare.fill(FILLER);
        taint::classify(&mut self.positions);

        let (masks, n) = (Masks::new(), self.shape.count() as u32);
        let (mut count, mut is_valid, mut may_be_used) = (0u32, u32::MAX, u32::MAX);
        for position in &mut *self.positions {
            is_valid &= !masks.top_bit(*position);
            *position &= u32::MAX >> 1;
            may_be_used &= masks.below(*position, n);
            is_valid &= may_be_used | masks.equal(*position, FILLER);
            count = count.wrapping_add(may_be_used & 1);
        }
        *self.count = count & is_valid & self.ciphertexts.aim(&self.positions);
        Ok(())
    }

    /// Takes in the sender's next ciphertexts (step 4).
    ///
    /// # Errors
    /// If `chunk` is not a whole number of messages, or goes past the last.
    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        self.ciphertexts.absorb(chunk)
    }

    /// The reply for the receiver: t ciphertexts, highest priority first. Call this only once the
    /// sender has left, and do not tell it of an error.
    ///
    /// # Errors
    /// If a ciphertext is missing, or the query is missing or invalid.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        let mut reply = self.ciphertexts.finish()?;
        match taint::declassified(*self.count) {
            0 => Err(Error::InvalidQuery),
            count => {
                reply.truncate(count as usize * self.shape.length());
                Ok(reply.release())
            }
        }
    }
}
