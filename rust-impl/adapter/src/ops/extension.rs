//! The IKNP extension, and the two-round extension that builds on it.

use ot_spec::common::seed::{BLOCK_BYTES, SEED_BYTES};
use ot_spec::extension::extension::{self, Plan, segment, segments, valid_plan};
use ot_spec::extension::iknp::{column_bytes, valid_kappa};
use ot_spec::extension::two_round::{self, KAPPA, Proof};
use verified_ot_two_party::Session;
use verified_ot_two_party::iknp::{self, Delta, Segment};

use super::endemic::Batch;
use crate::fields::*;
use crate::flat::list;
use crate::limits::MAX_EXTENDED_OTS;
use crate::model::Model::{self, Spec};
use crate::reader::{lists, read, strings, unpaired};
use crate::refusal::{OTS, POINTS, Refusal, Result, at_most, limit_reply, require};
use crate::tape::on_tape;

structs! {
    /// The receiver of IKNP, after the base OTs.
    Receive { session: SessionId, choices: Bits, size: Size, seeds: Bytes }
    /// Its sender, after the base OTs and the corrections.
    Send { session: SessionId, count: Count, size: Size, s: Bits, seeds: Bytes, u: Sent }
    /// The receiver of the two-round extension, after the first round.
    Reply { batch: ..Batch, choices: Bits, size: Size, a: Scalar, blinds: Bytes, phis: Sent }
    /// Its sender, after the second round.
    Finish { batch: ..Batch, count: Count, size: Size, s: Bits, coins: Bytes, reply: Sent }
}

const BASE_OTS: &str = "128 or 256 base OTs, with seeds of 32 bytes";
const BITS_OF_S: &str = "an s of 128 bits";

pub fn receive(model: Model, it: &Receive) -> Result<(Sent, Keys)> {
    limit(it.choices.len(), it.size)?;
    if let Spec(p) = model {
        let plan = plan(&it.session, it.choices.len(), it.size)?;
        let kappa = it.seeds.len() / (2 * SEED_BYTES);
        require(valid_kappa(kappa), BASE_OTS)?;
        let seeds = lists(&it.seeds, kappa, 2, SEED_BYTES)?;
        let seeds = Vec::from_iter(seeds.iter().map(|pair| (pair[0].clone(), pair[1].clone())));
        let (u, keys) = extension::receive(p, &plan, &seeds, &it.choices);
        return Ok((u.concat().concat(), keys));
    }
    let plan = iknp::Plan::new(Session::new(it.session), it.choices.len(), it.size)?;
    require(it.seeds.len().is_multiple_of(64), "whole pairs of seeds")?;
    let kappa = it.seeds.len() / 64;
    let (mut receiver, _) =
        on_tape(&it.seeds, |tape| iknp::Receiver::with_fresh_seeds(plan, kappa, tape))?;
    let (mut sent, mut keys) = (Vec::new(), vec![0; it.choices.len() * it.size]);
    while let Some(segment) = receiver.next_segment() {
        let keys = keys_of(&segment, &mut keys, it.size);
        sent.extend(receiver.choose(&it.choices[segment.ots()], keys)?);
    }
    Ok((sent, list(&keys, it.size)))
}

pub fn send(model: Model, it: &Send) -> Result<Keys> {
    limit(it.count, it.size)?;
    if let Spec(p) = model {
        let (plan, kappa) = (plan(&it.session, it.count, it.size)?, it.s.len());
        require(valid_kappa(kappa), BASE_OTS)?;
        let seeds = strings(&it.seeds, kappa, SEED_BYTES)?;
        let u: Vec<_> = read(&it.u, |reader| {
            column_lengths(&plan).map(|length| reader.strings(kappa, length)).collect()
        })?;
        return Ok(unpaired(extension::send(p, &plan, &it.s, &seeds, &u)));
    }
    let plan = iknp::Plan::new(Session::new(it.session), it.count, it.size)?;
    let delta = on_tape(&packed(&it.s), |tape| Delta::random(it.s.len(), tape))?;
    let mut sender = iknp::Sender::new(plan, delta, &it.seeds)?;
    let (mut unread, mut keys) = (&it.u[..], vec![0; 2 * it.count * it.size]);
    while let Some(segment) = sender.next_segment() {
        let request = take(&mut unread, segment.request_len());
        sender.encrypt(request, keys_of(&segment, &mut keys, 2 * it.size))?;
    }
    require(unread.is_empty(), "nothing after the last segment")?;
    Ok(list(&keys, it.size))
}

