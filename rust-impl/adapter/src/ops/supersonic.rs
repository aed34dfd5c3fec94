//! Supersonic. The library runs it as a batch of one.

use ot_spec::common::message::valid_pad;
use ot_spec::three_party::supersonic::{self as spec, Pair};
use verified_ot::Shape;
use verified_ot::batch::{Helper, HelperQuery, Plan, Receiver, Sender, SenderQuery};

use super::helix::{bits, other_order, share, tape};
use crate::fields::{Bits, Message, Messages, Pads};
use crate::flat::Flat;
use crate::model::Model::{self, Spec};
use crate::refusal::{ONE_LENGTH, Refusal, Result, require};
use crate::tape::Tape;

pub fn gen_query(model: Model, &index: &usize, coins: &Bits) -> Result<(Bits, Bits)> {
    if let Spec(_) = model {
        require(index < 2, "an index of 0 or 1")?;
        let (q_1, q_2) = spec::gen_query(index == 1, bit(coins)?);
        return Ok((vec![q_1], vec![q_2]));
    }
    let shape = Shape::new(2, 1)?;
    let mut tape = Tape { unread: &tape(shape, coins)? };
    let (_, q_s, q_t) = Receiver::new(plan(shape)?, &[index], &mut tape)?;
    Ok((bits(shape, q_s.entries()[0])?, bits(shape, q_t.entries()[0])?))
}

pub fn gen_res(model: Model, messages: &Messages, pads: &Pads, q_s: &Bits) -> Result<Messages> {
    if let Spec(_) = model {
        let (messages, keys) = (pair(messages)?, pair(pads)?);
        require(spec::valid_gen_res(&messages, &keys), ONE_LENGTH)?;
        let (first, second) = spec::gen_res(&messages, &keys, bit(q_s)?);
        return Ok(vec![first, second]);
    }
    let messages = Flat::new(messages)?;
    let (plan, share) = (plan(messages.shape)?, share(messages.shape, q_s)?);
    let mut chunk = other_order(&Flat::pads(pads, messages.shape)?, share);
    let query = SenderQuery::new(plan, vec![share])?;
    Sender::new(messages.database()?, query)?.encrypt(&mut chunk.bytes)?;
    Ok(chunk.list())
}

pub fn obl_filter(model: Model, res_t: &Messages, q_t: &Bits) -> Result<Message> {
    if let Spec(_) = model {
        let res = pair(res_t)?;
        require(spec::valid_pair(&res), ONE_LENGTH)?;
        return Ok(spec::obl_filter(&res, bit(q_t)?));
    }
    let Flat { shape, bytes } = Flat::new(res_t)?;
    let mut helper = Helper::new(HelperQuery::new(plan(shape)?, vec![share(shape, q_t)?])?)?;
    helper.absorb(&bytes)?;
    Ok(helper.finish()?)
}

pub fn retrieve(model: Model, res_r: &[u8], pad: &[u8]) -> Result<Message> {
    if let Spec(_) = model {
        require(valid_pad(res_r, pad), ONE_LENGTH)?;
        return Ok(spec::retrieve(res_r, pad));
    }
    // A receiver whose pick and coin are 0 keeps its first key, which is `pad`.
    let plan = Plan::supersonic(pad.len(), 1)?;
    let mut tape = Tape { unread: &[&[0], pad, &vec![0; pad.len()]].concat() };
    let (mut receiver, ..) = Receiver::new(plan, &[0], &mut tape)?;
    receiver.next_pads(&mut tape, &mut vec![0; plan.chunk_len()])?;
    let mut message = res_r.to_vec();
    receiver.retrieve(&mut message)?;
    Ok(message)
}

fn plan(shape: Shape) -> Result<Plan> {
    require(shape.count() == 2, "two byte strings")?;
    Ok(Plan::supersonic(shape.length(), 1)?)
}

fn pair(list: &[Message]) -> Result<Pair> {
    let [first, second] = list else { return Err(Refusal::Expected("two byte strings")) };
    Ok((first.clone(), second.clone()))
}

fn bit(bits: &[bool]) -> Result<bool> {
    require(bits.len() == 1, "one bit").map(|()| bits[0])
}
