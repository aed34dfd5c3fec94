//! The receiver of records.

use alloc::vec::Vec;

use verified_ot::Error as Common;
use verified_ot::rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use super::key_tree::{KEY_BYTES, pads_of_paths, paths};
use super::{Protocol, Terms};
use crate::bytes::{units, xor_item_into, zeroed};
use crate::endemic::{self, Suite};
use crate::iknp::{Plan, two_round};
use crate::{Error, Keys, Session, simplest};

/// Has made its query, and keeps one ciphertext for each pick.
pub struct Receiver {
    terms: Terms,
    picks: Zeroizing<Vec<usize>>,
    /// The pad of each pick, until its ciphertext is added.
    kept: Keys,
    done: usize,
}

impl Receiver {
    /// Also returns the query, for the sender.
    ///
    /// # Errors
    /// If the picks do not fit the terms, the offer has the wrong length or a bad point, or `rng`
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
        let follow = |keys: Keys| {
            let mut pads = Keys::new(zeroed(picks.len(), unit)?);
            pads_of_paths(session, n, &keys, unit, &mut pads);
            Ok::<_, Error>(pads)
        };
        let (kept, query) = match terms.protocol {
            Protocol::Simplest => {
                let (receiver, r) = simplest::Receiver::new(session, offer, n, picks, rng)?;
                (receiver.all_keys(unit)?, r)
            }
            Protocol::Popf => {
                let (receiver, phis) =
                    endemic::Receiver::new(Suite::default(), session, &paths(n, picks), rng)?;
                (follow(receiver.keys(offer, KEY_BYTES)?)?, phis)
            }
            Protocol::Iknp => {
                let (keys, query) = extend(session, &paths(n, picks), offer, rng)?;
                (follow(keys)?, query)
            }
        };
        Ok((Self { terms, picks: picks.to_vec().into(), kept, done: 0 }, query))
    }

    /// Takes the next ciphertexts. It does the same work on each, so its pace shows no pick.
    ///
    /// # Errors
    /// If `chunk` is not whole ciphertexts, or more than are left.
    pub fn absorb(&mut self, mut chunk: &[u8]) -> Result<(), Error> {
        let (n, unit) = (self.terms.shape.count(), self.terms.ciphertext_len());
        if !chunk.is_empty() && self.done + units(chunk, unit)? > self.terms.ciphertexts() {
            return Err(Common::TooMuchData.into());
        }
        while !chunk.is_empty() {
            let (pick, first) = (self.done / n, self.done % n);
            let count = (n - first).min(chunk.len() / unit);
            let kept = &mut self.kept[pick * unit..][..unit];
            xor_item_into(kept, self.picks[pick], first, &chunk[..count * unit]);
            (chunk, self.done) = (&chunk[count * unit..], self.done + count);
        }
        Ok(())
    }

    /// The picked messages, in the order of the picks.
    ///
    /// # Errors
    /// If ciphertexts are missing, or a picked one has the wrong tag.
    pub fn finish(mut self) -> Result<Vec<u8>, Error> {
        if self.done < self.terms.ciphertexts() {
            return Err(Common::Incomplete.into());
        }
        match self.terms.protocol {
            Protocol::Simplest => simplest::untagged(&self.kept, self.terms.shape.length()),
            Protocol::Popf | Protocol::Iknp => Ok(core::mem::take(&mut self.kept)),
        }
    }
}

/// The chosen keys, and the query.
fn extend(
    session: Session,
    choices: &[bool],
    phis: &[u8],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(Keys, Vec<u8>), Error> {
    let plan = Plan::new(session, choices.len(), KEY_BYTES)?;
    let (mut receiver, mut query) = two_round::Receiver::new(Suite::default(), plan, phis, rng)?;
    let mut keys = Keys::new(zeroed(choices.len(), KEY_BYTES)?);
    while let Some(ots) = receiver.next_segment().map(|segment| segment.ots()) {
        let keys = &mut keys[KEY_BYTES * ots.start..KEY_BYTES * ots.end];
        query.extend(receiver.choose(&choices[ots], keys, rng)?);
    }
    Ok((keys, query))
}