pub fn reply(model: Model, it: &Reply) -> Result<(Sent, Keys)> {
    limit(it.choices.len(), it.size)?;
    if let Spec(p) = model {
        let plan = plan(&it.batch.session, it.choices.len(), it.size)?;
        let blinds = strings(&it.blinds, segments(&plan), BLOCK_BYTES)?;
        let coins = two_round::ReceiverCoins { a: it.a.to_vec(), blinds };
        let (batch, phis) = it.batch.with_phis(p, &it.phis, KAPPA)?;
        let (reply, keys) = two_round::reply(p, &batch, &plan, &phis, &it.choices, &coins);
        let proofs =
            reply.proofs.into_iter().flat_map(|Proof { u, x, t }| [u, vec![x], t]).flatten();
        return Ok(([reply.m_1].into_iter().chain(proofs).flatten().collect(), keys));
    }
    let (suite, session) = it.batch.for_library()?;
    let plan = iknp::Plan::new(session, it.choices.len(), it.size)?;
    on_tape(&[&it.a[..], &it.blinds].concat(), |tape| -> Result<_> {
        let (mut receiver, mut sent) = iknp::two_round::Receiver::new(suite, plan, &it.phis, tape)?;
        let mut keys = vec![0; it.choices.len() * it.size];
        while let Some(segment) = receiver.next_segment() {
            let keys = keys_of(&segment, &mut keys, it.size);
            sent.extend(receiver.choose(&it.choices[segment.ots()], keys, tape)?);
        }
        Ok((sent, list(&keys, it.size)))
    })
}

pub fn finish(model: Model, it: &Finish) -> Result<Keys> {
    limit(it.count, it.size)?;
    if let Spec(p) = model {
        let plan = plan(&it.batch.session, it.count, it.size)?;
        require(it.s.len() == KAPPA, BITS_OF_S)?;
        let reply = read(&it.reply, |reader| {
            let m_1 = reader.string(it.batch.agreement.message_1_bytes())?;
            let proofs = column_lengths(&plan).map(|length| {
                let u = reader.strings(KAPPA, length + BLOCK_BYTES)?;
                Ok(Proof {
                    u,
                    x: reader.string(BLOCK_BYTES)?,
                    t: reader.strings(KAPPA, BLOCK_BYTES)?,
                })
            });
            Ok(two_round::Reply { m_1, proofs: proofs.collect::<Result<_>>()? })
        })?;
        let (batch, coins) = it.batch.with_coins(p, &it.s, &it.coins)?;
        require(two_round::accepts_reply(p, &batch, &plan, &reply), POINTS)?;
        let (consistent, pairs) = two_round::finish(p, &batch, &plan, &it.s, &coins, &reply);
        require(consistent, "a reply that passes the consistency check")?;
        return Ok(unpaired(pairs));
    }
    let (suite, session) = it.batch.for_library()?;
    require(it.s.len() == 128, BITS_OF_S)?;
    let coins = [packed(&it.s), it.batch.tape(&it.coins, it.s.len())?].concat();
    let (setup, _) = on_tape(&coins, |tape| iknp::two_round::Setup::new(suite, session, tape))?;
    let mut unread = &it.reply[..];
    let mut sender = setup.finish(take(&mut unread, suite.sender_len()), it.count, it.size)?;
    let mut keys = vec![0; 2 * it.count * it.size];
    while let Some(segment) = sender.next_segment() {
        let request = take(&mut unread, segment.request_len());
        sender.encrypt(request, keys_of(&segment, &mut keys, 2 * it.size))?;
    }
    require(unread.is_empty(), "nothing after the last segment")?;
    Ok(list(&keys, it.size))
}

/// A few bytes of request can stand for a row of a matrix, so those are counted.
fn limit(count: usize, size: usize) -> Result<()> {
    at_most(count, MAX_EXTENDED_OTS, Refusal::TooManyExtendedOts)?;
    limit_reply(2 * count, size)
}

fn plan(session: &[u8], count: usize, length: usize) -> Result<Plan> {
    let plan = Plan { session: session.to_vec(), count, length };
    require(valid_plan(&plan), OTS)?;
    Ok(plan)
}

/// The length of a column in each segment.
fn column_lengths(plan: &Plan) -> impl Iterator<Item = usize> {
    (0..segments(plan)).map(|k| column_bytes(segment(plan, k).count))
}

/// The coins from which the library draws these bits.
fn packed(bits: &[bool]) -> Vec<u8> {
    let byte = |eight: &[bool]| eight.iter().rfold(0, |byte, &bit| 2 * byte + u8::from(bit));
    bits.chunks(8).map(byte).collect()
}

/// The part of `keys` that belongs to a segment, if each OT has `bytes` of them.
fn keys_of<'a>(segment: &Segment, keys: &'a mut [u8], bytes: usize) -> &'a mut [u8] {
    &mut keys[segment.ots().start * bytes..segment.ots().end * bytes]
}

/// Takes the next `bytes` of a message, or what is left. The library refuses too few.
fn take<'a>(unread: &mut &'a [u8], bytes: usize) -> &'a [u8] {
    unread.split_off(..bytes.min(unread.len())).unwrap_or_default()
}
