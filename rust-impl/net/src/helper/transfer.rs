//! The helper's side of one transfer. The order of its steps is what keeps the picks private.

use super::filter::{Filter, Room};
use crate::Fault;
use crate::budget::Budget;
use crate::frame::Frame;
use crate::link::{Link, group_len};
use crate::terms::{Batch, Terms};

/// What the sender has opened.
#[derive(Clone, Copy)]
pub enum Job {
    Single(Terms),
    Batch(Batch),
}

impl Job {
    /// How many items the sender's list has, and the length of each.
    pub(super) fn stream(self) -> (usize, usize) {
        match self {
            Self::Single(terms) => (terms.protocol.ciphertexts(terms.shape), terms.shape.length()),
            Self::Batch(batch) => (batch.shape.count(), batch.pair_len()),
        }
    }
}

pub fn run(job: Job, budget: &Budget, mut sender: Link, mut receiver: Link) -> Result<(), Fault> {
    let absorbed = Room::reserve(job, budget).and_then(|mut room| {
        absorb(job, &mut room, &mut sender, &mut receiver).map(|filter| (room, filter))
    });
    match absorbed {
        Ok((_room, filter)) => {
            // From here on anything may depend on the query, so the sender must be gone.
            drop(sender);
            (filter.and_then(|filter| reply(job, filter, &mut receiver)))
                .inspect_err(|fault| Link::report([Some(receiver)], fault))
        }
        Err(fault) => {
            Link::report([Some(receiver), Some(sender)], &fault);
            Err(fault)
        }
    }
}

/// The whole exchange with the sender. The inner fault came with the query or after it, and the
/// sender must not notice it: a refusal would tell it something of t or of the picks.
fn absorb(
    job: Job,
    room: &mut Room,
    sender: &mut Link,
    receiver: &mut Link,
) -> Result<Result<Filter, Fault>, Fault> {
    // In this order, a sender that is told to go on never waits for a receiver that waits for us.
    receiver.send(match job {
        Job::Single(terms) => Frame::Terms(terms),
        Job::Batch(batch) => Frame::Batch(batch),
    })?;
    sender.send(Frame::Ready)?;
    let mut filter = room.receive_query(receiver);
    let (count, length) = job.stream();
    sender.receive_list_in(&mut room.buffer, count, length, |group| {
        filter.as_mut().map_or(Ok(()), |filter| filter.absorb(group))
    })?;
    sender.send(Frame::Done)?;
    Ok(filter)
}

fn reply(job: Job, filter: Filter, receiver: &mut Link) -> Result<(), Fault> {
    let picked = receiver.compute(|| filter.finish())??;
    let (Job::Single(Terms { shape, .. }) | Job::Batch(Batch { shape, .. })) = job;
    picked.chunks(group_len(shape.length())).try_for_each(|group| receiver.send_data(group))
}
