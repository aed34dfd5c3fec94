//! Seed mode, through `verified_ot::seeded`.

use verified_ot::priority::{HelperQuery, Sender};
use verified_ot::seeded::{HelixReceiver, Pads, PriorityReceiver, Seed};
use verified_ot::{Pick, Picks, Shape};

use super::flat::Flat;
use super::helix::{encrypt, share, tape};
use super::priority::{narrow, widen};
use crate::refusal::{Refusal, Result, require};
use crate::{Reply, Tape};

pub fn pads(seed: &[u8], n: usize, size: usize) -> Result<Reply> {
    let shape = Shape::new(n, size)?;
    Ok(Reply::Pads { pads: expand(Pads::helix(shape, parse(seed)?), shape)?.list() })
}

pub fn permutation(seed: &[u8], n: usize) -> Result<Reply> {
    let (_, q_s) = Pads::priority(Shape::new(n, 1)?, parse(seed)?)?;
    Ok(Reply::SenderQuery { q_s: widen(q_s.map()) })
}

pub fn helix_gen_res(seed: &[u8], messages: &[Vec<u8>], q_s: &[bool]) -> Result<Reply> {
    let messages = Flat::new(messages)?;
    let (shape, share) = (messages.shape, share(messages.shape, q_s)?);
    let pads = expand(Pads::helix(shape, parse(seed)?), shape)?;
    Ok(Reply::Response { res_t: encrypt(&messages, pads, share)? })
}

/// A receiver that picks message 0 has two equal shares, so it draws `q_t` and then `seed`.
pub fn helix_retrieve(seed: &[u8], n: usize, q_t: &[bool], res_r: &[u8]) -> Result<Reply> {
    let shape = Shape::new(n, res_r.len())?;
    let mut tape = Tape { unread: &[&tape(shape, q_t)?[..], parse(seed)?.bytes()].concat() };
    let (receiver, ..) = HelixReceiver::new(Pick::new(shape, 0)?, &mut tape)?;
    let mut message = res_r.to_vec();
    receiver.retrieve(&mut message)?;
    Ok(Reply::Message { message })
}

pub fn priority_gen_query(seed: &[u8], n: usize, priorities: &[usize]) -> Result<Reply> {
    let (_, q_t) = priority_receiver(seed, Shape::new(n, 1)?, priorities)?;
    Ok(Reply::HelperQuery { q_t: widen(q_t.positions()) })
}

pub fn priority_gen_res(seed: &[u8], messages: &[Vec<u8>]) -> Result<Reply> {
    let messages = Flat::new(messages)?;
    let (pads, q_s) = Pads::priority(messages.shape, parse(seed)?)?;
    let mut chunk = expand(pads, messages.shape)?;
    Sender::new(messages.database()?, q_s)?.encrypt(&mut chunk.bytes)?;
    Ok(Reply::Response { res_t: chunk.list() })
}

/// The receiver picks the messages that the seed's permutation puts at `q_t`.
pub fn priority_retrieve(seed: &[u8], n: usize, q_t: &[usize], res_r: &[Vec<u8>]) -> Result<Reply> {
    let mut reply = Flat::new(res_r)?;
    require(res_r.len() == q_t.len(), "a ciphertext for each position")?;
    let shape = Shape::new(n, reply.shape.length())?;
    let q_t = HelperQuery::new(shape, narrow(q_t)?)?;
    let (_, q_s) = Pads::priority(shape, parse(seed)?)?;
    let picks = Vec::from_iter(q_t.positions().iter().map(|&at| q_s.map()[at as usize] as usize));
    priority_receiver(seed, shape, &picks)?.0.retrieve(&mut reply.bytes)?;
    Ok(Reply::Messages { messages: reply.list() })
}

fn priority_receiver(
    seed: &[u8],
    shape: Shape,
    picks: &[usize],
) -> Result<(PriorityReceiver, HelperQuery)> {
    let (picks, seed) = (Picks::new(shape, picks)?, parse(seed)?);
    let (receiver, _, q_t) = PriorityReceiver::new(picks, &mut Tape { unread: seed.bytes() })?;
    Ok((receiver, q_t))
}

/// The first pads, one for each message of `shape`.
fn expand(mut source: Pads, shape: Shape) -> Result<Flat> {
    let mut pads = Flat::zeros(shape);
    source.next_pads(&mut pads.bytes)?;
    Ok(pads)
}

fn parse(seed: &[u8]) -> Result<Seed> {
    seed.try_into().map(Seed::new).or(Err(Refusal::Expected("a seed of 32 bytes")))
}
