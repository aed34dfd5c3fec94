//! Plays all three parties in this process.
//!
//! `on_chunk` is told how many bytes of ciphertext have just reached the helper.

use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{Database, Error, Pick, Picks, helix, priority, seeded};

/// Returns the picked message.
pub fn helix(
    database: Database,
    pick: Pick,
    rng: &mut impl TryCryptoRng,
    mut on_chunk: impl FnMut(usize),
) -> Result<Vec<u8>, Error> {
    let (mut receiver, q_s, q_t) = helix::Receiver::new(pick, rng)?;
    let mut sender = helix::Sender::new(database, q_s)?;
    let mut helper = helix::Helper::new(q_t)?;
    let mut buffer = vec![0; database.shape().chunk_len()];
    while let Some(chunk) = receiver.next_pads(rng, &mut buffer)? {
        sender.encrypt(chunk)?;
        helper.absorb(chunk)?;
        on_chunk(chunk.len());
    }
    let mut reply = helper.finish()?;
    receiver.retrieve(&mut reply)?;
    Ok(reply)
}

/// Returns the picked messages, back to back.
pub fn priority(
    database: Database,
    picks: Picks,
    rng: &mut impl TryCryptoRng,
    mut on_chunk: impl FnMut(usize),
) -> Result<Vec<u8>, Error> {
    let (mut receiver, q_s, q_t) = priority::Receiver::new(picks, rng)?;
    let mut sender = priority::Sender::new(database, q_s)?;
    let mut helper = priority::Helper::new(q_t)?;
    let mut buffer = vec![0; database.shape().chunk_len()];
    while let Some(chunk) = receiver.next_pads(rng, &mut buffer)? {
        sender.encrypt(chunk)?;
        helper.absorb(chunk)?;
        on_chunk(chunk.len());
    }
    let mut reply = helper.finish()?;
    receiver.finish()?.retrieve(&mut reply)?;
    Ok(reply)
}

/// As [`helix`], with pads that the sender expands from a seed.
pub fn helix_seeded(
    database: Database,
    pick: Pick,
    rng: &mut impl TryCryptoRng,
    mut on_chunk: impl FnMut(usize),
) -> Result<Vec<u8>, Error> {
    let (receiver, seed, q_s, q_t) = seeded::HelixReceiver::new(pick, rng)?;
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
    Ok(reply)
}

/// As [`priority`], with pads and a permutation that the sender expands from a seed.
pub fn priority_seeded(
    database: Database,
    picks: Picks,
    rng: &mut impl TryCryptoRng,
    mut on_chunk: impl FnMut(usize),
) -> Result<Vec<u8>, Error> {
    let (mut receiver, seed, q_t) = seeded::PriorityReceiver::new(picks, rng)?;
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
    Ok(reply)
}
