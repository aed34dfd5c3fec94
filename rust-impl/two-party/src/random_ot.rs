//! Random 1-of-2 OTs by any protocol, in two messages: the sender's offer and the receiver's query.

use core::ops::Range;

use verified_ot::rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use crate::bytes::{expect_len, zeroed};
use crate::endemic::{self, Suite};
use crate::iknp::{self, Plan, SEED_BYTES, two_round};
use crate::records::Protocol;
use crate::{Error, Keys, Session, rlwe, simplest};

/// The base OTs of the post-quantum extension. They are one batch.
const KAPPA: usize = 256;

/// Refuses a protocol that this build lacks.
pub fn check_built(protocol: Protocol) -> Result<Protocol, Error> {
    if protocol == Protocol::RlweIknp {
        rlwe::batch_size(SEED_BYTES)?;
    }
    Ok(protocol)
}

pub fn offer_len(protocol: Protocol) -> usize {
    match protocol {
        Protocol::Simplest => 32,
        Protocol::Popf => Suite::default().sender_len(),
        Protocol::Iknp => two_round::KAPPA * Suite::default().receiver_len(),
        Protocol::RlweIknp => rlwe::KEY_BYTES + rlwe::QUERY_BYTES,
    }
}

pub fn query_len(protocol: Protocol, count: usize) -> usize {
    match protocol {
        Protocol::Simplest => 32 * count,
        Protocol::Popf => count * Suite::default().receiver_len(),
        Protocol::Iknp => {
            Suite::default().sender_len() + iknp::requests_len(count, two_round::KAPPA, true)
        }
        Protocol::RlweIknp => rlwe::REPLY_BYTES + iknp::requests_len(count, KAPPA, false),
    }
}

/// A sender that has made its offer.
pub enum Sender {
    Simplest(simplest::Sender),
    Popf(endemic::Sender),
    Iknp(two_round::Setup),
    RlweIknp(Session, iknp::Delta, rlwe::Receiver),
}

impl Sender {
    pub fn new(
        protocol: Protocol,
        session: Session,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Vec<u8>), Error> {
        Ok(match protocol {
            Protocol::Simplest => {
                let (sender, s) = simplest::Sender::new(session, rng)?;
                (Self::Simplest(sender), s.to_vec())
            }
            Protocol::Popf => {
                let (sender, m_1) = endemic::Sender::new(Suite::default(), session, rng)?;
                (Self::Popf(sender), m_1)
            }
            Protocol::Iknp => {
                let (setup, phis) = two_round::Setup::new(Suite::default(), session, rng)?;
                (Self::Iknp(setup), phis)
            }
            Protocol::RlweIknp => {
                let delta = iknp::Delta::random(KAPPA, rng)?;
                let (base, mut offer) = rlwe::Receiver::new(SEED_BYTES, rng)?;
                offer.extend(base.choose(delta.bits(), rng)?);
                (Self::RlweIknp(session, delta, base), offer)
            }
        })
    }

    /// Both keys of each OT. The caller has checked that `query` has the length for `count`.
    pub fn keys(self, query: &[u8], count: usize, length: usize) -> Result<Keys, Error> {
        match self {
            Self::Simplest(sender) => sender.keys(query, 2, length),
            Self::Popf(sender) => sender.keys(query, length),
            Self::Iknp(setup) => {
                let (m_1, requests) = query.split_at(Suite::default().sender_len());
                let mut sender = setup.finish(m_1, count, length)?;
                let segments = iknp::segments(count, two_round::KAPPA, true);
                answer(segments, requests, count, length, |u, pairs| sender.encrypt(u, pairs))
            }
            Self::RlweIknp(session, delta, base) => {
                let (reply, requests) = query.split_at(rlwe::REPLY_BYTES);
                let mut seeds = Zeroizing::new([0; KAPPA * SEED_BYTES]);
                base.retrieve(reply, &mut *seeds)?;
                let mut sender =
                    iknp::Sender::new(Plan::new(session, count, length)?, delta, &*seeds)?;
                let segments = iknp::segments(count, KAPPA, false);
                answer(segments, requests, count, length, |u, pairs| sender.encrypt(u, pairs))
            }
        }
    }
}

fn answer(
    segments: impl Iterator<Item = iknp::Segment>,
    mut requests: &[u8],
    count: usize,
    length: usize,
    mut encrypt: impl FnMut(&[u8], &mut [u8]) -> Result<(), Error>,
) -> Result<Keys, Error> {
    let mut pairs = Keys::new(zeroed(count, 2 * length)?);
    for segment in segments {
        let request;
        (request, requests) = requests.split_at(segment.request_len());
        encrypt(request, &mut pairs[scaled(segment.ots(), 2 * length)])?;
    }
    Ok(pairs)
}

/// The chosen keys, and the query.
pub fn receive(
    protocol: Protocol,
    session: Session,
    choices: &[bool],
    length: usize,
    offer: &[u8],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(Keys, Vec<u8>), Error> {
    expect_len("the offer", offer.len(), offer_len(protocol))?;
    let plan = Plan::new(session, choices.len(), length)?;
    let room = || zeroed(choices.len(), length).map(Keys::new);
    match protocol {
        Protocol::Simplest => {
            let indices = Zeroizing::new(Vec::from_iter(choices.iter().map(|&c| usize::from(c))));
            let (receiver, r) = simplest::Receiver::new(session, offer, 2, &indices, rng)?;
            Ok((receiver.keys(length)?, r))
        }
        Protocol::Popf => {
            let (receiver, phis) = endemic::Receiver::new(Suite::default(), session, choices, rng)?;
            Ok((receiver.keys(offer, length)?, phis))
        }
        Protocol::Iknp => {
            let (mut receiver, mut query) =
                two_round::Receiver::new(Suite::default(), plan, offer, rng)?;
            let mut keys = room()?;
            while let Some(ots) = receiver.next_segment().map(|segment| segment.ots()) {
                let keys = &mut keys[scaled(ots.clone(), length)];
                query.extend(receiver.choose(&choices[ots], keys, rng)?);
            }
            Ok((keys, query))
        }
        Protocol::RlweIknp => {
            let (key, base_query) = offer.split_at(rlwe::KEY_BYTES);
            let (mut receiver, seeds) = iknp::Receiver::with_fresh_seeds(plan, KAPPA, rng)?;
            let mut query =
                rlwe::Sender::new(SEED_BYTES, key)?.transfer(base_query, &seeds, rng)?;
            let mut keys = room()?;
            while let Some(ots) = receiver.next_segment().map(|segment| segment.ots()) {
                let keys = &mut keys[scaled(ots.clone(), length)];
                query.extend(receiver.choose(&choices[ots], keys)?);
            }
            Ok((keys, query))
        }
    }
}

fn scaled(ots: Range<usize>, unit: usize) -> Range<usize> {
    ots.start * unit..ots.end * unit
}
