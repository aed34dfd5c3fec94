//! Many small transfers at once, each with messages and coins of its own.
//!
//! The parties work as in [`helix`](crate::helix) and [`priority`](crate::priority), but a chunk
//! holds whole transfers. The sender's database holds the messages of all transfers, back to back.
//! The coins of all queries are drawn first, then the pads. Batches of about 32 KiB of messages
//! stay in the cache and are the fastest.
//!
//! Supersonic OT is Helix OT on two messages (`supersonic_is_helix`):
//!
//! ```
//! use verified_ot::{Database, DefaultRng, batch};
//!
//! let database = Database::fixed(b"a0a1b0b1c0c1", 2)?;
//! let mut rng = DefaultRng::new()?;
//!
//! let plan = batch::Plan::supersonic(2, 3)?;
//! let (mut receiver, q_s, q_t) = batch::Receiver::new(plan, &[1, 0, 1], &mut rng)?;
//! let mut sender = batch::Sender::new(database, q_s)?;
//! let mut helper = batch::Helper::new(q_t)?;
//!
//! let mut buffer = vec![0; plan.chunk_len()];
//! while let Some(chunk) = receiver.next_pads(&mut rng, &mut buffer)? {
//!     sender.encrypt(chunk)?;
//!     helper.absorb(chunk)?;
//! }
//!
//! let mut reply = helper.finish()?;
//! receiver.retrieve(&mut reply)?;
//! assert_eq!(reply, b"a1b0c1");
//! # Ok::<(), verified_ot::Error>(())
//! ```

mod encrypt;
mod filter;
mod plan;
mod query;

use alloc::vec::Vec;

use rand_core::TryCryptoRng;

use self::filter::Filter;
pub use self::plan::Plan;
pub use self::query::{HelperQuery, SenderQuery};
use crate::kernel::decrypt;
use crate::secret::Secret;
use crate::stream::Stream;
use crate::{Database, Error, Protocol};

/// The party that picks messages. It draws all the coins.
pub struct Receiver(Filter);

impl Receiver {
    /// Starts a batch. `picks` holds each transfer's picks in turn, each counted from the first
    /// message of its transfer.
    ///
    /// # Errors
    /// If the picks do not fit the plan, one is out of range or is repeated within its transfer,
    /// `rng` fails, or memory runs out.
    pub fn new(
        plan: Plan,
        picks: &[usize],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, SenderQuery, HelperQuery), Error> {
        let (q_s, q_t) = query::generate(plan, picks, rng)?;
        let filter = Filter::new(plan, Secret::collect(q_t.entries.iter().copied())?)?;
        Ok((Self(filter), q_s, q_t))
    }

    /// Draws the pads of the next transfers into `buffer`, as many as fit. Returns `None` when all
    /// are drawn.
    ///
    /// # Errors
    /// If `buffer` is too short for one transfer, or `rng` fails.
    pub fn next_pads<'b>(
        &mut self,
        rng: &mut (impl TryCryptoRng + ?Sized),
        buffer: &'b mut [u8],
    ) -> Result<Option<&'b mut [u8]>, Error> {
        self.0.stream.draw(rng, buffer)?.map(|pads| self.0.absorb(pads).map(|()| pads)).transpose()
    }

    /// Decrypts the helper's reply in place, which leaves the picked messages in order.
    ///
    /// # Errors
    /// If some pads were never drawn, or the reply is not one message for each pick.
    pub fn retrieve(self, reply: &mut [u8]) -> Result<(), Error> {
        decrypt(reply, &self.0.finish()?)
    }
}

/// The party that holds the messages.
pub struct Sender<'a> {
    database: Database<'a>,
    query: SenderQuery,
    stream: Stream,
}

impl<'a> Sender<'a> {
    /// Starts to answer a batch of queries.
    ///
    /// # Errors
    /// If the database does not hold exactly the messages of the query's plan.
    pub fn new(database: Database<'a>, query: SenderQuery) -> Result<Self, Error> {
        if query.plan.database != database.shape() {
            return Err(Error::ShapeMismatch);
        }
        Ok(Self { database, stream: query.plan.stream(), query })
    }

    /// Turns the receiver's next pads into the helper's next ciphertexts, in place.
    ///
    /// # Errors
    /// If `chunk` is not a whole number of transfers, or goes past the last.
    pub fn encrypt(&mut self, chunk: &mut [u8]) -> Result<(), Error> {
        let transfers = self.stream.advance(chunk)?;
        let (plan, entries) = (self.query.plan, &*self.query.entries);
        self.database.tuned(
            #[inline(always)]
            |messages| match (plan.protocol, plan.shape.count()) {
                (Protocol::Helix, 2) => encrypt::helix(messages, 2, entries, transfers, chunk),
                (Protocol::Helix, n) => encrypt::helix(messages, n, entries, transfers, chunk),
                (Protocol::Priority, n) => {
                    encrypt::priority(messages, n, entries, transfers, chunk)
                }
            },
        );
        Ok(())
    }
}

/// The party that forwards ciphertexts, without learning which messages they hold.
pub struct Helper(Filter);

impl Helper {
    /// Starts to answer a batch of queries.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn new(query: HelperQuery) -> Result<Self, Error> {
        Filter::new(query.plan, query.entries).map(Self)
    }

    /// Takes in the ciphertexts of the next transfers.
    ///
    /// # Errors
    /// If `chunk` is not a whole number of transfers, or goes past the last.
    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        self.0.absorb(chunk)
    }

    /// The reply for the receiver: a ciphertext for each pick.
    ///
    /// # Errors
    /// Until every ciphertext of the batch has arrived.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        Ok(self.0.finish()?.release())
    }
}
