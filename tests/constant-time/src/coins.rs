//! A source of secrets.

use std::convert::Infallible;

use verified_ot::rand_core::{TryCryptoRng, TryRng, utils};

use crate::memcheck::make_secret;

/// Seeded coins, secret from the moment that they are drawn.
pub struct SecretCoins(pub fastrand::Rng);

impl TryRng for SecretCoins {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.fill(bytes);
        make_secret(bytes);
        Ok(())
    }
}

impl TryCryptoRng for SecretCoins {}
