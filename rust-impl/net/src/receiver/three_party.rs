//! The receiver's side of one transfer with a helper.

use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{DefaultRng, Picks, Shape, oblivious};

use super::upload::{self, Coins};
use super::{Receiver, Reply};
use crate::frame::Frame;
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
    /// unread. Until then, the time and the memory that this takes depend on the sender's terms
    /// and not on the picks, as [`verified_ot::oblivious`] describes.
    ///
    /// # Errors
    /// If a party fails, `rng` fails, or the picks do not fit the sender's terms. The sender must
    /// not notice the last, so a transfer of the first records takes place, and counts.
    pub fn fetch(
        self,
        protocol: Protocol,
        pads: Pads,
        picks: &[usize],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Reply, Error> {
        self.run(protocol, pads, picks, Coins::Callers, rng)
    }

    /// As [`fetch`](Self::fetch) with a [`DefaultRng`]. A Priority receiver can then compute its
    /// pads again, and so keeps none.
    ///
    /// # Errors
    /// As for [`fetch`](Self::fetch).
    pub fn fetch_with_own_coins(
        self,
        protocol: Protocol,
        pads: Pads,
        picks: &[usize],
    ) -> Result<Reply, Error> {
        self.run(protocol, pads, picks, Coins::Own, &mut DefaultRng::new()?)
    }

    fn run(
        self,
        protocol: Protocol,
        pads: Pads,
        picks: &[usize],
        coins: Coins,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Reply, Error> {
        let Self { receiver, helper, mut sender, shape, kind: _ } = self;
        let mut helper = receiver.link(Party::Helper, helper, None)?;
        let terms = negotiate(protocol, pads, shape, &mut sender, &mut helper)?;

        let (fitted, fit) = oblivious::Picks::new(terms.bound(), picks)?;
        let count = fitted.count();
        let decryptor = upload::run(terms, pads, coins, fitted, rng, &mut sender, &mut helper)?;
        await_done(terms, &mut sender)?;
        let traffic = sender.traffic();

        // From here on anything may depend on the picks, so the sender must be gone.
        drop(sender);
        let mut reply = Reply::new(helper, decryptor, count, shape.length(), traffic)?;
        if !fit.reveal() {
            // The helper need not learn of the mistake either.
            while reply.next_messages()?.is_some() {}
            check_fit(protocol, shape, terms.max_picks as usize, picks)?;
        }
        Ok(reply)
    }
}

/// Names what keeps `picks` from fitting the terms. Its time depends on them.
pub(super) fn check_fit(
    protocol: Protocol,
    shape: Shape,
    max_picks: usize,
    picks: &[usize],
) -> Result<(), Error> {
    match protocol.most_picks(max_picks) {
        limit if picks.len() > limit => Err(Error::TooManyPicks { picks: picks.len(), limit }),
        _ => Ok(Picks::new(shape, picks).map(drop)?),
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
    for _ in 0..terms.most_beats() {
        let next = |frame| matches!(frame, Frame::Working | Frame::Done).then_some(frame);
        if sender.receive(next)? == Frame::Done {
            return Ok(());
        }
    }
    sender.expect(Frame::Done)
}
