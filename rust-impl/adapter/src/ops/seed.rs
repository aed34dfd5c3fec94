//! Seed mode. Its pads are in the order of the sender's output.

use ot_spec::common::bits::{compose, height, leaves};
use ot_spec::common::message::valid_messages;
use ot_spec::common::seed::{self as spec, valid_expansion, valid_seed};
use ot_spec::common::shuffle::shuffle;
use ot_spec::three_party::permutation::valid_indices;
use ot_spec::three_party::{helix, helix_seeded, priority, priority_seeded};
use verified_ot::priority::{HelperQuery, Sender};
use verified_ot::seeded::{HelixReceiver, Pads, PriorityReceiver, Seed};
use verified_ot::{MAX_TOTAL_BYTES, Pick, Picks, Shape};

use super::helix::{POWER_OF_TWO, TREE, encrypt, share, tape};
use super::priority::{PRIORITIES, narrow, widen};
use crate::cipher::aes256;
use crate::fields::{Bits, Message, Messages, Numbers};
use crate::flat::Flat;
use crate::limits::MAX_FOLLOWED_SWAPS;
use crate::model::Model::{self, Spec};
use crate::refusal::{ONE_LENGTH, Refusal, Result, SIZES, at_most, limit_reply, require};
use crate::tape::Tape;

const SEED: &str = "a seed of 32 bytes";
const SHUFFLE: &str = "an n of at least 1, and a seed of 32 bytes that does not abort";

pub fn pads(model: Model, seed: &[u8], &n: &usize, &size: &usize) -> Result<Messages> {
    limit_reply(n, size)?;
    if let Spec(_) = model {
        require(valid_seed(seed), SEED)?;
        require(valid_expansion(seed, n, size), SIZES)?;
        return Ok(spec::pads(aes256, seed, n, size));
    }
    let shape = Shape::new(n, size)?;
    Ok(expand(Pads::helix(shape, parse(seed)?), shape)?.list())
}

pub fn permutation(model: Model, seed: &[u8], &n: &usize) -> Result<Numbers> {
    limit_reply(n, 1)?;
    if let Spec(_) = model {
        require(valid_expansion(seed, n, 1) && !priority_seeded::aborts(aes256, seed, n), SHUFFLE)?;
        return Ok(shuffle(&spec::draws(aes256, seed, n)));
    }
    let (_, q_s) = Pads::priority(Shape::new(n, 1)?, parse(seed)?)?;
    Ok(widen(q_s.map()))
}

pub fn helix_gen_res(
    model: Model,
    seed: &[u8],
    messages: &Messages,
    q_s: &Bits,
) -> Result<Messages> {
    if let Spec(_) = model {
        require(valid_seed(seed), SEED)?;
        require(helix_seeded::valid_gen_res(messages, seed, q_s), TREE)?;
        return Ok(helix_seeded::gen_res(aes256, messages, seed, q_s));
    }
    let messages = Flat::new(messages)?;
    let (shape, share) = (messages.shape, share(messages.shape, q_s)?);
    encrypt(&messages, expand(Pads::helix(shape, parse(seed)?), shape)?, share)
}

pub fn helix_retrieve(
    model: Model,
    seed: &[u8],
    &n: &usize,
    q_t: &Bits,
    res_r: &[u8],
) -> Result<Message> {
    limit_database(n, res_r.len())?;
    if let Spec(_) = model {
        require(valid_seed(seed), SEED)?;
        require(leaves(n) == n, POWER_OF_TWO)?;
        let valid = valid_expansion(seed, n, res_r.len()) && q_t.len() == height(n);
        require(valid, "a ciphertext that is not empty, and log2(n) bits")?;
        return Ok(helix::retrieve(res_r, &spec::pad_at(aes256, seed, compose(q_t), res_r.len())));
    }
    // A receiver that picks message 0 has two equal shares, so it draws `q_t` and then `seed`.
    let shape = Shape::new(n, res_r.len())?;
    let mut tape = Tape { unread: &[&tape(shape, q_t)?[..], parse(seed)?.bytes()].concat() };
    let (receiver, ..) = HelixReceiver::new(Pick::new(shape, 0)?, &mut tape)?;
    let mut message = res_r.to_vec();
    receiver.retrieve(&mut message)?;
    Ok(message)
}

pub fn priority_gen_query(
    model: Model,
    seed: &[u8],
    &n: &usize,
    picks: &[usize],
) -> Result<Numbers> {
    at_most(n.saturating_mul(picks.len()), MAX_FOLLOWED_SWAPS, Refusal::TooManySwaps)?;
    limit_reply(n, 1)?;
    if let Spec(_) = model {
        require(valid_indices(picks, n), PRIORITIES)?;
        require(priority_seeded::valid_gen_query(aes256, seed, n, picks), SHUFFLE)?;
        return Ok(priority_seeded::gen_query(aes256, seed, n, picks));
    }
    let (_, q_t) = priority_receiver(seed, Shape::new(n, 1)?, picks)?;
    Ok(widen(q_t.positions()))
}

pub fn priority_gen_res(model: Model, seed: &[u8], messages: &Messages) -> Result<Messages> {
    if let Spec(_) = model {
        require(valid_messages(messages), ONE_LENGTH)?;
        require(priority_seeded::valid_gen_res(aes256, messages, seed), SHUFFLE)?;
        return Ok(priority_seeded::gen_res(aes256, messages, seed));
    }
    let messages = Flat::new(messages)?;
    let (pads, q_s) = Pads::priority(messages.shape, parse(seed)?)?;
    let mut chunk = expand(pads, messages.shape)?;
    Sender::new(messages.database()?, q_s)?.encrypt(&mut chunk.bytes)?;
    Ok(chunk.list())
}

pub fn priority_retrieve(
    model: Model,
    seed: &[u8],
    &n: &usize,
    q_t: &[usize],
    res_r: &Messages,
) -> Result<Messages> {
    let length = res_r.first().map_or(0, Vec::len);
    limit_database(n, length)?;
    limit_reply(n, 1)?;
    if let Spec(_) = model {
        let valid = valid_indices(q_t, n) && valid_messages(res_r) && res_r.len() == q_t.len();
        require(valid, "t ciphertexts of one non-zero length, and t distinct positions below n")?;
        require(priority_seeded::valid_setup(seed, q_t, length), SEED)?;
        return Ok(priority::retrieve(res_r, &priority_seeded::setup(aes256, seed, q_t, length)));
    }
    // The receiver picks the messages that the seed's permutation puts at `q_t`.
    let mut reply = Flat::new(res_r)?;
    require(res_r.len() == q_t.len(), "a ciphertext for each position")?;
    let shape = Shape::new(n, length)?;
    let q_t = HelperQuery::new(shape, narrow(q_t)?)?;
    let (_, q_s) = Pads::priority(shape, parse(seed)?)?;
    let picks = Vec::from_iter(q_t.positions().iter().map(|&at| q_s.map()[at as usize] as usize));
    priority_receiver(seed, shape, &picks)?.0.retrieve(&mut reply.bytes)?;
    Ok(reply.list())
}

fn limit_database(n: usize, length: usize) -> Result<()> {
    let is_past = n as u128 * length as u128 > MAX_TOTAL_BYTES as u128;
    if is_past { Err(Refusal::DatabaseTooLarge) } else { Ok(()) }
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
    seed.try_into().map(Seed::new).or(Err(Refusal::Expected(SEED)))
}
