//! One message from each of many pairs, by any of the protocols. This is what a garbled circuit needs.
//!
//! The sender makes an offer, the receiver a query, and the sender an answer. Each is held whole:
//! for millions of OTs, stream them with [`iknp`] or [`rlwe`].
//!
//! ```
//! use verified_ot::DefaultRng;
//! use verified_ot_two_party::Session;
//! use verified_ot_two_party::pairs::{Protocol, Receiver, Sender, Terms};
//!
//! let mut rng = DefaultRng::new()?;
//! let session = Session::random(&mut rng)?;
//! let terms = Terms::new(Protocol::RlweIknp, 2, 3)?; // two OTs of three bytes
//!
//! let (sender, offer) = Sender::new(terms, session, &mut rng)?;
//! let (receiver, query) = Receiver::new(terms, session, &[true, false], &offer, &mut rng)?;
//! let answer = sender.answer(&query, b"antbeecatdog", &mut rng)?;
//! assert_eq!(*receiver.finish(&answer)?, b"beecat");
//! # Ok::<(), verified_ot_two_party::Error>(())
//! ```

use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{Error as Common, MAX_REPLY_BYTES, Shape};
use zeroize::Zeroizing;

use crate::bytes::{expect_len, xor_into, zeroed};
use crate::{Error, Keys, Session, iknp, random_ot, records, rlwe};

/// How the messages travel. All but [`Rlwe`](Self::Rlwe) use the keys of a random OT as one-time pads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// By [`simplest`](crate::simplest) OT.
    Simplest,
    /// By [`endemic`](crate::endemic) OT with the default suite.
    Popf,
    /// By the [`two_round`](iknp::two_round) extension with the default suite.
    Iknp,
    /// By [`rlwe`] OT. Post-quantum, and semi-honest only.
    Rlwe,
    /// By [`iknp`] at κ = 256 on [`rlwe`] OTs. Post-quantum, and semi-honest only: a receiver that
    /// cheats reads both messages, and a sender that cheats may learn the choices.
    RlweIknp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Route {
    Pads(records::Protocol),
    Rlwe { batch_size: usize },
}

/// What both parties know beforehand. It fixes the length of every message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    route: Route,
    count: usize,
    length: usize,
}

impl Terms {
    /// `count` OTs of `length` bytes.
    ///
    /// # Errors
    /// If these are no valid [`Shape`], the messages are too long for the protocol, or the query or
    /// the answer would be more than [`MAX_REPLY_BYTES`]. Also if the protocol was not built.
    pub fn new(protocol: Protocol, count: usize, length: usize) -> Result<Self, Error> {
        Shape::new(count, length)?;
        let route = match protocol {
            Protocol::Simplest => Route::Pads(records::Protocol::Simplest),
            Protocol::Popf => Route::Pads(records::Protocol::Popf),
            Protocol::Iknp => Route::Pads(records::Protocol::Iknp),
            Protocol::RlweIknp => Route::Pads(random_ot::check_built(records::Protocol::RlweIknp)?),
            Protocol::Rlwe => Route::Rlwe { batch_size: rlwe::batch_size(length)? },
        };
        let terms = Self { route, count, length };
        if terms.query_len().max(terms.answer_len()) as u64 > MAX_REPLY_BYTES {
            return Err(Common::ReplyTooLarge { picks: count, length }.into());
        }
        Ok(terms)
    }

    /// The length of the sender's offer. That of [`Protocol::Rlwe`] is empty.
    pub fn offer_len(self) -> usize {
        match self.route {
            Route::Pads(protocol) => random_ot::offer_len(protocol),
            Route::Rlwe { .. } => 0,
        }
    }

    /// The length of the receiver's query.
    pub fn query_len(self) -> usize {
        match self.route {
            Route::Pads(protocol) => random_ot::query_len(protocol, self.count),
            Route::Rlwe { batch_size } => {
                rlwe::KEY_BYTES + self.count.div_ceil(batch_size) * rlwe::QUERY_BYTES
            }
        }
    }

    /// The length of the sender's answer.
    pub fn answer_len(self) -> usize {
        match self.route {
            Route::Pads(_) => 2 * self.count * self.length,
            Route::Rlwe { batch_size } => self.count.div_ceil(batch_size) * rlwe::REPLY_BYTES,
        }
    }
}

