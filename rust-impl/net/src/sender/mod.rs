//! The party that holds the records.

mod access;
mod stream;
mod three_party;
#[cfg(feature = "two-party")]
mod two_party;

use std::io;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rustls::ServerConfig;
use verified_ot::Database;

pub use self::access::Access;
use self::three_party::Helper;
use crate::link::{Link, Local};
use crate::server::{Server, Visit, shared_limits};
use crate::tls::server_config;
use crate::{Endpoint, Fault, Identity, Kind, Party};

/// Serves a database.
pub struct Sender<'a> {
    database: Database<'a>,
    kind: Kind,
    access: Access,
    max_picks: NonZeroU32,
    trusts_receivers: bool,
    server: Server,
    tls: Arc<ServerConfig>,
    helper: Option<Helper>,
}

impl<'a> Sender<'a> {
    /// `kind` must say how `database` was built. The helper must know `identity` as its sender's.
    ///
    /// A sender with a helper serves only a [`Protocol`](crate::Protocol), and one without only a
    /// [`TwoPartyProtocol`](crate::TwoPartyProtocol). They rest on different assumptions, and the
    /// choice between those is not the receiver's.
    pub fn new(
        identity: &Identity,
        database: Database<'a>,
        kind: Kind,
        access: Access,
        helper: Option<Endpoint>,
    ) -> Self {
        Self {
            database,
            kind,
            access,
            max_picks: NonZeroU32::MIN,
            trusts_receivers: false,
            server: Server::new(Party::Sender, Duration::from_secs(20), 256),
            tls: server_config(identity),
            helper: helper.map(|helper| Helper::new(helper, identity)),
        }
    }

    /// The most records in one transfer; 1 by default. If there is a helper, it enforces this.
    #[must_use]
    pub fn max_picks(self, max_picks: NonZeroU32) -> Self {
        Self { max_picks, ..self }
    }

    /// Whether to serve [`RlweIknp`](crate::TwoPartyProtocol::RlweIknp) too; not by default. It is
    /// semi-honest only: **a receiver that cheats reads every record**, whatever the limits.
    /// Receivers must trust this side too: a sender that cheats may learn their picks.
    #[must_use]
    pub fn trust_receivers(self, trusts_receivers: bool) -> Self {
        Self { trusts_receivers, ..self }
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

    shared_limits!();

    /// Serves until `stop` is raised, which also ends the transfers under way. `log` is told how
    /// each connection ended.
    ///
    /// # Errors
    /// If `listener` breaks, or there is no helper and the feature `two-party` is off.
    pub fn serve(
        &self,
        listener: &TcpListener,
        stop: &AtomicBool,
        log: impl Fn(SocketAddr, Result<(), Fault>) + Sync,
    ) -> io::Result<()> {
        if self.helper.is_none() && !cfg!(feature = "two-party") {
            let cause = "a sender with no helper needs the cargo feature two-party";
            return Err(io::Error::new(io::ErrorKind::Unsupported, cause));
        }
        let local = self.server.local(stop);
        self.server
            .run(listener, stop, log, |socket, visit| Some(self.handle(local, socket, visit)))
    }

    fn handle(&self, local: Local, socket: TcpStream, visit: &mut Visit) -> Result<(), Fault> {
        let (mut receiver, mut to_helper) =
            (Link::accept(local, Party::Receiver, socket, &self.tls)?, None);
        let slots = self.server.max_connections;
        let admitted = self.access.admit(receiver.certificate(), visit.address.ip(), slots);
        let outcome =
            admitted.as_ref().map_err(Fault::clone).and_then(|account| match &self.helper {
                Some(helper) => three_party::run(
                    self,
                    helper,
                    account,
                    visit,
                    local,
                    &mut receiver,
                    &mut to_helper,
                ),
                #[cfg(feature = "two-party")]
                None => two_party::run(self, account, visit, &mut receiver),
                #[cfg(not(feature = "two-party"))]
                None => unreachable!("`serve` has refused to start"),
            });
        // The helper waits for us to hang up, and the account counts the receiver until it has.
        let links = [to_helper, Some(receiver)];
        match &outcome {
            Ok(()) => drop(links),
            Err(fault) => Link::report(links, fault),
        }
        outcome
    }
}
