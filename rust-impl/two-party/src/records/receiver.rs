//! The receiver of records.

use verified_ot::Error as Common;
use verified_ot::internal::Stream;
use verified_ot::rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use super::key_tree::{KEY_BYTES, pads_of_paths, paths};
use super::{Protocol, Terms};
use crate::bytes::{xor_item_into, zeroed};
use crate::{Error, Keys, Session, random_ot, simplest};

/// Has made its query, and keeps one ciphertext for each pick.
pub struct Receiver {
    terms: Terms,
    picks: Zeroizing<Vec<usize>>,
    /// The pad of each pick, until its ciphertext is added.
    kept: Keys,
    stream: Stream,
}

impl Receiver {
    /// Also returns the query, for the sender.
    ///
    /// # Errors
    /// If the picks do not fit the terms, the offer has the wrong length or is invalid, or `rng`
    /// fails.
    pub fn new(
        terms: Terms,
        session: Session,
        picks: &[usize],
        offer: &[u8],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Vec<u8>), Error> {
        let (n, unit) = (terms.shape.count(), terms.ciphertext_len());
        if picks.len() != terms.picks {
            return Err(Common::WrongPickCount { given: picks.len(), expected: terms.picks }.into());
        }
        simplest::check_choices(n, picks)?;
        let (kept, query) = if terms.protocol == Protocol::Simplest {
            let (receiver, r) = simplest::Receiver::new(session, offer, n, picks, rng)?;
            (receiver.all_keys(unit)?, r)
        } else {
            let choices = paths(n, picks);
            let (keys, query) =
                random_ot::receive(terms.protocol, session, &choices, KEY_BYTES, offer, rng)?;
            let mut pads = Keys::new(zeroed(picks.len(), unit)?);
            pads_of_paths(session, n, &keys, unit, &mut pads);
            (pads, query)
        };
        Ok((Self { terms, picks: picks.to_vec().into(), kept, stream: terms.stream() }, query))
    }

    /// Takes the next ciphertexts. It does the same work on each, so its pace shows no pick.
    ///
    /// # Errors
    /// If `chunk` is not whole ciphertexts, or more than are left.
    pub fn absorb(&mut self, mut chunk: &[u8]) -> Result<(), Error> {
        let (n, unit) = (self.terms.shape.count(), self.terms.ciphertext_len());
        let mut done = self.stream.advance(chunk)?.start;
        while !chunk.is_empty() {
            let (pick, first) = (done / n, done % n);
            let count = (n - first).min(chunk.len() / unit);
            let kept = &mut self.kept[pick * unit..][..unit];
            xor_item_into(kept, self.picks[pick], first, &chunk[..count * unit]);
            (chunk, done) = (&chunk[count * unit..], done + count);
        }
        Ok(())
    }

    /// The picked messages, in the order of the picks.
    ///
    /// # Errors
    /// If ciphertexts are missing, or a picked one has the wrong tag.
    pub fn finish(mut self) -> Result<Vec<u8>, Error> {
        self.stream.finish()?;
        match self.terms.protocol {
            Protocol::Simplest => simplest::untagged(&self.kept, self.terms.shape.length()),
            _ => Ok(core::mem::take(&mut self.kept)),
        }
    }
}
