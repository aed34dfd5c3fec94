//! The keystreams of a seed: AES-256 in counter mode.

use aes::Aes256;
use ctr::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
use verified_ot_kernel::shell::Source;

pub struct Keystream(ctr::Ctr64BE<Aes256>);

impl Keystream {
    pub fn new(seed: &[u8; 32], name: u8) -> Self {
        let first_block = (u128::from(name) << 120).to_be_bytes();
        Self(KeyIvInit::new(seed.into(), &first_block.into()))
    }

    #[inline]
    pub fn write(&mut self, from: u64, bytes: &mut [u8]) {
        self.0.seek(from);
        self.0.write_keystream(bytes);
    }

    #[inline]
    pub fn apply(&mut self, from: u64, bytes: &mut [u8]) {
        self.0.seek(from);
        self.0.apply_keystream(bytes);
    }

    pub fn first(self, len: u64) -> Draws {
        Draws { keystream: self, left: len }
    }
}

/// The start of a keystream.
pub struct Draws {
    keystream: Keystream,
    left: u64,
}

impl Source for Draws {
    fn fill(&mut self, bytes: &mut [u8]) -> bool {
        let Some(left) = self.left.checked_sub(bytes.len() as u64) else { return false };
        self.left = left;
        self.keystream.0.write_keystream(bytes);
        true
    }
}

#[cfg(test)]
mod tests {
    use verified_ot_kernel::locate::swaps::draw_map;
    use verified_ot_kernel::parties::seeded::shuffle_source;

    use crate::Error;
    use crate::shell::Host;

    /// No known seed aborts, so this shuffles more items than the budget was set for.
    #[test]
    fn a_shuffle_aborts_when_its_words_run_out() {
        let error = |n| draw_map::<Host>(n, &mut shuffle_source::<Host>(&[7; 32], 1)).err();
        assert_eq!(error(66), None);
        assert_eq!(error(67).map(Error::from), Some(Error::Aborted));
    }
}
