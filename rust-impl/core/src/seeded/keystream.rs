//! A seed, and its two keystreams.

use aes::Aes256;
use ctr::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
use rand_core::{TryCryptoRng, TryRng, utils};
use zeroize::Zeroizing;

use crate::secret::Secret;
use crate::{Error, coins};

type Keystream = ctr::Ctr64BE<Aes256>;

/// Stands for a transfer's pads and permutation: for the sender's eyes only.
pub struct Seed(Zeroizing<[u8; 32]>);

impl Seed {
    /// Rebuilds a seed that was sent as its [`bytes`](Self::bytes).
    pub fn new(bytes: [u8; 32]) -> Self {
        Self(Zeroizing::new(bytes))
    }

    /// The AES-256 key.
    pub fn bytes(&self) -> &[u8; 32] {
        &self.0
    }

    pub(crate) fn draw(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        let mut seed = Self::new([0; 32]);
        coins::fill(rng, &mut *seed.0)?;
        Ok(seed)
    }

    fn keystream(&self, name: u8) -> Keystream {
        let first_block = (u128::from(name) << 120).to_be_bytes();
        Keystream::new(self.bytes().into(), &first_block.into())
    }

    pub(super) fn pads(&self) -> PadStream {
        PadStream(self.keystream(0))
    }

    /// The permutation of `n` items.
    pub(crate) fn map(&self, n: usize) -> Result<Secret<u32>, Error> {
        let mut map = Secret::collect(0..n as u32)?;
        self.with_draws(n, |draws| coins::shuffle_runs(&mut map, n, draws))?;
        Ok(map)
    }

    /// Lends `shuffle` the words that a shuffle of `n` items may use.
    pub(crate) fn with_draws<T>(
        &self,
        n: usize,
        shuffle: impl FnOnce(&mut Draws) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut draws = Draws { keystream: self.keystream(1), left: 4 * (2 * n as u64 + 64) };
        shuffle(&mut draws).map_err(|error| match error {
            Error::Randomness(_) => Error::Aborted,
            other => other,
        })
    }
}

pub(super) struct PadStream(Keystream);

impl PadStream {
    pub fn write_next(&mut self, pads: &mut [u8]) {
        self.0.write_keystream(pads);
    }

    /// Takes the pad at `position` off `message`.
    pub fn decrypt(&mut self, position: u32, message: &mut [u8]) {
        self.0.seek(u64::from(position) * message.len() as u64);
        self.0.apply_keystream(message);
    }
}

pub(crate) struct Draws {
    keystream: Keystream,
    left: u64,
}

impl TryRng for Draws {
    type Error = Error;

    fn try_next_u32(&mut self) -> Result<u32, Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.left = self.left.checked_sub(bytes.len() as u64).ok_or(Error::Aborted)?;
        self.keystream.write_keystream(bytes);
        Ok(())
    }
}

impl TryCryptoRng for Draws {}

#[cfg(test)]
mod tests {
    use super::*;

    /// No known seed aborts, so this shuffles more items than the budget was set for.
    #[test]
    fn a_shuffle_aborts_when_its_words_run_out() {
        let shuffle = |items| {
            Seed::new([7; 32])
                .with_draws(1, |draws| coins::for_each_swap(items, items, draws, |_, _| ()))
        };
        assert_eq!(shuffle(66), Ok(()));
        assert_eq!(shuffle(67), Err(Error::Aborted));
    }
}
