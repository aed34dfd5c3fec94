//! A few bytes of request can stand for a curve operation or a row of a matrix, so both are counted.

use super::{EndemicChoose, EndemicReceiver, SimplestReceiver, SimplestRetrieve, SimplestTransfer};
use crate::refusal::{Refusal, Result};
use crate::{MAX_GENERATED_BYTES, Request};

/// The most keys that the sender may have in a batch of Simplest or endemic OTs: 2¹².
pub const MAX_BASE_KEYS: usize = 1 << 12;

/// The most OTs in an extension: 2¹⁶.
pub const MAX_EXTENDED_OTS: usize = 1 << 16;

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
        _ => Ok(()),
    }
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
