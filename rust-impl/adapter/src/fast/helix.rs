//! Helix and TBCS, through `verified_ot::helix`.

use verified_ot::helix::{Helper, HelperQuery, Receiver, Sender, SenderQuery};
use verified_ot::{DefaultRng, Pick, Shape};

use super::flat::Flat;
use crate::refusal::{Result, require};
use crate::{Reply, Tape};

/// Under pads of zeros, the sender's output is TBCS itself.
pub fn tbcs(bits: &[bool], messages: &[Vec<u8>]) -> Result<Reply> {
    let messages = Flat::new(messages)?;
    let (share, pads) = (share(messages.shape, bits)?, Flat::zeros(messages.shape));
    Ok(Reply::Messages { messages: encrypt(&messages, pads, share)? })
}

pub fn gen_query(n: usize, index: usize, coins: &[bool]) -> Result<Reply> {
    let shape = Shape::new(n, 1)?;
    let tape = tape(shape, coins)?;
    let (_, q_s, q_t) = Receiver::new(Pick::new(shape, index)?, &mut Tape { unread: &tape })?;
    Ok(Reply::Shares { q_s: bits(shape, q_s.share())?, q_t: bits(shape, q_t.share())? })
}

pub fn gen_res(messages: &[Vec<u8>], pads: &[Vec<u8>], q_s: &[bool]) -> Result<Reply> {
    let messages = Flat::new(messages)?;
    let share = share(messages.shape, q_s)?;
    let pads = other_order(&Flat::pads(pads, messages.shape)?, share);
    Ok(Reply::Response { res_t: encrypt(&messages, pads, share)? })
}

pub fn obl_filter(res_t: &[Vec<u8>], q_t: &[bool]) -> Result<Reply> {
    let Flat { shape, bytes } = Flat::new(res_t)?;
    let mut helper = Helper::new(HelperQuery::new(shape, share(shape, q_t)?)?)?;
    helper.absorb(&bytes)?;
    Ok(Reply::Ciphertext { res_r: helper.finish()? })
}

/// A receiver of one message out of one draws `pad`, and keeps it.
pub fn retrieve(res_r: &[u8], pad: &[u8]) -> Result<Reply> {
    let mut tape = Tape { unread: pad };
    let (mut receiver, ..) = Receiver::new(Pick::new(Shape::new(1, pad.len())?, 0)?, &mut tape)?;
    receiver.next_pads(&mut tape, &mut vec![0; pad.len()])?;
    let mut message = res_r.to_vec();
    receiver.retrieve(&mut message)?;
    Ok(Reply::Message { message })
}

pub fn sample(n: usize, size: usize, index: usize) -> Result<Reply> {
    let shape = Shape::new(n, size)?;
    let mut rng = DefaultRng::new()?;
    let (mut receiver, q_s, q_t) = Receiver::new(Pick::new(shape, index)?, &mut rng)?;
    let mut pads = Flat::zeros(shape);
    receiver.next_pads(&mut rng, &mut pads.bytes)?;
    Ok(Reply::HelixSample {
        q_s: bits(shape, q_s.share())?,
        q_t: bits(shape, q_t.share())?,
        pads: other_order(&pads, q_s.share()).list(),
    })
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
