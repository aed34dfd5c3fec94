//! Where a receiver gets its seeds. Each way draws them, or uses up the party that did.
//!
//! A request is the choices under the seeds' keystream, which no session enters. So two requests
//! on the same seeds add up to the XOR of their choices.

use verified_ot::internal::fill;
use verified_ot::rand_core::TryCryptoRng;

use super::{Plan, Receiver, SEED_BYTES, check_kappa};
use crate::bytes::{expect_len, zeroed};
use crate::{Error, Keys, endemic, simplest};

impl Receiver {
    /// Extends `kappa` Simplest OTs of 1 in 2, given the points `r` with which the sender chose.
    ///
    /// It uses up `base`, so the same seeds cannot serve again:
    ///
    /// ```compile_fail,E0382
    /// # use verified_ot_two_party::{iknp::{Plan, Receiver}, simplest};
    /// # fn twice(plan: Plan, base: simplest::Sender, r: &[u8]) {
    /// let first = Receiver::on_simplest(plan, 128, base, r);
    /// let second = Receiver::on_simplest(plan, 128, base, r);
    /// # }
    /// ```
    ///
    /// # Errors
    /// If `kappa` is neither 128 nor 256, or `r` is not that many good points.
    pub fn on_simplest(
        plan: Plan,
        kappa: usize,
        base: simplest::Sender,
        r: &[u8],
    ) -> Result<Self, Error> {
        expect_len("base OTs", r.len(), 32 * check_kappa(kappa)?)?;
        Self::from_seeds(plan, &base.keys(r, 2, SEED_BYTES)?)
    }

    /// Extends `kappa` endemic OTs, given the `phis` with which the sender chose.
    ///
    /// # Errors
    /// If `kappa` is neither 128 nor 256, or `phis` is not that many instances or holds a bad point.
    pub fn on_endemic(
        plan: Plan,
        kappa: usize,
        base: endemic::Sender,
        phis: &[u8],
    ) -> Result<Self, Error> {
        expect_len("base OTs", phis.len(), base.suite().receiver_len() * check_kappa(kappa)?)?;
        Self::from_seeds(plan, &base.keys(phis, SEED_BYTES)?)
    }

    /// Draws `kappa` pairs of 32-byte seeds, and also returns them. Transfer them by any OT of
    /// chosen messages, such as [`rlwe`](crate::rlwe), and only once: whoever gets both seeds of
    /// one pair reads every choice.
    ///
    /// # Errors
    /// If `kappa` is neither 128 nor 256, or `rng` fails.
    pub fn with_fresh_seeds(
        plan: Plan,
        kappa: usize,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Keys), Error> {
        let mut seeds = Keys::new(zeroed(check_kappa(kappa)?, 2 * SEED_BYTES)?);
        fill(rng, &mut seeds)?;
        Ok((Self::from_seeds(plan, &seeds)?, seeds))
    }

    /// `seeds` are both keys of each base OT. **They must never have been used before**, even in
    /// another session.
    ///
    /// # Errors
    /// If these are not 128 or 256 pairs of seeds.
    #[deprecated(note = "seeds that are used twice give the sender the XOR of the choices: use \
                         `on_simplest`, `on_endemic` or `with_fresh_seeds`")]
    pub fn new(plan: Plan, seeds: &[u8]) -> Result<Self, Error> {
        Self::from_seeds(plan, seeds)
    }
}
