//! A few bytes of request can stand for a curve operation, a row of a matrix or many slots, so
//! those are counted.

use super::{
    Circuit, EndemicChoose, EndemicReceiver, Layout, SimplestReceiver, SimplestRetrieve,
    SimplestTransfer,
};
use crate::refusal::{Refusal, Result};
use crate::{MAX_GENERATED_BYTES, Request};

/// The most keys that the sender may have in a batch of Simplest or endemic OTs: 2¹².
pub const MAX_BASE_KEYS: usize = 1 << 12;

/// The most OTs in an extension: 2¹⁶.
pub const MAX_EXTENDED_OTS: usize = 1 << 16;

/// The most wires in a circuit, and the most outputs: 2¹⁶. Its tables then fit in a line.
pub const MAX_WIRES: usize = 1 << 16;

/// The most slots in a plaintext: 2¹⁶.
pub const MAX_SLOTS: usize = 1 << 16;

pub fn check(request: &Request) -> Result<()> {
    match request {
        Request::SimplestChoose(it) => base(it.choices.len(), it.n, 1),
        Request::SimplestSenderKeys(it)
        | Request::SimplestTransfer(SimplestTransfer { sender: it, .. }) => {
            base(it.r.len() / 32, it.n, it.size)
        }
        Request::SimplestReceiverKeys(SimplestReceiver { choose, size, .. })
        | Request::SimplestRetrieve(SimplestRetrieve {
            receiver: SimplestReceiver { choose, size, .. },
            ..
        }) => base(choose.choices.len(), choose.n, *size),
        Request::EndemicChoose(EndemicChoose { choices, .. }) => base(choices.len(), 2, 1),
        Request::EndemicSenderKeys(it) => {
            base(it.phis.len() / it.batch.popf.phi_bytes(), 2, it.size)
        }
        Request::EndemicReceiverKeys(EndemicReceiver { choose, size, .. }) => {
            base(choose.choices.len(), 2, *size)
        }
        Request::IknpReceive(it) => extension(it.choices.len(), it.size),
        Request::IknpSend(it) => extension(it.count, it.size),
        Request::TwoRoundReply(it) => extension(it.choices.len(), it.size),
        Request::TwoRoundFinish(it) => extension(it.count, it.size),
        Request::YaoGarble(it) => circuit(&it.circuit),
        Request::YaoEvaluate(it) => circuit(&it.circuit),
        Request::RlwePackMessages(it) => plaintext(it.layout),
        Request::RlwePackChoices(it) => plaintext(it.layout),
        Request::RlweUnpackMessages(it) => plaintext(it.layout),
        _ => Ok(()),
    }
}

fn circuit(it: &Circuit) -> Result<()> {
    let inputs = it.garbler_inputs.saturating_add(it.evaluator_inputs);
    let wires = inputs.saturating_add(it.gates.len());
    if wires.max(it.outputs.len()) > MAX_WIRES { Err(Refusal::TooManyWires) } else { Ok(()) }
}

fn plaintext(Layout { slots, size }: Layout) -> Result<()> {
    if slots.max(size.div_ceil(2)) > MAX_SLOTS { Err(Refusal::TooManySlots) } else { Ok(()) }
}

fn base(count: usize, n: usize, size: usize) -> Result<()> {
    // With a factor of 0 the request is invalid, but the other one may still be huge.
    let keys = count.max(1).saturating_mul(n.max(1));
    if keys > MAX_BASE_KEYS { Err(Refusal::TooManyBaseKeys) } else { key_bytes(keys, size) }
}

fn extension(count: usize, size: usize) -> Result<()> {
    if count > MAX_EXTENDED_OTS {
        return Err(Refusal::TooManyExtendedOts);
    }
    key_bytes(2 * count, size)
}

fn key_bytes(keys: usize, size: usize) -> Result<()> {
    if keys.saturating_mul(size) > MAX_GENERATED_BYTES {
        Err(Refusal::ReplyTooLarge)
    } else {
        Ok(())
    }
}
