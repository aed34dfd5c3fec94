//! The default source of coins.

use alloc::string::ToString;
use core::convert::Infallible;

use aes::Aes256;
use ctr::cipher::{KeyIvInit, StreamCipher};
use rand_core::{TryCryptoRng, TryRng, utils};
use zeroize::Zeroizing;

use crate::Error;

/// AES-256 in counter mode, under a fresh key from the operating system.
///
/// With these coins, privacy is computational and rests on AES. Make a new generator for each
/// transfer or thread, and never carry one across a `fork`: both processes would draw the same pads.
pub struct DefaultRng(ctr::Ctr64LE<Aes256>);

impl DefaultRng {
    /// Keys a new generator.
    ///
    /// # Errors
    /// If the operating system has no randomness to give.
    pub fn new() -> Result<Self, Error> {
        let mut key = Zeroizing::new([0; 32]);
        getrandom::fill(&mut *key).map_err(|error| Error::Randomness(error.to_string()))?;
        Ok(Self(KeyIvInit::new((&*key).into(), &[0; 16].into())))
    }
}

impl TryRng for DefaultRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.write_keystream(bytes);
        Ok(())
    }
}

impl TryCryptoRng for DefaultRng {}
