//! Helix and TBCS.
//!
//! A request has its pads in message order. The library takes them in the order of the sender's
//! output, and shares as numbers.

use ot_spec::common::bits::leaves;
use ot_spec::common::message::valid_pad;
use ot_spec::three_party::helix as spec;
use ot_spec::three_party::tbcs::{self, valid_tbcs};
use verified_ot::helix::{Helper, HelperQuery, Receiver, Sender, SenderQuery};
use verified_ot::{DefaultRng, Pick, Shape};

use crate::fields::{Bits, Message, Messages, Pads};
use crate::flat::Flat;
use crate::model::Model::{self, Spec};
use crate::refusal::{ONE_LENGTH, Result, limit_reply, require};
use crate::tape::{Tape, random_tape};

pub const TREE: &str = "2^e byte strings in each list, all of one non-zero length, and e bits";
pub const POWER_OF_TWO: &str = "an n that is a power of two, at most 2^28";

pub fn tbcs(model: Model, bits: &Bits, messages: &Messages) -> Result<Messages> {
    if let Spec(_) = model {
        require(valid_tbcs(bits, messages), TREE)?;
        return Ok(tbcs::tbcs(bits, messages));
    }
    // Under pads of zeros, the sender's output is TBCS itself.
    let messages = Flat::new(messages)?;
    encrypt(&messages, Flat::zeros(messages.shape), share(messages.shape, bits)?)
}

pub fn gen_query(model: Model, &n: &usize, &index: &usize, coins: &Bits) -> Result<(Bits, Bits)> {
    if let Spec(_) = model {
        // The spec takes any n, but the protocol keeps to the paper's.
        require(leaves(n) == n, POWER_OF_TWO)?;
        require(spec::valid_gen_query(n, index, coins), "an index below n, and log2(n) coins")?;
        return Ok(spec::gen_query(n, index, coins));
    }
    let shape = Shape::new(n, 1)?;
    let tape = tape(shape, coins)?;
    let (_, q_s, q_t) = Receiver::new(Pick::new(shape, index)?, &mut Tape { unread: &tape })?;
    Ok((bits(shape, q_s.share())?, bits(shape, q_t.share())?))
}

pub fn gen_res(model: Model, messages: &Messages, pads: &Pads, q_s: &Bits) -> Result<Messages> {
    if let Spec(_) = model {
        require(spec::valid_gen_res(messages, pads, q_s), TREE)?;
        return Ok(spec::gen_res(messages, pads, q_s));
    }
    let messages = Flat::new(messages)?;
    let share = share(messages.shape, q_s)?;
    encrypt(&messages, other_order(&Flat::pads(pads, messages.shape)?, share), share)
}

pub fn obl_filter(model: Model, res_t: &Messages, q_t: &Bits) -> Result<Message> {
    if let Spec(_) = model {
        require(valid_tbcs(q_t, res_t), TREE)?;
        return Ok(spec::obl_filter(res_t, q_t));
    }
    let Flat { shape, bytes } = Flat::new(res_t)?;
    let mut helper = Helper::new(HelperQuery::new(shape, share(shape, q_t)?)?)?;
    helper.absorb(&bytes)?;
    Ok(helper.finish()?)
}

pub fn retrieve(model: Model, res_r: &[u8], pad: &[u8]) -> Result<Message> {
    if let Spec(_) = model {
        require(valid_pad(res_r, pad), ONE_LENGTH)?;
        return Ok(spec::retrieve(res_r, pad));
    }
    // A receiver of one message out of one draws `pad`, and keeps it.
    let mut tape = Tape { unread: pad };
    let (mut receiver, ..) = Receiver::new(Pick::new(Shape::new(1, pad.len())?, 0)?, &mut tape)?;
    receiver.next_pads(&mut tape, &mut vec![0; pad.len()])?;
    let mut message = res_r.to_vec();
    receiver.retrieve(&mut message)?;
    Ok(message)
}

pub fn sample(
    model: Model,
    &n: &usize,
    &size: &usize,
    index: &usize,
) -> Result<(Pads, Bits, Bits)> {
    limit_reply(n, size)?;
    if let Spec(_) = model {
        let coins = spec::coins_from_tape(&random_tape(n, size, spec::valid_tape)?, n, size);
        let (q_s, q_t) = gen_query(model, &n, index, &coins.bits)?;
        return Ok((coins.pads, q_s, q_t));
    }
    let shape = Shape::new(n, size)?;
    let mut rng = DefaultRng::new()?;
    let (mut receiver, q_s, q_t) = Receiver::new(Pick::new(shape, *index)?, &mut rng)?;
    let mut pads = Flat::zeros(shape);
    receiver.next_pads(&mut rng, &mut pads.bytes)?;
    // This refuses an n that is no power of two, whose pads cannot be reordered.
    let shares = (bits(shape, q_s.share())?, bits(shape, q_t.share())?);
    Ok((other_order(&pads, q_s.share()).list(), shares.0, shares.1))
}

/// The sender's output, for pads in that order.
pub fn encrypt(messages: &Flat, mut pads: Flat, share: u32) -> Result<Vec<Vec<u8>>> {
    let query = SenderQuery::new(messages.shape, share)?;
    Sender::new(messages.database()?, query)?.encrypt(&mut pads.bytes)?;
    Ok(pads.list())
}

/// Takes pads from message order to the order of the sender's output, or back.
pub fn other_order(pads: &Flat, share: u32) -> Flat {
    pads.reordered(|position| position ^ share as usize)
}

/// The tape on which a receiver draws `coins`.
pub fn tape(shape: Shape, coins: &[bool]) -> Result<Vec<u8>> {
    require(coins.len() == height(shape)?, "log2(n) bits")?;
    Ok(coins.iter().map(|&coin| coin.into()).collect())
}

/// The number that `bits` spell.
pub fn share(shape: Shape, bits: &[bool]) -> Result<u32> {
    Ok(tape(shape, bits)?.into_iter().fold(0, |share, bit| share << 1 | u32::from(bit)))
}

/// The bits that spell `share`.
pub fn bits(shape: Shape, share: u32) -> Result<Vec<bool>> {
    Ok((0..height(shape)?).rev().map(|level| share >> level & 1 == 1).collect())
}

fn height(shape: Shape) -> Result<usize> {
    // The library takes any n, but the protocol keeps to the paper's.
    require(shape.count().is_power_of_two(), "an n that is a power of two")?;
    Ok(shape.count().ilog2() as usize)
}
