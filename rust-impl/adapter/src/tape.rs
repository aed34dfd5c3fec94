//! Chosen coins for the library's parties.

use verified_ot::rand_core::{TryCryptoRng, TryRng, utils};

/// A generator that plays back given bytes, and fails when they run out.
///
/// For this project's tests; not part of the stable API.
pub struct Tape<'a> {
    /// The bytes that have not been drawn yet.
    pub unread: &'a [u8],
}

#[derive(Debug, thiserror::Error)]
#[error("the tape ran dry")]
pub struct Dry;

impl TryRng for Tape<'_> {
    type Error = Dry;

    fn try_next_u32(&mut self) -> Result<u32, Dry> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Dry> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Dry> {
        bytes.copy_from_slice(self.unread.split_off(..bytes.len()).ok_or(Dry)?);
        Ok(())
    }
}

impl TryCryptoRng for Tape<'_> {}
