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

mod plan;
mod query;

use alloc::vec::Vec;

use rand_core::TryCryptoRng;
use verified_ot_kernel::batch::{batch_filter, batch_sender};

pub use self::plan::Plan;
pub use self::query::{HelperQuery, SenderQuery};
use crate::shell::Host;
use crate::shell::source::drawing;
use crate::{Database, Error, stream};

/// The party that picks messages. It draws all the coins.
pub struct Receiver(batch_filter::Receiver<Host>);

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
        let (receiver, q_s, q_t) =
            drawing(rng, |source| batch_filter::Receiver::new(plan.0, picks, source))?;
        Ok((Self(receiver), SenderQuery(q_s), HelperQuery(q_t)))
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
        Ok(stream::chunk(drawing(rng, |source| self.0.next_pads(source, buffer))?, buffer))
    }

    /// Decrypts the helper's reply in place, which leaves the picked messages in order.
    ///
    /// # Errors
    /// If some pads were never drawn, or the reply is not one message for each pick.
    pub fn retrieve(self, reply: &mut [u8]) -> Result<(), Error> {
        Ok(self.0.retrieve(reply)?)
    }
}

/// The party that holds the messages.
pub struct Sender<'a>(batch_sender::Sender<'a, Host>);

impl<'a> Sender<'a> {
    /// Starts to answer a batch of queries.
    ///
    /// # Errors
    /// If the database does not hold exactly the messages of the query's plan.
    pub fn new(database: Database<'a>, query: SenderQuery) -> Result<Self, Error> {
        Ok(Self(batch_sender::Sender::new(database.0, query.0)?))
    }

    /// Turns the receiver's next pads into the helper's next ciphertexts, in place.
    ///
    /// # Errors
    /// If `chunk` is not a whole number of transfers, or goes past the last.
    pub fn encrypt(&mut self, chunk: &mut [u8]) -> Result<(), Error> {
        Ok(self.0.encrypt(chunk)?)
    }
}

/// The party that forwards ciphertexts, without learning which messages they hold.
pub struct Helper(batch_filter::Helper<Host>);

impl Helper {
    /// Starts to answer a batch of queries.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn new(query: HelperQuery) -> Result<Self, Error> {
        Ok(Self(batch_filter::Helper::new(query.0)?))
    }

    /// Takes in the ciphertexts of the next transfers.
    ///
    /// # Errors
    /// If `chunk` is not a whole number of transfers, or goes past the last.
    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        Ok(self.0.absorb(chunk)?)
    }

    /// The reply for the receiver: a ciphertext for each pick.
    ///
    /// # Errors
    /// Until every ciphertext of the batch has arrived.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        Ok(self.0.finish()?.release())
    }
}
