//! The sender's side of one transfer with a helper.

use std::sync::Arc;

use rustls::ClientConfig;

use super::access::Account;
use super::{Sender, stream};
use crate::frame::Frame;
use crate::link::{Link, Local};
use crate::server::Visit;
use crate::terms::Terms;
use crate::tls::client_config;
use crate::{Cause, Endpoint, Fault, Identity, Party};

/// How the sender reaches its helper.
pub struct Helper {
    address: String,
    tls: Arc<ClientConfig>,
}

impl Helper {
    pub fn new(helper: Endpoint, sender: &Identity) -> Self {
        Self { tls: client_config(&helper.certificate, Some(sender)), address: helper.address }
    }
}

/// Leaves its link in `to_helper`, so that the helper can be told of a fault.
pub(super) fn run<'l>(
    sender: &Sender,
    helper: &Helper,
    account: &Account,
    visit: &mut Visit,
    local: Local<'l>,
    receiver: &mut Link,
    to_helper: &mut Option<Link<'l>>,
) -> Result<(), Fault> {
    let shape = sender.database.shape();
    receiver.send(Frame::Offer(shape, sender.kind))?;
    let (ticket, protocol, pads) = receiver.receive(|frame| match frame {
        Frame::Request(ticket, protocol, pads) => Some((ticket, protocol, pads)),
        _ => None,
    })?;
    let terms = Terms { protocol, shape, max_picks: sender.max_picks.get() };
    visit.admit(stream::memory(terms))?;

    let link = Link::connect(local, Party::Helper, &helper.address, &helper.tls)?;
    let helper = to_helper.insert(link);
    receiver.allow_for(terms.lead_bytes());
    helper.allow_for(terms.lead_bytes());
    helper.send(Frame::Open(ticket, terms))?;
    helper.expect(Frame::Ready)?;

    // Not earlier, so that a helper that is down costs the receiver nothing.
    account.charge()?;
    receiver.send(Frame::Ready)?;
    stream::run(sender.database, terms, pads, receiver, helper)
        .map_err(|fault| first_cause(fault, helper))?;
    helper.expect(Frame::Done)?;
    receiver.send(Frame::Done)
}

/// A receiver that loses the helper hangs up without a word. It is then not the one to blame.
fn first_cause(fault: Fault, helper: &mut Link) -> Fault {
    if (fault.party, fault.cause) != (Party::Receiver, Cause::Closed) {
        return fault;
    }
    let has_left = |earlier: &Fault| matches!(earlier.cause, Cause::Closed | Cause::Stopping);
    helper.expect_silence().err().filter(has_left).unwrap_or(fault)
}
