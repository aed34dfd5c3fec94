//! What the helper keeps of a transfer, and the memory for it.

use verified_ot::oblivious::{self, Bound};
use verified_ot::{Error, batch, helix};
use zeroize::Zeroizing;

use super::transfer::Job;
use crate::budget::{Budget, Reservation};
use crate::frame::{DATA_BYTES, Frame};
use crate::link::{Link, group_buffer, group_len, numbers_in, room_for};
use crate::terms::Terms;
use crate::{Cause, Fault, Party, Protocol};

pub enum Filter {
    Helix(helix::Helper),
    Priority(Box<oblivious::Helper>),
    Batch(batch::Helper),
}

impl Filter {
    pub fn absorb(&mut self, group: &[u8]) -> Result<(), Fault> {
        match self {
            Self::Helix(helper) => helper.absorb(group),
            Self::Priority(helper) => helper.absorb(group),
            Self::Batch(helper) => helper.absorb(group),
        }
        .map_err(refusal)
    }

    pub fn finish(self) -> Result<Vec<u8>, Fault> {
        match self {
            Self::Helix(helper) => helper.finish(),
            Self::Priority(helper) => helper.finish(),
            Self::Batch(helper) => helper.finish(),
        }
        .map_err(refusal)
    }
}

/// The memory of one transfer. It is taken by the public terms, before the query arrives.
pub struct Room<'a> {
    job: Job,
    budget: &'a Budget,
    /// Holds a group of ciphertexts, or of positions.
    pub buffer: Zeroizing<Vec<u8>>,
    slots: Option<Slots>,
    reservations: Vec<Reservation<'a>>,
}

/// A Priority helper, and a place for its query.
struct Slots {
    helper: Box<oblivious::Helper>,
    entries: Zeroizing<Vec<u32>>,
}

impl<'a> Room<'a> {
    pub fn reserve(job: Job, budget: &'a Budget) -> Result<Self, Fault> {
        let buffer_len = group_len(job.stream().1).max(DATA_BYTES);
        let kept = match job {
            Job::Single(terms @ Terms { protocol: Protocol::Priority, .. }) => bytes(terms.bound()),
            Job::Single(terms) => terms.bound().helper_bytes(),
            Job::Batch(batch) => batch.shape.count() as u64 * (batch.shape.length() as u64 + 4),
        };
        let reservations = vec![budget.reserve(buffer_len as u64 + kept)?];
        let buffer = group_buffer(1, buffer_len).map_err(refusal)?;
        let slots = match job {
            Job::Single(terms @ Terms { protocol: Protocol::Priority, .. }) => {
                Some(Slots::new(terms.bound()).map_err(refusal)?)
            }
            _ => None,
        };
        Ok(Self { job, budget, buffer, slots, reservations })
    }

    pub fn receive_query(&mut self, receiver: &mut Link) -> Result<Filter, Fault> {
        match (self.job, self.slots.take()) {
            (Job::Single(terms), Some(slots)) => self.receive_positions(terms, slots, receiver),
            (Job::Single(terms), None) => {
                let share = Zeroizing::new(receiver.receive_numbers(1)?);
                let query = helix::HelperQuery::new(terms.shape, share[0]);
                query.and_then(helix::Helper::new).map(Filter::Helix).map_err(refusal)
            }
            (Job::Batch(batch), _) => {
                let shares = receiver.receive_numbers(batch.shape.count())?;
                let query = batch::HelperQuery::new(batch.plan, shares);
                query.and_then(batch::Helper::new).map(Filter::Batch).map_err(refusal)
            }
        }
    }

    fn receive_positions(
        &mut self,
        terms: Terms,
        slots: Slots,
        receiver: &mut Link,
    ) -> Result<Filter, Fault> {
        let count = receiver.receive(|frame| match frame {
            Frame::Count(count) if count as usize <= terms.shape.count() => Some(count as usize),
            _ => None,
        })?;
        let mut slots = self.make_room(terms, count, slots);
        // Even if it is refused: a receiver that could not finish would keep the sender waiting.
        receiver.receive_list_in(&mut self.buffer, count, 4, |group| {
            slots.iter_mut().for_each(|slots| slots.entries.extend(numbers_in(group)));
            Ok(())
        })?;
        let Slots { mut helper, entries } = slots?;
        let asked = receiver.compute(move || helper.query(&entries).map(|()| helper))?;
        asked.map(Filter::Priority).map_err(refusal)
    }

    /// Only a query past the bound needs more than has been reserved.
    fn make_room(&mut self, terms: Terms, count: usize, slots: Slots) -> Result<Slots, Fault> {
        let (bound, wider) = (terms.bound(), terms.bound().covering(count));
        if count > terms.max_picks as usize {
            return Err(Party::Receiver.fault(Cause::TooManyPicks));
        } else if wider == bound {
            return Ok(slots);
        }
        drop(slots);
        self.reservations.push(self.budget.reserve(bytes(wider).saturating_sub(bytes(bound)))?);
        Slots::new(wider).map_err(refusal)
    }
}

impl Slots {
    fn new(bound: Bound) -> Result<Self, Error> {
        let helper = oblivious::Helper::new(bound)?.into();
        Ok(Self { helper, entries: room_for(bound.slots())? })
    }
}

/// What [`Slots`] take.
fn bytes(bound: Bound) -> u64 {
    bound.helper_bytes() + 4 * bound.slots() as u64
}

fn refusal(error: Error) -> Fault {
    Party::Helper.refusal(error)
}
