//! The helper of Priority.

use alloc::vec::Vec;

use verified_ot_kernel::watched::watched_helper as kernel;

use super::Bound;
use crate::Error;
use crate::shell::Host;

/// The party that forwards t ciphertexts. No branch or address in it depends on which, and none on
/// t until it cuts its reply to size, so it may run in an enclave on the sender's host.
pub struct Helper(kernel::Helper<Host>);

impl Helper {
    /// Takes all the memory that the transfer needs. Do this before the query arrives.
    ///
    /// # Errors
    /// If memory runs out, or the slots add up to more than
    /// [`MAX_REPLY_BYTES`](crate::MAX_REPLY_BYTES).
    pub fn new(bound: Bound) -> Result<Self, Error> {
        Ok(Self(kernel::Helper::new(bound.0)?))
    }

    /// Takes the query: distinct positions, highest priority first, and then any number of
    /// [`FILLER`](super::FILLER)s. An invalid one costs the same work, and only [`finish`](Self::finish) refuses it.
    ///
    /// # Errors
    /// If there are more entries than slots, or ciphertexts have arrived already.
    pub fn query(&mut self, entries: &[u32]) -> Result<(), Error> {
        Ok(self.0.query(entries)?)
    }

    /// Takes in the sender's next ciphertexts (step 4).
    ///
    /// # Errors
    /// If `chunk` is not a whole number of messages, or goes past the last.
    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        Ok(self.0.absorb(chunk)?)
    }

    /// The reply for the receiver: t ciphertexts, highest priority first. Call this only once the
    /// sender has left, and do not tell it of an error.
    ///
    /// # Errors
    /// If a ciphertext is missing, or the query is missing or invalid.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        Ok(self.0.finish()?.release())
    }
}
