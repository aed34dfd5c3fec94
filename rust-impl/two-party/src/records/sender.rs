//! The sender of records.

use alloc::boxed::Box;
use alloc::vec::Vec;

use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{Database, Error as Common};

use super::key_tree::{KEY_BYTES, Leaves};
use super::{Protocol, Terms};
use crate::bytes::{expect_len, zeroed};
use crate::endemic::{self, Suite};
use crate::iknp::two_round;
use crate::{Error, Keys, Session, simplest};

/// Has made its offer.
pub struct Sender<'a> {
    terms: Terms,
    session: Session,
    database: Database<'a>,
    offered: Offered,
}

enum Offered {
    Simplest(simplest::Sender),
    Popf(endemic::Sender),
    Iknp(two_round::Setup),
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
        let (offered, offer) = match terms.protocol {
            Protocol::Simplest => {
                let (sender, s) = simplest::Sender::new(session, rng)?;
                (Offered::Simplest(sender), s.to_vec())
            }
            Protocol::Popf => {
                let (sender, m_1) = endemic::Sender::new(Suite::default(), session, rng)?;
                (Offered::Popf(sender), m_1)
            }
            Protocol::Iknp => {
                let (setup, phis) = two_round::Setup::new(Suite::default(), session, rng)?;
                (Offered::Iknp(setup), phis)
            }
        };
        Ok((Self { terms, session, database, offered }, offer))
    }

    /// Checks all of the receiver's query, before any ciphertext is made.
    ///
    /// # Errors
    /// If it has the wrong length or a bad point, or fails the consistency check.
    pub fn answer(self, query: &[u8]) -> Result<Ciphertexts<'a>, Error> {
        let Self { terms, session, database, offered } = self;
        expect_len("the query", query.len(), terms.query_len())?;
        let n = terms.shape.count();
        let tree = |pairs| Pads::Tree(Leaves::new(session, n, pairs));
        let pads = match offered {
            Offered::Simplest(sender) => Pads::Simplest(sender.key_stream(query, n)?.into()),
            Offered::Popf(sender) => tree(sender.keys(query, KEY_BYTES)?),
            Offered::Iknp(setup) => tree(extend(setup, terms.tree_ots(), query)?),
        };
        Ok(Ciphertexts { terms, database, pads, done: 0 })
    }
}

fn extend(setup: two_round::Setup, count: usize, query: &[u8]) -> Result<Keys, Error> {
    let (m_1, mut requests) = query.split_at(Suite::default().sender_len());
    let mut sender = setup.finish(m_1, count, KEY_BYTES)?;
    let mut pairs = Keys::new(zeroed(count, 2 * KEY_BYTES)?);
    while let Some(segment) = sender.next_segment() {
        let (request, ots);
        ((request, requests), ots) = (requests.split_at(segment.request_len()), segment.ots());
        sender.encrypt(request, &mut pairs[2 * KEY_BYTES * ots.start..2 * KEY_BYTES * ots.end])?;
    }
    Ok(pairs)
}

/// The sender's answer, which is made chunk by chunk.
pub struct Ciphertexts<'a> {
    terms: Terms,
    database: Database<'a>,
    pads: Pads,
    done: usize,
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
        let (unit, left) = (self.terms.ciphertext_len(), self.terms.ciphertexts() - self.done);
        if left == 0 {
            return Ok(None);
        }
        let count = left.min(buffer.len() / unit);
        if count == 0 {
            return Err(Common::BufferTooSmall { unit }.into());
        }
        let chunk = &mut buffer[..count * unit];
        match &mut self.pads {
            Pads::Simplest(keys) => keys.fill(unit, chunk),
            Pads::Tree(leaves) => leaves.fill(unit, chunk),
        }
        for pad in chunk.chunks_mut(unit) {
            self.database.add_message(self.done % self.terms.shape.count(), pad)?;
            self.done += 1;
        }
        Ok(Some(chunk))
    }
}
