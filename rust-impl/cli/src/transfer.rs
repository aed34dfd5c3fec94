//! Plays all three parties in this process.
//!
//! `on_chunk` is told how many bytes of ciphertext have just reached the helper.

use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{Database, Error, Pick, Picks, helix, priority, seeded};

use crate::stats::Stats;

pub struct Delivery {
    /// The picked messages, back to back.
    pub reply: Vec<u8>,
    /// The sizes of the values that were handed over, with no framing.
    pub stats: Stats,
}

impl Delivery {
    fn new(reply: Vec<u8>, to_sender: usize, to_helper: usize) -> Self {
        let [to_sender, to_helper, from_helper] =
            [to_sender, to_helper, reply.len()].map(|n| n as u64);
        Self { reply, stats: Stats { to_sender, to_helper, from_helper, ..Stats::default() } }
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

/// As [`helix`], with pads that the sender expands from a seed.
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

/// As [`priority`], with pads and a permutation that the sender expands from a seed.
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
