//! The caller's coins, for the samplers of `fhe`, which take a generator that cannot fail.

use fhe_rand::{CryptoRng, RngCore, impls};
use verified_ot::internal::{Secret, fill};
use verified_ot::rand_core::TryCryptoRng;

use super::parameters::{DEGREE, VARIANCE};
use crate::Error;

/// The coins of a small polynomial: four bits for each unit of variance.
pub const SMALL_BYTES: usize = DEGREE * 4 * VARIANCE / 8;

/// Coins that were drawn beforehand. They are wiped on drop.
pub struct Tape {
    bytes: Secret<u8>,
    read: usize,
}

impl Tape {
    pub fn draw(length: usize, rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        let mut tape = Self { bytes: Secret::zeroed(length)?, read: 0 };
        fill(rng, &mut tape.bytes)?;
        Ok(tape)
    }

    pub fn rewind(&mut self) {
        self.read = 0;
    }

    #[inline]
    pub fn next<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.fill_bytes(&mut bytes);
        bytes
    }
}

impl RngCore for Tape {
    fn next_u32(&mut self) -> u32 {
        impls::next_u32_via_fill(self)
    }

    #[inline]
    fn next_u64(&mut self) -> u64 {
        u64::from_le_bytes(self.next())
    }

    #[inline]
    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.bytes[self.read..][..bytes.len()]);
        self.read += bytes.len();
    }
}

impl CryptoRng for Tape {}
