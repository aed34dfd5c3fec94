//! The helper's side of one transfer. The order of its steps is what keeps the picks private.

use verified_ot::{Error, batch, helix, priority};
use zeroize::Zeroizing;

use crate::budget::Budget;
use crate::frame::Frame;
use crate::link::{Link, group_len};
use crate::terms::{Batch, Terms};
use crate::{Cause, Fault, Party, Protocol};

/// What the sender has opened.
#[derive(Clone, Copy)]
pub enum Job {
    Single(Terms),
    Batch(Batch),
}

enum Filter {
    Helix(helix::Helper),
    Priority(priority::Helper),
    Batch(batch::Helper),
}

pub fn run(job: Job, _budget: &Budget, mut sender: Link, mut receiver: Link) -> Result<(), Fault> {
    match absorb(job, &mut sender, &mut receiver) {
        Ok(filter) => {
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

/// The whole exchange with the sender. The inner fault is the query's, which the sender must not
/// notice: a refusal would tell it something of t or of the picks.
fn absorb(
    job: Job,
    sender: &mut Link,
    receiver: &mut Link,
) -> Result<Result<Filter, Fault>, Fault> {
    let (announcement, count, length) = match job {
        Job::Single(terms) => {
            (Frame::Terms(terms), terms.protocol.ciphertexts(terms.shape), terms.shape.length())
        }
        Job::Batch(batch) => (Frame::Batch(batch), batch.shape.count(), batch.pair_len()),
    };
    // In this order, a sender that is told to go on never waits for a receiver that waits for us.
    receiver.send(announcement)?;
    sender.send(Frame::Ready)?;
    let mut filter = match job {
        Job::Single(terms) => receive_query(terms, receiver),
        Job::Batch(batch) => receive_shares(batch, receiver),
    };
    sender.receive_list(count, length, |group| match &mut filter {
        Ok(Filter::Helix(helper)) => helper.absorb(group).map_err(refusal),
        Ok(Filter::Priority(helper)) => helper.absorb(group).map_err(refusal),
        Ok(Filter::Batch(helper)) => helper.absorb(group).map_err(refusal),
        Err(_) => Ok(()),
    })?;
    sender.send(Frame::Done)?;
    Ok(filter)
}

fn receive_query(terms: Terms, receiver: &mut Link) -> Result<Filter, Fault> {
    match terms.protocol {
        Protocol::Helix => {
            let share = Zeroizing::new(receiver.receive_numbers(1)?);
            let query = helix::HelperQuery::new(terms.shape, share[0]);
            query.and_then(helix::Helper::new).map(Filter::Helix)
        }
        Protocol::Priority => {
            let count = receiver.receive(|frame| match frame {
                Frame::Count(count) if count as usize <= terms.shape.count() => Some(count),
                _ => None,
            })?;
            if count > terms.max_picks {
                // A receiver that could not finish its query would keep the sender waiting.
                receiver.receive_list(count as usize, 4, |_| Ok(()))?;
                return Err(Party::Receiver.fault(Cause::TooManyPicks));
            }
            let positions = receiver.receive_numbers(count as usize)?;
            let query = priority::HelperQuery::new(terms.shape, positions);
            query.and_then(priority::Helper::new).map(Filter::Priority)
        }
    }
    .map_err(refusal)
}

fn receive_shares(batch: Batch, receiver: &mut Link) -> Result<Filter, Fault> {
    let query = batch::HelperQuery::new(batch.plan, receiver.receive_numbers(batch.shape.count())?);
    query.and_then(batch::Helper::new).map(Filter::Batch).map_err(refusal)
}

fn reply(job: Job, filter: Filter, receiver: &mut Link) -> Result<(), Fault> {
    let picked = match filter {
        Filter::Helix(helper) => helper.finish(),
        Filter::Priority(helper) => helper.finish(),
        Filter::Batch(helper) => helper.finish(),
    };
    let (Job::Single(Terms { shape, .. }) | Job::Batch(Batch { shape, .. })) = job;
    let groups = group_len(shape.length());
    picked.map_err(refusal)?.chunks(groups).try_for_each(|group| receiver.send_data(group))
}

fn refusal(error: Error) -> Fault {
    Party::Helper.refusal(error)
}