/// Has made its offer.
pub struct Sender {
    terms: Terms,
    pads: Option<random_ot::Sender>,
}

impl Sender {
    /// Also returns the offer, for the receiver.
    ///
    /// # Errors
    /// If `rng` fails.
    pub fn new(
        terms: Terms,
        session: Session,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Vec<u8>), Error> {
        let Route::Pads(protocol) = terms.route else {
            return Ok((Self { terms, pads: None }, Vec::new()));
        };
        let (pads, offer) = random_ot::Sender::new(protocol, session, rng)?;
        Ok((Self { terms, pads: Some(pads) }, offer))
    }

    /// The answer to the receiver's query, given the two messages of each OT.
    ///
    /// # Errors
    /// If a length does not fit the terms, the query is invalid or fails its check, or `rng` fails.
    pub fn answer(
        self,
        query: &[u8],
        pairs: &[u8],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Vec<u8>, Error> {
        let Terms { count, length, .. } = self.terms;
        expect_len("the query", query.len(), self.terms.query_len())?;
        expect_len("messages", pairs.len(), 2 * count * length)?;
        if let Some(pads) = self.pads {
            let mut ciphertexts = pads.keys(query, count, length)?;
            xor_into(&mut ciphertexts, pairs);
            return Ok(core::mem::take(&mut ciphertexts));
        }
        let (key, queries) = query.split_at(rlwe::KEY_BYTES);
        let (mut sender, mut answer) = (rlwe::Sender::new(length, key)?, Vec::new());
        let batches = pairs.chunks(2 * length * rlwe::batch_size(length)?);
        for (query, pairs) in queries.chunks(rlwe::QUERY_BYTES).zip(batches) {
            answer.extend(sender.transfer(query, pairs, rng)?);
        }
        Ok(answer)
    }
}

/// Has made its query.
pub struct Receiver {
    terms: Terms,
    secret: Secret,
}

enum Secret {
    Pads(Zeroizing<Vec<bool>>, Keys),
    Rlwe(rlwe::Receiver),
}

impl Receiver {
    /// Also returns the query, for the sender.
    ///
    /// # Errors
    /// If a length does not fit the terms, the offer is invalid, or `rng` fails.
    pub fn new(
        terms: Terms,
        session: Session,
        choices: &[bool],
        offer: &[u8],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Vec<u8>), Error> {
        let Terms { route, count, length } = terms;
        if choices.len() != count {
            return Err(Common::WrongPickCount { given: choices.len(), expected: count }.into());
        }
        let (secret, query) = match route {
            Route::Pads(protocol) => {
                let (keys, query) =
                    random_ot::receive(protocol, session, choices, length, offer, rng)?;
                (Secret::Pads(choices.to_vec().into(), keys), query)
            }
            Route::Rlwe { batch_size } => {
                expect_len("the offer", offer.len(), 0)?;
                let (receiver, mut query) = rlwe::Receiver::new(length, rng)?;
                for choices in choices.chunks(batch_size) {
                    query.extend(receiver.choose(choices, rng)?);
                }
                (Secret::Rlwe(receiver), query)
            }
        };
        Ok((Self { terms, secret }, query))
    }

    /// The chosen messages.
    ///
    /// # Errors
    /// If the answer has the wrong length, or is invalid.
    pub fn finish(self, answer: &[u8]) -> Result<Keys, Error> {
        let Terms { count, length, .. } = self.terms;
        expect_len("the answer", answer.len(), self.terms.answer_len())?;
        match self.secret {
            Secret::Pads(choices, mut keys) => {
                iknp::decrypt(&choices, answer, &mut keys).map(|()| keys)
            }
            Secret::Rlwe(receiver) => {
                let mut output = Keys::new(zeroed(count, length)?);
                let batches = output.chunks_mut(length * rlwe::batch_size(length)?);
                for (reply, output) in answer.chunks(rlwe::REPLY_BYTES).zip(batches) {
                    receiver.retrieve(reply, output)?;
                }
                Ok(output)
            }
        }
    }
}
