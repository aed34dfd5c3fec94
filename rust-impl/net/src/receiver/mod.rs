//! The party that picks.

mod reply;
mod upload;

use std::time::Duration;

use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{MAX_MESSAGES, Shape};

pub use self::reply::Reply;
use self::upload::Choice;
use crate::frame::{DATA_BYTES, Frame};
use crate::link::{Link, Local};
use crate::terms::Terms;
use crate::tls::client_config;
use crate::{Cause, Endpoint, Error, Fault, Identity, Kind, Pads, Party, Protocol};

/// Fetches records from a sender, through its helper.
///
/// Never fetch again because a fetch failed. A sender can spoil some records, and learn from the
/// second attempt that one of them was picked.
#[derive(Clone)]
pub struct Receiver {
    sender: Endpoint,
    helper: Endpoint,
    identity: Option<Identity>,
    timeout: Duration,
}

impl Receiver {
    /// An anonymous receiver. Get the helper's certificate from the helper: a sender that could
    /// choose it could be its own helper, and learn the picks.
    pub fn new(sender: Endpoint, helper: Endpoint) -> Self {
        Self { sender, helper, identity: None, timeout: Duration::from_secs(30) }
    }

    /// Shows this identity to the sender. The helper never sees it.
    #[must_use]
    pub fn identity(self, identity: &Identity) -> Self {
        Self { identity: Some(identity.clone()), ..self }
    }

    /// The longest wait for each frame; 30 s by default.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Asks the sender what it has. This costs no transfer.
    ///
    /// # Errors
    /// If the sender fails or refuses, or has the same certificate as the helper.
    pub fn connect(&self) -> Result<Offer<'_>, Error> {
        if self.sender.certificate == self.helper.certificate {
            return Err(Error::SameParty);
        }
        let mut sender = self.link(Party::Sender, &self.sender, self.identity.as_ref())?;
        let (shape, kind) = sender.receive(|frame| match frame {
            Frame::Offer(shape, kind) => Some((shape, kind)),
            _ => None,
        })?;
        Ok(Offer { receiver: self, sender, shape, kind })
    }

    /// Finds what is wrong with `picks` whatever the database, and so can be refused before
    /// anyone is asked.
    ///
    /// # Errors
    /// If there are none, one is repeated or past any database, or there are several for Helix.
    pub fn check_picks(protocol: Protocol, picks: &[usize]) -> Result<(), Error> {
        Choice::new(protocol, Shape::new(MAX_MESSAGES, 1)?, usize::MAX, picks).map(drop)
    }

    fn link(
        &self,
        peer: Party,
        endpoint: &Endpoint,
        identity: Option<&Identity>,
    ) -> Result<Link<'static>, Fault> {
        let local = Local { party: Party::Receiver, timeout: self.timeout, stop: None };
        let config = client_config(&endpoint.certificate, identity);
        Link::connect(local, peer, &endpoint.address, &config)
    }
}

/// A sender that is ready for one transfer.
pub struct Offer<'a> {
    receiver: &'a Receiver,
    sender: Link<'static>,
    shape: Shape,
    kind: Kind,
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
        let Self { receiver, mut sender, shape, kind: _ } = self;
        let mut helper = receiver.link(Party::Helper, &receiver.helper, None)?;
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
    let ticket = helper.receive(|frame| match frame {
        Frame::Ticket(ticket) => Some(ticket),
        _ => None,
    })?;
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
