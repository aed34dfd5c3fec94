//! Any number of [`pairs`](crate::pairs), in rounds of a bounded size. One loop serves a process
//! that plays the sender, the receiver or both.
//!
//! Public for the garbled circuits of `vot-net` and `vot`; not part of the stable API.

use verified_ot::rand_core::TryCryptoRng;

use crate::pairs::{Protocol, Receiver, Sender, Terms};
use crate::{Error, Keys, Session};

pub enum Author {
    Sender,
    Receiver,
}

/// What is between the parties.
pub trait Carrier {
    type Error: From<Error>;

    /// A fresh session for this `round`.
    fn session(
        &mut self,
        round: u32,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Session, Self::Error>;

    /// Passes on a message of `length` bytes, and returns it. It is `None` if its author is elsewhere.
    fn carry(
        &mut self,
        author: Author,
        message: Option<Vec<u8>>,
        length: usize,
    ) -> Result<Vec<u8>, Self::Error>;
}

/// Transfers messages of `length` bytes, `most` OTs to a round. It plays the sender if it has the
/// `pairs`, and the receiver if it has the `choices`. Returns the chosen messages.
pub fn run<C: Carrier>(
    (protocol, most): (Protocol, usize),
    length: usize,
    pairs: Option<&[u8]>,
    choices: Option<&[bool]>,
    carrier: &mut C,
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<Keys, C::Error> {
    let chosen_count = choices.map_or(0, <[bool]>::len);
    let count = pairs.map_or(chosen_count, |pairs| pairs.len() / (2 * length));
    let mut chosen = Keys::new(Vec::with_capacity(chosen_count * length));
    for (round, start) in (0..).zip((0..count).step_by(most)) {
        let end = count.min(start + most);
        let pairs = pairs.map(|all| &all[2 * length * start..2 * length * end]);
        let choices = choices.map(|all| &all[start..end]);
        let terms = Terms::new(protocol, end - start, length)?;
        let session = carrier.session(round, rng)?;

        let offered = pairs.map(|_| Sender::new(terms, session, rng));
        let (sender, offer) = offered.transpose()?.unzip();
        let offer = carrier.carry(Author::Sender, offer, terms.offer_len())?;

        let asked = choices.map(|choices| Receiver::new(terms, session, choices, &offer, rng));
        let (receiver, query) = asked.transpose()?.unzip();
        let query = carrier.carry(Author::Receiver, query, terms.query_len())?;

        let answered = sender.zip(pairs).map(|(sender, pairs)| sender.answer(&query, pairs, rng));
        let answer = carrier.carry(Author::Sender, answered.transpose()?, terms.answer_len())?;

        if let Some(receiver) = receiver {
            chosen.extend_from_slice(&receiver.finish(&answer)?);
        }
    }
    Ok(chosen)
}
