//! The RLWE OT of Büscher et al.: 1-of-2 OTs of chosen messages, from the BFV encryption scheme.
//!
//! It withstands a quantum computer, but it is **semi-honest only**. A receiver that encrypts
//! anything but its choices, or with too much noise, learns both messages.
//!
//! The receiver sends a public key once. Then, for each batch of up to [`batch_size`] OTs, it sends
//! a query and gets a reply. Their lengths do not depend on how full the batch is.
//!
//! ```
//! use verified_ot::DefaultRng;
//! use verified_ot_two_party::rlwe::{Receiver, Sender};
//!
//! let mut rng = DefaultRng::new()?;
//! let (receiver, key) = Receiver::new(3, &mut rng)?; // messages of three bytes
//! let mut sender = Sender::new(3, &key)?;
//!
//! let query = receiver.choose(&[true, false], &mut rng)?;
//! let reply = sender.transfer(&query, b"antbeecatdog", &mut rng)?;
//! let mut output = [0; 6];
//! receiver.retrieve(&reply, &mut output)?;
//! assert_eq!(&output, b"beecat");
//! # Ok::<(), verified_ot_two_party::Error>(())
//! ```

mod bfv;
mod encoding;
#[doc(hidden)]
pub mod packing;
mod parameters;
mod tape;

use verified_ot::rand_core::TryCryptoRng;

use self::bfv::{PublicKey, SecretKey};
use self::packing::Layout;
use self::parameters::MAX_BATCHES;
use crate::Error;
use crate::bytes::units;

/// The length of the public key.
pub const KEY_BYTES: usize = encoding::FRESH_BYTES;

/// The length of a query.
pub const QUERY_BYTES: usize = encoding::FRESH_BYTES;

/// The length of a reply.
pub const REPLY_BYTES: usize = encoding::SANITIZED_BYTES;

/// The most OTs in a batch: 1,024 for messages of 32 bytes.
///
/// # Errors
/// If `length` is zero or more than 32 KiB.
pub fn batch_size(length: usize) -> Result<usize, Error> {
    Layout::new(length).map(Layout::capacity)
}

/// Holds the secret key. It may send several queries before it reads their replies.
pub struct Receiver {
    layout: Layout,
    key: SecretKey,
}

impl Receiver {
    /// A receiver of messages of `length` bytes. Also returns the public key, for the sender.
    ///
    /// # Errors
    /// If [`batch_size`] refuses the length, or `rng` fails.
    pub fn new(
        length: usize,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Vec<u8>), Error> {
        let (layout, key) = (Layout::new(length)?, SecretKey::random(rng)?);
        let public_key = key.public_key(rng)?;
        Ok((Self { layout, key }, public_key))
    }

    /// The query for one batch.
    ///
    /// # Errors
    /// If there are no choices or more than a batch, or `rng` fails.
    pub fn choose(
        &self,
        choices: &[bool],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Vec<u8>, Error> {
        self.layout.check_batch(choices.len())?;
        self.key.encrypt(&self.layout.pack_choices(choices), rng)
    }

    /// Writes the chosen messages of a batch to `output`, which has room for just those. Do not let
    /// the sender see what came of a reply that it may have spoilt: that can give away the key.
    ///
    /// # Errors
    /// If the reply is no ciphertext, or `output` is not the messages of a batch.
    pub fn retrieve(&self, reply: &[u8], output: &mut [u8]) -> Result<(), Error> {
        self.layout.check_batch(units(output, self.layout.length())?)?;
        self.layout.unpack(&self.key.decrypt(reply)?, output);
        Ok(())
    }
}

/// Answers the queries of one receiver.
pub struct Sender {
    layout: Layout,
    key: PublicKey,
    batches: usize,
}

impl Sender {
    /// A sender of messages of `length` bytes, to the receiver that has this public key.
    ///
    /// # Errors
    /// If [`batch_size`] refuses the length, or `key` is no key.
    pub fn new(length: usize, key: &[u8]) -> Result<Self, Error> {
        Ok(Self { layout: Layout::new(length)?, key: PublicKey::read(key)?, batches: 0 })
    }

    /// The reply to a query, given the two messages of each OT in its batch.
    ///
    /// # Errors
    /// If the query is no ciphertext, `pairs` is not a batch, or `rng` fails. Also after 2¹⁸
    /// batches, which is as many as the noise hides with 40 bits of statistical security.
    pub fn transfer(
        &mut self,
        query: &[u8],
        pairs: &[u8],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Vec<u8>, Error> {
        self.layout.check_batch(units(pairs, 2 * self.layout.length())?)?;
        if self.batches == MAX_BATCHES {
            return Err(Error::TooManyBatches { limit: MAX_BATCHES });
        }
        let [m_0, m_1] = [0, 1].map(|half| self.layout.pack_messages(pairs, half));
        let reply = self.key.sanitize(bfv::select(query, &m_0, &m_1)?, rng)?;
        self.batches += 1;
        Ok(reply)
    }
}

#[cfg(test)]
mod tests {
    use verified_ot::DefaultRng;

    use super::*;

    #[test]
    fn a_sender_stops_when_its_noise_budget_is_spent() -> Result<(), Error> {
        let rng = &mut DefaultRng::new()?;
        let (receiver, key) = Receiver::new(1, rng)?;
        let query = receiver.choose(&[true], rng)?;
        let mut sender = Sender { batches: MAX_BATCHES - 1, ..Sender::new(1, &key)? };
        sender.transfer(&query, b"ab", rng)?;
        let refused = sender.transfer(&query, b"ab", rng);
        assert_eq!(refused, Err(Error::TooManyBatches { limit: 1 << 18 }));
        Ok(())
    }
}
