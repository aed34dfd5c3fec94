//! Waits on non-blocking sockets, so that every wait has a deadline and can be called off.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use socket2::{Domain, Socket, Type};

/// How often a waiting thread looks at its stop flag.
pub const TICK: Duration = Duration::from_millis(100);

/// How long to wait: until a deadline, or until a flag is raised.
#[derive(Clone, Copy)]
pub struct Patience<'a> {
    deadline: Option<Instant>,
    stop: Option<&'a AtomicBool>,
}

impl<'a> Patience<'a> {
    /// Starts the clock.
    pub fn new(timeout: Duration, stop: Option<&'a AtomicBool>) -> Self {
        Self { deadline: Instant::now().checked_add(timeout), stop }
    }

    /// The same, unless that is longer than `limit` from now.
    pub(crate) fn at_most(self, limit: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(limit)).min();
        Self { deadline, ..self }
    }

    /// Fails with `Interrupted` if the flag is raised, and with `TimedOut` past the deadline.
    pub(crate) fn check(self) -> io::Result<()> {
        if self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            Err(ErrorKind::Interrupted.into())
        } else if self.deadline.is_some_and(|deadline| deadline <= Instant::now()) {
            Err(ErrorKind::TimedOut.into())
        } else {
            Ok(())
        }
    }
}

/// Returns when the socket is ready for any of `events`, or broken.
pub fn wait(socket: &impl AsFd, events: PollFlags, patience: Patience) -> io::Result<()> {
    let tick = TICK.try_into().expect("a tick is short");
    loop {
        patience.check()?;
        match poll(&mut [PollFd::new(socket, events)], Some(&tick)) {
            Ok(0) | Err(Errno::INTR) => {}
            ready => return Ok(ready.map(drop)?),
        }
    }
}

/// Whether the error is this machine's own lack of descriptors or memory.
pub fn is_shortage(error: &io::Error) -> bool {
    let errno = Errno::from_io_error(error);
    matches!(errno, Some(Errno::MFILE | Errno::NFILE | Errno::NOBUFS | Errno::NOMEM))
}

/// Tries to `connect` until something listens. If nothing does, the error is the last refusal.
pub fn once_listening<'a, T>(
    patience: Patience<'a>,
    connect: impl Fn(Patience<'a>) -> io::Result<T>,
) -> io::Result<T> {
    use ErrorKind::{ConnectionRefused, HostUnreachable};
    let mut connected = connect(patience);
    while connected.as_ref().is_err_and(|e| matches!(e.kind(), ConnectionRefused | HostUnreachable))
    {
        thread::sleep(TICK);
        match connect(patience) {
            Err(_) if patience.check().is_err() => break,
            again => connected = again,
        }
    }
    connected
}

/// Connects to the first of the host's addresses that accepts.
pub fn connect(address: &str, patience: Patience) -> io::Result<TcpStream> {
    let mut connected = Err(ErrorKind::AddrNotAvailable.into());
    // A look-up that has no descriptor says that the name is unknown.
    let own_fault = || Socket::new(Domain::IPV4, Type::STREAM, None).err().filter(is_shortage);
    for candidate in address.to_socket_addrs().map_err(|error| own_fault().unwrap_or(error))? {
        connected = connected.or_else(|_| connect_to(candidate, patience));
    }
    connected
}

fn connect_to(address: SocketAddr, patience: Patience) -> io::Result<TcpStream> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    socket.set_nonblocking(true)?;
    match socket.connect(&address.into()) {
        Err(error) if Errno::from_io_error(&error) == Some(Errno::INPROGRESS) => {
            wait(&socket, PollFlags::OUT, patience)?;
            socket.take_error()?.map_or(Ok(()), Err)?;
        }
        connected => connected?,
    }
    // On one host, a socket that happens to get the port that it calls is connected to itself.
    if socket.local_addr()?.as_socket() == Some(address) {
        socket.set_linger(Some(Duration::ZERO))?;
        return Err(Errno::CONNREFUSED.into());
    }
    Ok(socket.into())
}
