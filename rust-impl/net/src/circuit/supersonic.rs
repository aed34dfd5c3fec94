//! The evaluator's labels, by one batch of Supersonic OTs through the helper.

use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{Database, Shape, batch};
use verified_ot_yao::LABEL_BYTES;
use zeroize::Zeroizing;

use super::Links;
use crate::frame::Frame;
use crate::link::group_buffer;
use crate::terms::Batch;
use crate::{Cause, Endpoint, Error, Identity, Party};

pub fn send(
    links: &mut Links,
    helper: &Endpoint,
    identity: &Identity,
    pairs: &[u8],
) -> Result<(), Error> {
    let count = pairs.len() / (2 * LABEL_BYTES);
    let batch = Batch::new(Shape::new(count, LABEL_BYTES)?)?;
    let ticket = links.peer.receive_ticket()?;
    let [evaluator, helper] = links.with_helper(helper, Some(identity))?;
    helper.send(Frame::OpenBatch(ticket, batch))?;
    helper.expect(Frame::Ready)?;
    evaluator.send(Frame::Ready)?;

    let refusal = |error| Party::Garbler.refusal(error);
    let query = batch::SenderQuery::new(batch.plan, evaluator.receive_numbers(count)?);
    let database = Database::fixed(pairs, LABEL_BYTES)?;
    let mut sender = batch::Sender::new(database, query.map_err(refusal)?)?;
    evaluator.receive_list(count, batch.pair_len(), |group| {
        sender.encrypt(group).map_err(refusal)?;
        helper.send_data(group)
    })?;
    helper.expect(Frame::Done)?;
    Ok(evaluator.send(Frame::Done)?)
}

pub fn receive(
    links: &mut Links,
    helper: &Endpoint,
    choices: &[bool],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<Zeroizing<Vec<u8>>, Error> {
    let batch = Batch::new(Shape::new(choices.len(), LABEL_BYTES)?)?;
    let [garbler, helper] = links.with_helper(helper, None)?;
    garbler.send(Frame::Ticket(helper.receive_ticket()?))?;
    garbler.expect(Frame::Ready)?;
    let announced = |frame| matches!(frame, Frame::Batch(_) | Frame::Terms(_)).then_some(frame);
    if helper.receive(announced)? != Frame::Batch(batch) {
        return Err(Party::Garbler.fault(Cause::Inconsistent).reported_by(Party::Helper).into());
    }

    let picks = Zeroizing::new(Vec::from_iter(choices.iter().map(|&choice| usize::from(choice))));
    let (mut receiver, q_s, q_t) = batch::Receiver::new(batch.plan, &picks, rng)?;
    // The helper reads no ciphertext without its query.
    helper.send_numbers(q_t.entries())?;
    garbler.send_numbers(q_s.entries())?;
    let mut buffer = group_buffer(choices.len(), batch.pair_len())?;
    while let Some(group) = receiver.next_pads(rng, &mut buffer)? {
        garbler.send_data(group)?;
    }
    garbler.expect(Frame::Done)?;

    let mut reply = helper.receive_bytes(choices.len() * LABEL_BYTES)?;
    receiver.retrieve(&mut reply)?;
    Ok(reply)
}
