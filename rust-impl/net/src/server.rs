//! Accepts connections up to a cap, and gives each a thread.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use rustix::event::PollFlags;

use crate::link::Local;
use crate::tls::{Patience, TICK, wait};
use crate::{Cause, Fault, Party};

/// What the sender and the helper have in common.
pub struct Server {
    pub party: Party,
    pub timeout: Duration,
    pub max_connections: usize,
}

impl Server {
    pub fn local<'a>(&self, stop: &'a AtomicBool) -> Local<'a> {
        Local { party: self.party, timeout: self.timeout, stop: Some(stop) }
    }

    /// Returns once `stop` is raised and every connection has ended. `handle` gives the outcome to
    /// log, if there is one.
    pub fn run(
        &self,
        listener: &TcpListener,
        stop: &AtomicBool,
        log: impl Fn(SocketAddr, Result<(), Fault>) + Sync,
        handle: impl Fn(TcpStream) -> Option<Result<(), Fault>> + Sync,
    ) -> io::Result<()> {
        listener.set_nonblocking(true)?;
        let (open, log, handle) = (&AtomicUsize::new(0), &log, &handle);
        let overloaded = || Err(self.party.fault(Cause::Overloaded));
        thread::scope(|scope| {
            loop {
                match wait(listener, PollFlags::IN, Patience::new(Duration::MAX, Some(stop))) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
                    waited => waited?,
                }
                // The client has gone already, or descriptors are short until others end.
                let Ok((socket, address)) = listener.accept() else {
                    thread::sleep(TICK / 10);
                    continue;
                };
                let Some(slot) = Slot::take(open, self.max_connections) else {
                    log(address, overloaded());
                    continue;
                };
                let work = move || {
                    let outcome = handle(socket);
                    drop(slot);
                    outcome.into_iter().for_each(|outcome| log(address, outcome));
                };
                if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    log(address, overloaded());
                }
            }
        })
    }
}

/// Counts as an open connection until it is dropped.
struct Slot<'a>(&'a AtomicUsize);

impl<'a> Slot<'a> {
    fn take(open: &'a AtomicUsize, cap: usize) -> Option<Self> {
        let slot = Self(open);
        (open.fetch_add(1, Ordering::Relaxed) < cap).then_some(slot)
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
