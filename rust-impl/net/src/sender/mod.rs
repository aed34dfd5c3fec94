//! The party that holds the records.

mod access;
mod stream;

use std::io;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rustls::{ClientConfig, ServerConfig};
use verified_ot::Database;

pub use self::access::Access;
use crate::frame::Frame;
use crate::link::{Link, Local};
use crate::server::Server;
use crate::terms::Terms;
use crate::tls::{client_config, server_config};
use crate::{Cause, Endpoint, Fault, Identity, Kind, Party};

/// Serves a database.
pub struct Sender<'a> {
    database: Database<'a>,
    kind: Kind,
    access: Access,
    max_picks: NonZeroU32,
    server: Server,
    tls: Arc<ServerConfig>,
    helper_address: String,
    helper_tls: Arc<ClientConfig>,
}

impl<'a> Sender<'a> {
    /// `kind` must say how `database` was built. The helper must know `identity` as its sender's.
    pub fn new(
        identity: &Identity,
        database: Database<'a>,
        kind: Kind,
        access: Access,
        helper: Endpoint,
    ) -> Self {
        let timeout = Duration::from_secs(20);
        Self {
            database,
            kind,
            access,
            max_picks: NonZeroU32::MIN,
            server: Server { party: Party::Sender, timeout, max_connections: 256 },
            tls: server_config(identity),
            helper_tls: client_config(&helper.certificate, Some(identity)),
            helper_address: helper.address,
        }
    }

    /// The most records in one transfer; 1 by default. It is the helper that enforces this.
    #[must_use]
    pub fn max_picks(self, max_picks: NonZeroU32) -> Self {
        Self { max_picks, ..self }
    }

    /// The longest wait for each frame; 20 s by default. Keep it below those of the other parties,
    /// so that they hear who stalled before they give up.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.server.timeout = timeout;
        self
    }

    /// The most receivers at a time; 256 by default. Any more are turned away at once.
    #[must_use]
    pub fn max_connections(mut self, max_connections: usize) -> Self {
        self.server.max_connections = max_connections;
        self
    }

    /// Serves until `stop` is raised, which also ends the transfers under way. `log` is told how
    /// each connection ended.
    ///
    /// # Errors
    /// If `listener` breaks.
    pub fn serve(
        &self,
        listener: &TcpListener,
        stop: &AtomicBool,
        log: impl Fn(SocketAddr, Result<(), Fault>) + Sync,
    ) -> io::Result<()> {
        let local = self.server.local(stop);
        self.server.run(listener, stop, log, |socket| Some(self.handle(local, socket)))
    }

    fn handle(&self, local: Local, socket: TcpStream) -> Result<(), Fault> {
        let (mut receiver, mut helper) = (Link::accept(local, socket, &self.tls)?, None);
        self.transfer(local, &mut receiver, &mut helper)
            .inspect_err(|fault| Link::report([Some(receiver), helper], fault))
    }

    fn transfer<'l>(
        &self,
        local: Local<'l>,
        receiver: &mut Link,
        helper: &mut Option<Link<'l>>,
    ) -> Result<(), Fault> {
        let shape = self.database.shape();
        let account = self.access.admit(receiver.certificate())?;
        receiver.send(Frame::Offer(shape, self.kind))?;
        let (ticket, protocol, pads) = receiver.receive(|frame| match frame {
            Frame::Request(ticket, protocol, pads) => Some((ticket, protocol, pads)),
            _ => None,
        })?;

        let link = Link::connect(local, Party::Helper, &self.helper_address, &self.helper_tls)?;
        let helper = helper.insert(link);
        helper.send(Frame::Open(
            ticket,
            Terms { protocol, shape, max_picks: self.max_picks.get() },
        ))?;
        helper.expect(Frame::Ready)?;

        // Not earlier, so that a helper that is down costs the receiver nothing.
        account.charge()?;
        receiver.send(Frame::Ready)?;
        stream::run(self.database, protocol, pads, receiver, helper)
            .map_err(|fault| first_cause(fault, helper))?;
        helper.expect(Frame::Done)?;
        receiver.send(Frame::Done)
    }
}

/// A receiver that loses the helper hangs up without a word. It is then not the one to blame.
fn first_cause(fault: Fault, helper: &mut Link) -> Fault {
    if (fault.party, fault.cause) != (Party::Receiver, Cause::Closed) {
        return fault;
    }
    let has_left = |earlier: &Fault| matches!(earlier.cause, Cause::Closed | Cause::Stopping);
    helper.expect_silence().err().filter(has_left).unwrap_or(fault)
}
