//! The receiver of Priority, with full pads and in seed mode.

use rand_core::TryCryptoRng;

use super::Picks;
use crate::kernel::keep::Keep;
use crate::kernel::locate::{MOST_TRACKED, Tracker, look_up};
use crate::priority::{Retrieval, SenderQuery};
use crate::secret::Secret;
use crate::seeded::{Pads, PriorityReceiver, Seed};
use crate::{Error, coins};

/// The paper's q_T, with a filler for each spare slot: for the helper's eyes only.
pub struct HelperQuery {
    count: usize,
    positions: Secret<u32>,
}

impl HelperQuery {
    /// An entry for each slot, so the time to send this does not show the number of picks.
    pub fn padded(&self) -> &[u32] {
        &self.positions
    }

    /// Without the fillers, for a helper that does not know them.
    pub fn positions(&self) -> &[u32] {
        &self.positions[..self.count]
    }
}

/// The party that picks messages. It draws all the coins.
pub struct Receiver {
    count: usize,
    length: usize,
    pads: Keep,
}

impl Receiver {
    /// Starts a transfer by drawing a permutation and finding the picks in it (step 2).
    ///
    /// # Errors
    /// If `rng` fails or memory runs out.
    pub fn new(
        picks: Picks,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, SenderQuery, HelperQuery), Error> {
        let Picks { shape, count, slots } = picks;
        let mut pads = Keep::reserve(shape, slots.len())?;
        let (map, positions) = shuffle(shape.count(), &slots, rng)?;
        pads.aim(&positions);
        let receiver = Self { count, length: shape.length(), pads };
        Ok((receiver, SenderQuery { shape, map }, HelperQuery { count, positions }))
    }

    /// Starts a transfer in seed mode, which leaves nothing to do until the helper replies. With
    /// more than 128 slots, this holds 8 bytes for each message of the database while it runs.
    ///
    /// # Errors
    /// If `rng` fails or memory runs out; or [`Error::Aborted`], with negligible probability.
    pub fn seeded(
        picks: Picks,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(PriorityReceiver, Seed, HelperQuery), Error> {
        let Picks { shape, count, slots } = picks;
        let (n, seed) = (shape.count(), Seed::draw(rng)?);
        let positions = if slots.len() <= MOST_TRACKED {
            let mut tracker = Tracker::new(&slots)?;
            seed.with_draws(n, |draws| {
                coins::for_each_swap(n, n, draws, |_, target| tracker.swap(target))
            })?;
            tracker.finish()
        } else {
            look_up(&seed.map(n)?, &slots)?
        };
        let receiver = PriorityReceiver::awaiting(&seed, &positions, count, shape.length())?;
        Ok((receiver, seed, HelperQuery { count, positions }))
    }

    /// Starts a transfer with full pads that come from a seed, which goes to nobody. The receiver can
    /// compute them again, and so keeps none. Privacy against the helper then rests on AES-256.
    ///
    /// # Errors
    /// As for [`seeded`](Self::seeded).
    pub fn with_own_seed(
        picks: Picks,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(PriorityReceiver, Pads, SenderQuery, HelperQuery), Error> {
        let Picks { shape, count, slots } = picks;
        let (n, seed) = (shape.count(), Seed::draw(rng)?);
        let (map, positions) = seed.with_draws(n, |draws| shuffle(n, &slots, draws))?;
        let receiver = PriorityReceiver::awaiting(&seed, &positions, count, shape.length())?;
        let pads = Pads::new(&seed, n, shape.length());
        Ok((receiver, pads, SenderQuery { shape, map }, HelperQuery { count, positions }))
    }

    /// Draws the next pads for the sender into `buffer`, as many as fit (step 1). Returns `None`
    /// when all are drawn.
    ///
    /// # Errors
    /// If `buffer` is shorter than a message, or `rng` fails.
    pub fn next_pads<'b>(
        &mut self,
        rng: &mut (impl TryCryptoRng + ?Sized),
        buffer: &'b mut [u8],
    ) -> Result<Option<&'b mut [u8]>, Error> {
        let pads = self.pads.stream().draw(rng, buffer)?;
        pads.map(|pads| self.pads.absorb(pads).map(|()| pads)).transpose()
    }

    /// Ends the upload, and keeps what is needed to read the helper's reply.
    ///
    /// # Errors
    /// If some pads were never drawn.
    pub fn finish(self) -> Result<Retrieval, Error> {
        Ok(Retrieval::new(self.pads.finish()?, self.count, self.length))
    }
}

/// A permutation map of `n` items, and the position in it of each of `slots`.
fn shuffle(
    n: usize,
    slots: &[u32],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(Secret<u32>, Secret<u32>), Error> {
    let mut map = Secret::collect(0..n as u32)?;
    let positions = if slots.len() <= MOST_TRACKED {
        let mut tracker = Tracker::new(slots)?;
        coins::shuffle_and_tell(&mut map, n, rng, |target| tracker.swap(target))?;
        tracker.finish()
    } else {
        coins::shuffle_runs(&mut map, n, rng)?;
        look_up(&map, slots)?
    };
    Ok((map, positions))
}
