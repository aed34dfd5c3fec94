//! Supersonic, through `verified_ot::batch`, as a batch of one.

use verified_ot::Shape;
use verified_ot::batch::{Helper, HelperQuery, Plan, Receiver, Sender, SenderQuery};

use super::flat::Flat;
use super::helix::{bits, other_order, share, tape};
use crate::refusal::{Result, require};
use crate::{Reply, Tape};

pub fn gen_query(index: usize, coins: &[bool]) -> Result<Reply> {
    let shape = Shape::new(2, 1)?;
    let mut tape = Tape { unread: &tape(shape, coins)? };
    let (_, q_s, q_t) = Receiver::new(plan(shape)?, &[index], &mut tape)?;
    Ok(Reply::Shares { q_s: bits(shape, q_s.entries()[0])?, q_t: bits(shape, q_t.entries()[0])? })
}

pub fn gen_res(messages: &[Vec<u8>], pads: &[Vec<u8>], q_s: &[bool]) -> Result<Reply> {
    let messages = Flat::new(messages)?;
    let (plan, share) = (plan(messages.shape)?, share(messages.shape, q_s)?);
    let mut chunk = other_order(&Flat::pads(pads, messages.shape)?, share);
    let query = SenderQuery::new(plan, vec![share])?;
    Sender::new(messages.database()?, query)?.encrypt(&mut chunk.bytes)?;
    Ok(Reply::Response { res_t: chunk.list() })
}

pub fn obl_filter(res_t: &[Vec<u8>], q_t: &[bool]) -> Result<Reply> {
    let Flat { shape, bytes } = Flat::new(res_t)?;
    let mut helper = Helper::new(HelperQuery::new(plan(shape)?, vec![share(shape, q_t)?])?)?;
    helper.absorb(&bytes)?;
    Ok(Reply::Ciphertext { res_r: helper.finish()? })
}

/// A receiver whose pick and coin are 0 keeps its first key, which is `pad`.
pub fn retrieve(res_r: &[u8], pad: &[u8]) -> Result<Reply> {
    let plan = Plan::supersonic(pad.len(), 1)?;
    let mut tape = Tape { unread: &[&[0], pad, &vec![0; pad.len()]].concat() };
    let (mut receiver, ..) = Receiver::new(plan, &[0], &mut tape)?;
    receiver.next_pads(&mut tape, &mut vec![0; plan.chunk_len()])?;
    let mut message = res_r.to_vec();
    receiver.retrieve(&mut message)?;
    Ok(Reply::Message { message })
}

fn plan(shape: Shape) -> Result<Plan> {
    require(shape.count() == 2, "two byte strings")?;
    Ok(Plan::supersonic(shape.length(), 1)?)
}
