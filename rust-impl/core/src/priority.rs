//! Priority OT: t of n, in the receiver's order.
//!
//! ```text
//! receiver ── SenderQuery, then n pads ──▶ sender ── n ciphertexts ──▶ helper
//! receiver ── HelperQuery ───────────────────────────────────────────▶ helper
//! receiver ◀────────────────────────────────────────── t ciphertexts ─ helper
//! ```
//!
//! Pads and ciphertexts travel in chunks of any number of whole messages, in the order of the
//! sender's output. The helper and the receiver keep t of them.
//!
//! The sender does not learn t, so it is for the helper to refuse a query with too many
//! [positions](HelperQuery::positions).
//!
//! **The time and memory of this receiver and this helper depend on the picks.** If the sender can
//! watch them, as it can over a network, use those of [`oblivious`](crate::oblivious).
//!
//! ```
//! use verified_ot::{Database, DefaultRng, Picks, priority};
//!
//! let database = Database::fixed(b"zeroone two 3333four", 4)?;
//! let shape = database.shape();
//! let mut rng = DefaultRng::new()?;
//!
//! let picks = Picks::new(shape, &[4, 0, 1])?;
//! let (mut receiver, q_s, q_t) = priority::Receiver::new(picks, &mut rng)?;
//! let mut sender = priority::Sender::new(database, q_s)?;
//! let mut helper = priority::Helper::new(q_t)?;
//!
//! let mut buffer = vec![0; shape.chunk_len()];
//! while let Some(chunk) = receiver.next_pads(&mut rng, &mut buffer)? {
//!     sender.encrypt(chunk)?;
//!     helper.absorb(chunk)?;
//! }
//!
//! let mut reply = helper.finish()?;
//! let mut retrieval = receiver.finish()?;
//! retrieval.retrieve(&mut reply)?;
//! retrieval.finish()?;
//! assert_eq!(reply, b"fourzeroone ");
//! # Ok::<(), verified_ot::Error>(())
//! ```

use alloc::vec::Vec;

use rand_core::TryCryptoRng;

use crate::kernel::gather::{Gather, Wanted};
use crate::kernel::{decrypt, permute};
use crate::picks::check_query;
use crate::secret::Secret;
use crate::stream::Stream;
use crate::{Database, Error, Picks, Shape, coins};

/// The paper's q_S, a permutation map: for the sender's eyes only.
pub struct SenderQuery {
    pub(crate) shape: Shape,
    pub(crate) map: Secret<u32>,
}

impl SenderQuery {
    /// Rebuilds a query that was sent as its [`map`](Self::map).
    ///
    /// # Errors
    /// If `map` is not a permutation of 0, …, n − 1.
    pub fn new(shape: Shape, map: Vec<u32>) -> Result<Self, Error> {
        let map = Secret::from(map);
        if map.len() != shape.count() {
            return Err(Error::InvalidQuery);
        }
        check_query(&map, shape.count())?;
        Ok(Self { shape, map })
    }

    /// For each position of the sender's output, the message that goes there.
    pub fn map(&self) -> &[u32] {
        &self.map
    }
}

/// The paper's q_T: for the helper's eyes only.
pub struct HelperQuery {
    pub(crate) shape: Shape,
    pub(crate) positions: Secret<u32>,
}

impl HelperQuery {
    /// Rebuilds a query that was sent as its [`positions`](Self::positions).
    ///
    /// # Errors
    /// If there are no positions, one is repeated or out of range, or the reply would be longer
    /// than [`MAX_REPLY_BYTES`](crate::MAX_REPLY_BYTES).
    pub fn new(shape: Shape, positions: Vec<u32>) -> Result<Self, Error> {
        let positions = Secret::from(positions);
        shape.reply_len(positions.len())?;
        check_query(&positions, shape.count())?;
        Ok(Self { shape, positions })
    }

    /// Where the picked messages are in the sender's output, highest priority first.
    pub fn positions(&self) -> &[u32] {
        &self.positions
    }
}

/// The party that picks messages. It draws all the coins.
pub struct Receiver {
    length: usize,
    pads: Gather,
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
        // A picked entry goes through the shuffle as its priority with this bit set. One pass in
        // order then finds all picks, where inverting the map would miss the cache n times.
        const PICKED: u32 = 1 << 31;

        let Picks { shape, indices } = picks;
        let mut map = Secret::collect(0..shape.count() as u32)?;
        for (slot, &index) in (0..).zip(&*indices) {
            map[index as usize] = PICKED | slot;
        }
        coins::shuffle_runs(&mut map, shape.count(), rng)?;

