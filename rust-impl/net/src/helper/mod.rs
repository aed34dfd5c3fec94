//! The party that forwards the picked ciphertexts.
//!
//! A receiver's connection gets a ticket, and its thread waits. The sender's connection that names
//! the ticket is handed to that thread. So a ticket lets its holder feed a transfer, and never ask
//! for its reply.

mod filter;
mod transfer;

use std::collections::HashMap;
use std::io;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::time::Duration;

use rustls::ServerConfig;

use self::transfer::Job;
use crate::frame::Frame;
use crate::link::{Link, Local, lock};
use crate::server::{Server, Visit, shared_limits};
use crate::terms::Ticket;
use crate::tls::{TICK, server_config};
use crate::{Cause, Certificate, Fault, Identity, Party};

/// Helps one sender, and any receiver that the sender admits.
pub struct Helper {
    sender: Certificate,
    server: Server,
    tls: Arc<ServerConfig>,
}

impl Helper {
    /// Only the holder of the certificate `sender` can start a transfer.
    pub fn new(identity: &Identity, sender: Certificate) -> Self {
        let server = Server::new(Party::Helper, Duration::from_secs(25), 512);
        Self { sender, server, tls: server_config(identity) }
    }

    /// The longest wait for each frame; 25 s by default.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.server.timeout = timeout;
        self
    }

    /// The most connections at a time; 512 by default. A transfer takes two while it is set up, and
    /// then counts as one. Any more are turned away at once.
    #[must_use]
    pub fn max_connections(mut self, max_connections: usize) -> Self {
        self.server.max_connections = max_connections;
        self
    }

    shared_limits!();

    /// Serves until `stop` is raised, which also ends the transfers under way. `log` is told how
    /// each transfer ended, and of each connection that led to none.
    ///
    /// # Errors
    /// If `listener` breaks.
    pub fn serve(
        &self,
        listener: &TcpListener,
        stop: &AtomicBool,
        log: impl Fn(SocketAddr, Result<(), Fault>) + Sync,
    ) -> io::Result<()> {
        // Receivers that filled every place would keep out the sender that they wait for.
        let seats = self.server.scarce_places().map_or(usize::MAX, |places| places * 3 / 4);
        let desk = Desk { local: self.server.local(stop), seats, waiting: Mutex::default() };
        self.server.run(listener, stop, log, |socket, visit| self.handle(&desk, socket, visit))
    }

    fn handle(
        &self,
        desk: &Desk,
        socket: TcpStream,
        visit: &mut Visit,
    ) -> Option<Result<(), Fault>> {
        let mut link = match Link::accept(desk.local, Party::Receiver, socket, &self.tls) {
            Ok(link) => link,
            Err(fault) => return Some(Err(fault)),
        };
        let Some(certificate) = link.certificate() else {
            return Some(self.help(desk, link, visit));
        };
        link.peer = Party::Sender;
        let opened = match certificate == self.sender {
            true => desk.open(&mut link),
            false => Err(Party::Sender.fault(Cause::NotAllowed)),
        };
        let (link, fault) = match opened {
            Ok((receiver, job)) => match receiver.send((link, job)) {
                Ok(()) => return None,
                Err(mpsc::SendError((link, _))) => (link, unknown_ticket()),
            },
            Err(fault) => (link, fault),
        };
        Link::report([Some(link)], &fault);
        Some(Err(fault))
    }

    fn help<'a>(
        &self,
        desk: &Desk<'a>,
        mut receiver: Link<'a>,
        visit: &mut Visit,
    ) -> Result<(), Fault> {
        let mut ticket = Ticket::default();
        let random = self.tls.crypto_provider().secure_random.fill(&mut ticket);
        let opened = match random {
            Ok(()) => desk.wait(ticket, &mut receiver),
            Err(_) => Err(Party::Helper.fault(Cause::Overloaded).because("no randomness")),
        };
        let (sender, fault) = match opened {
            Ok((mut sender, job)) => match visit.admit(0) {
                Ok(()) => {
                    allow_for_lead(job, &mut sender, &mut receiver);
                    return transfer::run(job, visit.budget, sender, receiver);
                }
                Err(fault) => (Some(sender), fault),
            },
            Err(fault) => (None, fault),
        };
        Link::report([Some(receiver), sender], &fault);
        Err(fault)
    }
}

/// The first ciphertext comes after both queries and a pad, on links that may be slow.
fn allow_for_lead(job: Job, sender: &mut Link, receiver: &mut Link) {
    let lead = match job {
        Job::Single(terms) => terms.lead_bytes(),
        Job::Batch(batch) => batch.lead_bytes(),
    };
    receiver.allow_for(lead);
    sender.allow_for(lead);
    sender.expect_delay(lead);
}

type Opened<'a> = (Link<'a>, Job);

/// It has no buffer, so a link comes back if the receiver has just left, and the sender is told.
type HandOver<'a> = mpsc::SyncSender<Opened<'a>>;

/// Where the two connections of a transfer meet.
struct Desk<'a> {
    local: Local<'a>,
    /// The most receivers that wait at a time.
    seats: usize,
    waiting: Mutex<HashMap<Ticket, HandOver<'a>>>,
}

impl<'a> Desk<'a> {
    /// Gives the receiver its ticket, and waits for the sender to name it.
    fn wait(&self, ticket: Ticket, receiver: &mut Link) -> Result<Opened<'a>, Fault> {
        let (hand_over, handed) = mpsc::sync_channel(0);
        match &mut *self.waiting() {
            waiting if waiting.len() < self.seats => waiting.insert(ticket, hand_over),
            _ => return Err(Party::Helper.fault(Cause::Overloaded)),
        };
        let patience = self.local.patience();
        let opened = receiver.send(Frame::Ticket(ticket)).and_then(|()| {
            loop {
                if let Ok(opened) = handed.recv_timeout(TICK) {
                    return Ok(opened);
                }
                receiver.expect_silence()?;
                patience
                    .check()
                    .map_err(|e| self.local.blame(Party::Sender, Cause::TimedOut, e))?;
            }
        });
        self.waiting().remove(&ticket);
        opened
    }

    /// Uses up the ticket that the sender names.
    fn open(&self, sender: &mut Link) -> Result<(HandOver<'a>, Job), Fault> {
        let (ticket, job) = sender.receive(|frame| match frame {
            Frame::Open(ticket, terms) => Some((ticket, Job::Single(terms))),
            Frame::OpenBatch(ticket, batch) => Some((ticket, Job::Batch(batch))),
            _ => None,
        })?;
        Ok((self.waiting().remove(&ticket).ok_or_else(unknown_ticket)?, job))
    }

    fn waiting(&self) -> MutexGuard<'_, HashMap<Ticket, HandOver<'a>>> {
        lock(&self.waiting)
    }
}

fn unknown_ticket() -> Fault {
    Party::Receiver.fault(Cause::UnknownTicket)
}
