//! Helix OT: 1 of n. The [crate's front page](crate) runs a transfer.
//!
//! ```text
//! receiver ── SenderQuery, then pads ──▶ sender ── ciphertexts ──▶ helper
//! receiver ── HelperQuery ───────────────────────────────────────▶ helper
//! receiver ◀───────────────────────────────────── one ciphertext ─ helper
//! ```
//!
//! There are [`Shape::leaves`] pads and ciphertexts. They travel in chunks of any number of whole
//! messages, in the order of the sender's output, so no party stores them. The helper and the
//! receiver pick theirs out with no branch or address that depends on a secret.

use alloc::vec::Vec;

use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use crate::kernel::scan::Scan;
use crate::kernel::{decrypt, permute};
use crate::stream::Stream;
use crate::{Database, Error, MAX_MESSAGES, Pick, Shape, coins};

/// One share of the pick, as a number below [`Shape::leaves`].
struct Share {
    shape: Shape,
    bits: Zeroizing<u32>,
}

impl Share {
    fn new(shape: Shape, bits: u32) -> Self {
        Self { shape, bits: Zeroizing::new(bits) }
    }

    fn checked(shape: Shape, bits: u32) -> Result<Self, Error> {
        // Looks only at the bits that must be zero, which are no secret.
        match bits >> shape.leaves().ilog2() {
            0 => Ok(Self::new(shape, bits)),
            _ => Err(Error::InvalidQuery),
        }
    }
}

/// The paper's q_S: for the sender's eyes only.
pub struct SenderQuery(Share);

/// The paper's q_T: for the helper's eyes only.
pub struct HelperQuery(Share);

impl SenderQuery {
    /// Rebuilds a query that was sent as its [`share`](Self::share).
    ///
    /// # Errors
    /// If `share` is not below [`Shape::leaves`].
    pub fn new(shape: Shape, share: u32) -> Result<Self, Error> {
        Share::checked(shape, share).map(Self)
    }

    /// The number that the paper's bit string spells.
    pub fn share(&self) -> u32 {
        *self.0.bits
    }
}

impl HelperQuery {
    /// Rebuilds a query that was sent as its [`share`](Self::share).
    ///
    /// # Errors
    /// If `share` is not below [`Shape::leaves`].
    pub fn new(shape: Shape, share: u32) -> Result<Self, Error> {
        Share::checked(shape, share).map(Self)
    }

    /// The number that the paper's bit string spells.
    pub fn share(&self) -> u32 {
        *self.0.bits
    }
}

pub(crate) fn split(
    pick: Pick,
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(SenderQuery, HelperQuery), Error> {
    let mut bytes = Zeroizing::new([0; MAX_MESSAGES.ilog2() as usize]);
    let bytes = &mut bytes[..coins::share_len(pick.shape)];
    coins::fill(rng, bytes)?;
    let q_s = SenderQuery(Share::new(pick.shape, coins::share(bytes)));
    let q_t = HelperQuery(Share::new(pick.shape, q_s.share() ^ *pick.index));
    Ok((q_s, q_t))
}

/// The party that picks a message. It draws all the coins.
pub struct Receiver(Scan);

impl Receiver {
    /// Starts a transfer by splitting the pick into two queries (step 2).
    ///
    /// # Errors
    /// If `rng` fails or memory runs out.
    pub fn new(
        pick: Pick,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, SenderQuery, HelperQuery), Error> {
        let (q_s, q_t) = split(pick, rng)?;
        Ok((Self(Scan::new(q_t.0.shape, q_t.share())?), q_s, q_t))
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
        self.0.stream.draw(rng, buffer)?.map(|pads| self.0.absorb(pads).map(|()| pads)).transpose()
    }

    /// Decrypts the helper's reply in place (step 5).
    ///
    /// # Errors
    /// If some pads were never drawn, or the reply is not one message.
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
    /// Starts to answer a query.
    ///
    /// # Errors
    /// If the query is for a database of another shape.
    pub fn new(database: Database<'a>, query: SenderQuery) -> Result<Self, Error> {
        let shape = database.shape();
        if query.0.shape != shape {
            return Err(Error::ShapeMismatch);
        }
        Ok(Self { database, query, stream: Stream::new(shape.leaves(), shape.length()) })
    }

    /// Turns the receiver's next pads into the helper's next ciphertexts, in place (step 3).
    ///
    /// # Errors
    /// If `chunk` is not a whole number of messages, or goes past the last.
    pub fn encrypt(&mut self, chunk: &mut [u8]) -> Result<(), Error> {
        let positions = self.stream.advance(chunk)?;
        let (count, share) = (self.database.shape().count(), self.query.share() as usize);
        self.database.tuned(
            #[inline(always)]
            |messages| permute::tbcs(messages, count, share, positions, chunk),
        );
        Ok(())
    }
}

/// The party that forwards one ciphertext, without learning which message it holds.
pub struct Helper(Scan);

impl Helper {
    /// Starts to answer a query.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn new(query: HelperQuery) -> Result<Self, Error> {
        Scan::new(query.0.shape, query.share()).map(Self)
    }

    /// Takes in the sender's next ciphertexts (step 4).
    ///
    /// # Errors
    /// If `chunk` is not a whole number of messages, or goes past the last.
    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        self.0.absorb(chunk)
    }

    /// The reply for the receiver.
    ///
    /// # Errors
    /// Until every ciphertext has arrived. An earlier reply would tell a sender that stalls where
    /// the wanted one was, and so the pick.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        Ok(self.0.finish()?.release())
    }
}
