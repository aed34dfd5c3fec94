//! The receiver's side of one transfer with a helper.

use verified_ot::Shape;
use verified_ot::rand_core::TryCryptoRng;

use super::upload::{self, Choice};
use super::{Receiver, Reply};
use crate::frame::{DATA_BYTES, Frame};
use crate::link::Link;
use crate::terms::Terms;
use crate::{Cause, Endpoint, Error, Fault, Kind, Pads, Party, Protocol};

/// A sender that is ready for one transfer through its helper.
pub struct Offer<'a> {
    pub(super) receiver: &'a Receiver,
    pub(super) helper: &'a Endpoint,
    pub(super) sender: Link<'static>,
    pub(super) shape: Shape,
    pub(super) kind: Kind,
}

impl Offer<'_> {
    /// The sizes of the database. Do not hang up because a pick is out of range: a sender that
    /// claims a smaller database would learn from that.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What the records are.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Runs the transfer. On return the connection to the sender is closed, and the reply is
    /// unread.
    ///
    /// # Errors
    /// If a party fails, `rng` fails, or the picks do not fit the sender's terms. The sender must
    /// not notice the last, so a transfer of record 0 takes place first, and counts.
    pub fn fetch(
        self,
        protocol: Protocol,
        pads: Pads,
        picks: &[usize],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Reply, Error> {
        let Self { receiver, helper, mut sender, shape, kind: _ } = self;
        let mut helper = receiver.link(Party::Helper, helper, None)?;
        let terms = negotiate(protocol, pads, shape, &mut sender, &mut helper)?;

        let choose = |picks| Choice::new(protocol, shape, terms.max_picks as usize, picks);
        let (choice, unfit) = match choose(picks) {
            Ok(choice) => (choice, None),
            Err(error) => (choose(&[0])?, Some(error)),
        };
        let count = if unfit.is_some() { 1 } else { picks.len() };
        let decryptor = upload::run(choice, shape, pads, rng, &mut sender, &mut helper)?;
        await_done(terms, &mut sender)?;
        let traffic = sender.traffic();
        drop(sender);

        let mut reply = Reply::new(helper, decryptor, count, shape.length(), traffic)?;
        match unfit {
            // The helper need not learn of the mistake either.
            Some(error) => reply.next_messages().and(Err(error)),
            None => Ok(reply),
        }
    }
}

/// All that can be refused here is refused before the picks are looked at.
fn negotiate(
    protocol: Protocol,
    pads: Pads,
    shape: Shape,
    sender: &mut Link,
    helper: &mut Link,
) -> Result<Terms, Fault> {
    let ticket = helper.receive_ticket()?;
    sender.send(Frame::Request(ticket, protocol, pads))?;
    sender.expect(Frame::Ready)?;
    let terms = helper.receive(|frame| match frame {
        Frame::Terms(terms) => Some(terms),
        _ => None,
    })?;
    match (terms.protocol, terms.shape) == (protocol, shape) {
        true => Ok(terms),
        false => Err(Party::Sender.fault(Cause::Inconsistent).reported_by(Party::Helper)),
    }
}

/// The sender gets a heartbeat for each frame of ciphertexts at most, so this ends.
fn await_done(terms: Terms, sender: &mut Link) -> Result<(), Fault> {
    let bytes = terms.protocol.ciphertexts(terms.shape) as u64 * terms.shape.length() as u64;
    for _ in 0..bytes.div_ceil(DATA_BYTES as u64 / 2) {
        let next = |frame| matches!(frame, Frame::Working | Frame::Done).then_some(frame);
        if sender.receive(next)? == Frame::Done {
            return Ok(());
        }
    }
    sender.expect(Frame::Done)
}
