//! Lends the caller's generator to the kernel.

use alloc::string::ToString;

use rand_core::TryCryptoRng;
use verified_ot_kernel::common::error::Error as Refusal;
use verified_ot_kernel::shell::Source;

use crate::Error;

/// Draws `bytes`.
pub fn fill(rng: &mut (impl TryCryptoRng + ?Sized), bytes: &mut [u8]) -> Result<(), Error> {
    rng.try_fill_bytes(bytes).map_err(|error| Error::Randomness(error.to_string()))
}

struct Lent<'a, R: ?Sized> {
    rng: &'a mut R,
    failure: Option<Error>,
}

impl<R: TryCryptoRng + ?Sized> Source for Lent<'_, R> {
    fn fill(&mut self, bytes: &mut [u8]) -> bool {
        self.failure = fill(self.rng, bytes).err();
        self.failure.is_none()
    }
}

/// Runs `step` on the bytes of `rng`. If that fails, its own error is the step's.
pub fn drawing<T>(
    rng: &mut (impl TryCryptoRng + ?Sized),
    step: impl FnOnce(&mut dyn Source) -> Result<T, Refusal>,
) -> Result<T, Error> {
    let mut lent = Lent { rng, failure: None };
    step(&mut lent).map_err(|refusal| lent.failure.unwrap_or_else(|| refusal.into()))
}
