//! Plays all the parties in this process.
//!
//! `on_chunk` is told how many bytes of ciphertext the sender has just sent.

use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{Database, Error, Pick, Picks, batch, helix, priority, seeded};
use verified_ot_two_party::Session;
use verified_ot_two_party::records::{self, Terms};

use crate::stats::{Bytes, Stats};

/// Ciphertexts of a two-party transfer are made this many bytes at a time, if they are no longer.
const CHUNK_BYTES: usize = 32 << 10;

pub struct Delivery {
    /// The picked messages, back to back.
    pub reply: Vec<u8>,
    /// The sizes of the values that were handed over, with no framing.
    pub stats: Stats,
}

impl Delivery {
    fn new(reply: Vec<u8>, to_sender: usize, to_helper: usize) -> Self {
        let sender = Bytes { sent: to_sender as u64, received: 0 };
        let helper = Bytes { sent: to_helper as u64, received: reply.len() as u64 };
        Self { reply, stats: Stats { peer: sender, helper: Some(helper), with_tls: None } }
    }
}

pub fn helix(
    database: Database,
    pick: Pick,
    rng: &mut impl TryCryptoRng,
    mut on_chunk: impl FnMut(usize),
) -> Result<Delivery, Error> {
    let (mut receiver, q_s, q_t) = helix::Receiver::new(pick, rng)?;
    let (mut to_sender, to_helper) = (size_of_val(&q_s.share()), size_of_val(&q_t.share()));
    let mut sender = helix::Sender::new(database, q_s)?;
    let mut helper = helix::Helper::new(q_t)?;
    let mut buffer = vec![0; database.shape().chunk_len()];
    while let Some(chunk) = receiver.next_pads(rng, &mut buffer)? {
        to_sender += chunk.len();
        sender.encrypt(chunk)?;
        helper.absorb(chunk)?;
        on_chunk(chunk.len());
    }
    let mut reply = helper.finish()?;
    receiver.retrieve(&mut reply)?;
    Ok(Delivery::new(reply, to_sender, to_helper))
}

pub fn priority(
    database: Database,
    picks: Picks,
    rng: &mut impl TryCryptoRng,
    mut on_chunk: impl FnMut(usize),
) -> Result<Delivery, Error> {
    let (mut receiver, q_s, q_t) = priority::Receiver::new(picks, rng)?;
    let (mut to_sender, to_helper) = (size_of_val(q_s.map()), size_of_val(q_t.positions()));
    let mut sender = priority::Sender::new(database, q_s)?;
    let mut helper = priority::Helper::new(q_t)?;
    let mut buffer = vec![0; database.shape().chunk_len()];
    while let Some(chunk) = receiver.next_pads(rng, &mut buffer)? {
        to_sender += chunk.len();
        sender.encrypt(chunk)?;
        helper.absorb(chunk)?;
        on_chunk(chunk.len());
    }
    let mut reply = helper.finish()?;
    receiver.finish()?.retrieve(&mut reply)?;
    Ok(Delivery::new(reply, to_sender, to_helper))
}

/// As [`helix()`], with pads that the sender expands from a seed.
pub fn helix_seeded(
    database: Database,
    pick: Pick,
    rng: &mut impl TryCryptoRng,
    mut on_chunk: impl FnMut(usize),
) -> Result<Delivery, Error> {
    let (receiver, seed, q_s, q_t) = seeded::HelixReceiver::new(pick, rng)?;
    let to_sender = seed.bytes().len() + size_of_val(&q_s.share());
    let to_helper = size_of_val(&q_t.share());
    let mut pads = seeded::Pads::helix(database.shape(), seed);
    let mut sender = helix::Sender::new(database, q_s)?;
    let mut helper = helix::Helper::new(q_t)?;
    let mut buffer = vec![0; database.shape().chunk_len()];
    while let Some(chunk) = pads.next_pads(&mut buffer)? {
        sender.encrypt(chunk)?;
        helper.absorb(chunk)?;
        on_chunk(chunk.len());
    }
    let mut reply = helper.finish()?;
    receiver.retrieve(&mut reply)?;
    Ok(Delivery::new(reply, to_sender, to_helper))
}

/// As [`priority()`], with pads and a permutation that the sender expands from a seed.
pub fn priority_seeded(
    database: Database,
    picks: Picks,
    rng: &mut impl TryCryptoRng,
    mut on_chunk: impl FnMut(usize),
) -> Result<Delivery, Error> {
    let (mut receiver, seed, q_t) = seeded::PriorityReceiver::new(picks, rng)?;
    let (to_sender, to_helper) = (seed.bytes().len(), size_of_val(q_t.positions()));
    let (mut pads, q_s) = seeded::Pads::priority(database.shape(), seed)?;
    let mut sender = priority::Sender::new(database, q_s)?;
    let mut helper = priority::Helper::new(q_t)?;
    let mut buffer = vec![0; database.shape().chunk_len()];
    while let Some(chunk) = pads.next_pads(&mut buffer)? {
        sender.encrypt(chunk)?;
        helper.absorb(chunk)?;
        on_chunk(chunk.len());
    }
    let mut reply = helper.finish()?;
    receiver.retrieve(&mut reply)?;
    Ok(Delivery::new(reply, to_sender, to_helper))
}

/// Many small transfers at once, each on messages of its own.
pub fn batch(
    plan: batch::Plan,
    database: Database,
    picks: &[usize],
    rng: &mut impl TryCryptoRng,
) -> Result<Delivery, Error> {
    let (mut receiver, q_s, q_t) = batch::Receiver::new(plan, picks, rng)?;
    let (mut to_sender, to_helper) = (size_of_val(q_s.entries()), size_of_val(q_t.entries()));
    let mut sender = batch::Sender::new(database, q_s)?;
    let mut helper = batch::Helper::new(q_t)?;
    let mut buffer = vec![0; plan.chunk_len()];
    while let Some(chunk) = receiver.next_pads(rng, &mut buffer)? {
        to_sender += chunk.len();
        sender.encrypt(chunk)?;
        helper.absorb(chunk)?;
    }
    let mut reply = helper.finish()?;
    receiver.retrieve(&mut reply)?;
    Ok(Delivery::new(reply, to_sender, to_helper))
}

/// With no helper. The session's name and both parties' coins come from `rng`.
pub fn two_party(
    database: Database,
    terms: Terms,
    picks: &[usize],
    rng: &mut impl TryCryptoRng,
    mut on_chunk: impl FnMut(usize),
) -> Result<Delivery, verified_ot_two_party::Error> {
    let session = Session::random(rng)?;
    let (sender, offer) = records::Sender::new(terms, session, database, rng)?;
    let (mut receiver, query) = records::Receiver::new(terms, session, picks, &offer, rng)?;
    let mut bytes = Bytes { sent: query.len() as u64, received: offer.len() as u64 };
    let mut ciphertexts = sender.answer(&query)?;
    let mut buffer = vec![0; CHUNK_BYTES.max(terms.ciphertext_len())];
    while let Some(chunk) = ciphertexts.next_chunk(&mut buffer)? {
        bytes.received += chunk.len() as u64;
        receiver.absorb(chunk)?;
        on_chunk(chunk.len());
    }
    let stats = Stats { peer: bytes, helper: None, with_tls: None };
    Ok(Delivery { reply: receiver.finish()?, stats })
}
