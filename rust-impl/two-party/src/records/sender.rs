//! The sender of records.

use verified_ot::internal::Stream;
use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{Database, Error as Common};

use super::Terms;
use super::key_tree::{KEY_BYTES, Leaves};
use crate::bytes::expect_len;
use crate::{Error, Session, random_ot, simplest};

/// Has made its offer.
pub struct Sender<'a> {
    terms: Terms,
    session: Session,
    database: Database<'a>,
    offered: random_ot::Sender,
}

impl<'a> Sender<'a> {
    /// Also returns the offer, for the receiver.
    ///
    /// # Errors
    /// If the terms are for a database of another shape, or `rng` fails.
    pub fn new(
        terms: Terms,
        session: Session,
        database: Database<'a>,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Vec<u8>), Error> {
        if terms.shape != database.shape() {
            return Err(Common::ShapeMismatch.into());
        }
        let (offered, offer) = random_ot::Sender::new(terms.protocol, session, rng)?;
        Ok((Self { terms, session, database, offered }, offer))
    }

    /// Checks all of the receiver's query, before any ciphertext is made.
    ///
    /// # Errors
    /// If it has the wrong length or is invalid, or fails the consistency check.
    pub fn answer(self, query: &[u8]) -> Result<Ciphertexts<'a>, Error> {
        let Self { terms, session, database, offered } = self;
        expect_len("the query", query.len(), terms.query_len())?;
        let n = terms.shape.count();
        let pads = match offered {
            // It is 1-of-n by itself, and needs no tree.
            random_ot::Sender::Simplest(sender) => {
                Pads::Simplest(sender.key_stream(query, n)?.into())
            }
            _ => {
                let pairs = offered.keys(query, terms.tree_ots(), KEY_BYTES)?;
                Pads::Tree(Leaves::new(session, n, pairs))
            }
        };
        Ok(Ciphertexts { terms, database, pads, stream: terms.stream() })
    }
}

/// The sender's answer, which is made chunk by chunk.
pub struct Ciphertexts<'a> {
    terms: Terms,
    database: Database<'a>,
    pads: Pads,
    stream: Stream,
}

enum Pads {
    Simplest(Box<simplest::KeyStream>),
    Tree(Leaves),
}

impl Ciphertexts<'_> {
    /// Fills `buffer` with as many of the next ciphertexts as fit, if any are left.
    ///
    /// # Errors
    /// If not even one fits.
    pub fn next_chunk<'b>(&mut self, buffer: &'b mut [u8]) -> Result<Option<&'b [u8]>, Error> {
        let Some(chunk) = self.stream.next_chunk(buffer)? else { return Ok(None) };
        let unit = self.terms.ciphertext_len();
        match &mut self.pads {
            Pads::Simplest(keys) => keys.fill(unit, chunk),
            Pads::Tree(leaves) => leaves.fill(unit, chunk),
        }
        for (number, pad) in self.stream.advance(chunk)?.zip(chunk.chunks_mut(unit)) {
            self.database.add_message(number % self.terms.shape.count(), pad)?;
        }
        Ok(Some(chunk))
    }
}