        // Every entry is written, and only a picked one is kept: a branch would mispredict.
        let mut wanted = Secret::zeroed(indices.len() + 1)?;
        let mut found = 0;
        for (position, &entry) in (0..).zip(&*map) {
            wanted[found] = Wanted::new(position, entry & !PICKED);
            found += usize::from(entry >= PICKED);
        }
        wanted.truncate(found);

        let mut positions = Secret::zeroed(indices.len())?;
        for wanted in &*wanted {
            positions[wanted.slot()] = wanted.position() as u32;
            map[wanted.position()] = indices[wanted.slot()];
        }
        let receiver = Self { length: shape.length(), pads: Gather::new(shape, wanted)? };
        Ok((receiver, SenderQuery { shape, map }, HelperQuery { shape, positions }))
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
        let pads = self.pads.stream.draw(rng, buffer)?;
        pads.map(|pads| self.pads.absorb(pads).map(|()| pads)).transpose()
    }

    /// Ends the upload, and keeps what is needed to read the helper's reply.
    ///
    /// # Errors
    /// If some pads were never drawn.
    pub fn finish(self) -> Result<Retrieval, Error> {
        let pads = self.pads.finish()?;
        let count = pads.len() / self.length;
        Ok(Retrieval::new(pads, count, self.length))
    }
}

/// A receiver that waits for the helper's reply.
pub struct Retrieval {
    length: usize,
    pads: Secret<u8>,
    stream: Stream,
}

impl Retrieval {
    /// For a reply of `count` messages, under the first of `pads`.
    pub(crate) fn new(pads: Secret<u8>, count: usize, length: usize) -> Self {
        Self { length, pads, stream: Stream::new(count, length) }
    }

    /// Decrypts the next messages of the reply in place (step 5). They come highest priority
    /// first, and each can be used as soon as it has arrived.
    ///
    /// # Errors
    /// If `chunk` is not a whole number of messages, or goes past the last.
    pub fn retrieve(&mut self, chunk: &mut [u8]) -> Result<(), Error> {
        let slots = self.stream.advance(chunk)?;
        decrypt(chunk, &self.pads[slots.start * self.length..slots.end * self.length])
    }

    /// Ends the transfer. Without this call, a reply that stops between two messages goes unnoticed.
    ///
    /// # Errors
    /// If some messages were never retrieved.
    pub fn finish(self) -> Result<(), Error> {
        self.stream.finish()
    }
}

/// The party that holds the messages.
pub struct Sender<'a> {
    database: Database<'a>,
    query: SenderQuery,
    stream: Stream,
}

impl<'a> Sender<'a> {
    /// Starts to answer a query.
    ///
    /// # Errors
    /// If the query is for a database of another shape.
    pub fn new(database: Database<'a>, query: SenderQuery) -> Result<Self, Error> {
        if query.shape != database.shape() {
            return Err(Error::ShapeMismatch);
        }
        let stream = Stream::new(query.shape.count(), query.shape.length());
        Ok(Self { database, query, stream })
    }

    /// Turns the receiver's next pads into the helper's next ciphertexts, in place (step 3).
    ///
    /// # Errors
    /// If `chunk` is not a whole number of messages, or goes past the last.
    pub fn encrypt(&mut self, chunk: &mut [u8]) -> Result<(), Error> {
        let map = &self.query.map[self.stream.advance(chunk)?.start..];
        self.database.tuned(
            #[inline(always)]
            |messages| permute::by_map(messages, map, chunk),
        );
        Ok(())
    }
}

/// The party that forwards t ciphertexts, without learning which messages they hold.
pub struct Helper(Gather);

impl Helper {
    /// Starts to answer a query.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn new(query: HelperQuery) -> Result<Self, Error> {
        let slots = query.positions.iter().enumerate();
        let mut wanted = Secret::collect(slots.map(|(slot, &at)| Wanted::new(at, slot as u32)))?;
        wanted.sort_unstable();
        Gather::new(query.shape, wanted).map(Self)
    }

    /// Takes in the sender's next ciphertexts (step 4).
    ///
    /// # Errors
    /// If `chunk` is not a whole number of messages, or goes past the last.
    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        self.0.absorb(chunk)
    }

    /// The reply for the receiver: t ciphertexts, highest priority first.
    ///
    /// # Errors
    /// Until every ciphertext has arrived. An earlier reply would tell a sender that stalls where
    /// the wanted ones were, and so the picks.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        Ok(self.0.finish()?.release())
    }
}
