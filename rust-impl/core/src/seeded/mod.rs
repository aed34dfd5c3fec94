//! Seed mode: the receiver sends a 32-byte [`Seed`] in place of its pads and its permutation.
//!
//! A Helix receiver then does constant work and uses no heap. A Priority receiver needs memory only
//! for its t picks, though it still takes time in proportion to n. The sender expands the seed with
//! [`Pads`]; it and the helper are those of [`helix`] and [`priority`].
//!
//! Privacy against the helper now rests on AES-256, however good the coins are.
//!
//! ```
//! use verified_ot::{Database, DefaultRng, Pick, helix, seeded};
//!
//! let database = Database::fixed(b"zeroone two ", 4)?;
//! let shape = database.shape();
//!
//! let pick = Pick::new(shape, 2)?;
//! let (receiver, seed, q_s, q_t) = seeded::HelixReceiver::new(pick, &mut DefaultRng::new()?)?;
//! let mut pads = seeded::Pads::helix(shape, seed);
//! let mut sender = helix::Sender::new(database, q_s)?;
//! let mut helper = helix::Helper::new(q_t)?;
//!
//! let mut buffer = vec![0; shape.chunk_len()];
//! while let Some(chunk) = pads.next_pads(&mut buffer)? {
//!     sender.encrypt(chunk)?;
//!     helper.absorb(chunk)?;
//! }
//!
//! let mut reply = helper.finish()?;
//! receiver.retrieve(&mut reply)?;
//! assert_eq!(reply, b"two ");
//! # Ok::<(), verified_ot::Error>(())
//! ```

mod keystream;

use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use self::keystream::PadStream;
pub use self::keystream::Seed;
use crate::kernel::follow::Followed;
use crate::secret::Secret;
use crate::stream::Stream;
use crate::{Error, Pick, Picks, Shape, coins, helix, priority};

/// The party that picks one message.
pub struct HelixReceiver {
    pads: PadStream,
    position: Zeroizing<u32>,
    reply: Stream,
}

impl HelixReceiver {
    /// Starts a transfer: draws the share, then the seed. The seed and the first query go to the
    /// sender.
    ///
    /// # Errors
    /// If `rng` fails.
    pub fn new(
        pick: Pick,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Seed, helix::SenderQuery, helix::HelperQuery), Error> {
        let reply = Stream::new(1, pick.shape.length());
        let (q_s, q_t) = helix::split(pick, rng)?;
        let seed = Seed::draw(rng)?;
        Ok((
            Self { pads: seed.pads(), position: Zeroizing::new(q_t.share()), reply },
            seed,
            q_s,
            q_t,
        ))
    }

    /// Decrypts the helper's reply in place. Unlike [`helix::Receiver`], this is not constant-time:
    /// it branches on where in a cipher block the pad starts.
    ///
    /// # Errors
    /// If the reply is not one message.
    pub fn retrieve(mut self, reply: &mut [u8]) -> Result<(), Error> {
        self.reply.advance(reply)?;
        self.reply.finish()?;
        self.pads.decrypt(*self.position, reply);
        Ok(())
    }
}

/// The party that picks several messages.
pub struct PriorityReceiver {
    pads: PadStream,
    length: usize,
    positions: Secret<u32>,
    reply: Stream,
}

impl PriorityReceiver {
    /// Starts a transfer: draws the seed, which goes to the sender, and follows the picks through
    /// its shuffle. The time that this takes depends on them; that of
    /// [`oblivious::Receiver::seeded`](crate::oblivious::Receiver::seeded) does not.
    ///
    /// # Errors
    /// If `rng` fails or memory runs out; or [`Error::Aborted`], with negligible probability.
    pub fn new(
        picks: Picks,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Seed, priority::HelperQuery), Error> {
        let Picks { shape, indices } = picks;
        let (n, length, seed) = (shape.count(), shape.length(), Seed::draw(rng)?);
        let mut followed = Followed::new(indices)?;
        seed.with_draws(n, |draws| {
            coins::for_each_swap(n, n, draws, |a, b| followed.swap(a as u32, b as u32))
        })?;
        let positions = followed.finish();
        let receiver = Self::awaiting(&seed, &positions, positions.len(), length)?;
        Ok((receiver, seed, priority::HelperQuery { shape, positions }))
    }

    /// For a reply of `count` messages, from the first of `positions`.
    pub(crate) fn awaiting(
        seed: &Seed,
        positions: &[u32],
        count: usize,
        length: usize,
    ) -> Result<Self, Error> {
        let positions = Secret::collect(positions.iter().copied())?;
        Ok(Self { pads: seed.pads(), length, positions, reply: Stream::new(count, length) })
    }

    /// Decrypts the next messages of the helper's reply in place, highest priority first.
    ///
    /// # Errors
    /// If `chunk` is not a whole number of messages, or goes past the last.
    pub fn retrieve(&mut self, chunk: &mut [u8]) -> Result<(), Error> {
        let positions = &self.positions[self.reply.advance(chunk)?];
        for (&position, message) in positions.iter().zip(chunk.chunks_exact_mut(self.length)) {
            self.pads.decrypt(position, message);
        }
        Ok(())
    }

    /// Ends the transfer. Without this call, a reply that stops between two messages goes unnoticed.
    ///
    /// # Errors
    /// If some messages were never retrieved.
    pub fn finish(self) -> Result<(), Error> {
        self.reply.finish()
    }
}

/// The sender's source of the pads that it was not sent.
pub struct Pads {
    keystream: PadStream,
    stream: Stream,
}

impl Pads {
    pub(crate) fn new(seed: &Seed, count: usize, length: usize) -> Self {
        Self { keystream: seed.pads(), stream: Stream::new(count, length) }
    }

    /// The pads of a Helix transfer.
    pub fn helix(shape: Shape, seed: Seed) -> Self {
        Self::new(&seed, shape.leaves(), shape.length())
    }

    /// The pads of a Priority transfer, and its query.
    ///
    /// # Errors
    /// If memory runs out; or [`Error::Aborted`], for a seed that a receiver would not have sent.
    pub fn priority(shape: Shape, seed: Seed) -> Result<(Self, priority::SenderQuery), Error> {
        let query = priority::SenderQuery { shape, map: seed.map(shape.count())? };
        Ok((Self::new(&seed, shape.count(), shape.length()), query))
    }

    /// Writes the next pads into `buffer`, as many as fit. Returns `None` after the last.
    ///
    /// # Errors
    /// If `buffer` is shorter than a message.
    pub fn next_pads<'b>(&mut self, buffer: &'b mut [u8]) -> Result<Option<&'b mut [u8]>, Error> {
        let Some(pads) = self.stream.next_chunk(buffer)? else { return Ok(None) };
        self.stream.advance(pads)?;
        self.keystream.write_next(pads);
        Ok(Some(pads))
    }
}
