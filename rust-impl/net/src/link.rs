//! Frames to and from one peer. Whatever goes wrong here becomes a [`Fault`] that names a party.

use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rustls::{ClientConfig, ServerConfig};
use verified_ot_two_party::Session;
use zeroize::Zeroizing;

use crate::frame::{DATA_BYTES, Frame};
use crate::terms::Ticket;
use crate::tls::{Channel, Patience, TICK};
use crate::{Cause, Certificate, Fault, Party};

/// How long a party that has failed waits for its peer to hear why.
const FAREWELL: Duration = Duration::from_secs(1);

/// RFC 5705 leaves labels that start so for private use.
const SESSION_LABEL: &[u8] = b"EXPERIMENTAL vot two-party session";

/// The bytes on one connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// In the frames that were sent, headers included.
    pub sent: u64,
    /// In the frames that were received.
    pub received: u64,
    /// Written to the socket: the same with TLS around it, the handshake included.
    pub sent_with_tls: u64,
    /// Read from the socket.
    pub received_with_tls: u64,
}

/// The party at this end of a link, and how long it waits for each frame.
#[derive(Clone, Copy)]
pub struct Local<'a> {
    pub party: Party,
    pub timeout: Duration,
    pub stop: Option<&'a AtomicBool>,
}

impl<'a> Local<'a> {
    pub fn patience(self) -> Patience<'a> {
        Patience::new(self.timeout, self.stop)
    }

    /// `otherwise` is the cause of an error that says no more than that the connection is broken.
    pub fn blame(self, peer: Party, otherwise: Cause, error: io::Error) -> Fault {
        match (error.kind(), error.get_ref().and_then(|inner| inner.downcast_ref())) {
            (ErrorKind::Interrupted, _) => self.party.fault(Cause::Stopping),
            (ErrorKind::TimedOut, _) => {
                peer.fault(Cause::TimedOut).because(format_args!("after {:?}", self.timeout))
            }
            (ErrorKind::UnexpectedEof, _) => peer.fault(otherwise),
            (_, Some(rustls::Error::InvalidCertificate(_))) => peer.fault(Cause::WrongCertificate),
            _ => peer.fault(otherwise).because(error),
        }
    }
}

pub struct Link<'a> {
    channel: Channel,
    local: Local<'a>,
    pub peer: Party,
    /// The numbers of the next frame out, and of the next one in.
    sequence: [u16; 2],
    traffic: Traffic,
}

impl<'a> Link<'a> {
    pub fn connect(
        local: Local<'a>,
        peer: Party,
        address: &str,
        config: &Arc<ClientConfig>,
    ) -> Result<Self, Fault> {
        let channel = Channel::connect(address, config.clone(), local.patience())
            .map_err(|error| local.blame(peer, Cause::Unreachable, error));
        Self::new(local, peer, channel?)
    }

    /// The client counts as `peer` until its certificate says otherwise.
    pub fn accept(
        local: Local<'a>,
        peer: Party,
        socket: TcpStream,
        config: &Arc<ServerConfig>,
    ) -> Result<Self, Fault> {
        let channel = Channel::accept(socket, config.clone())
            .map_err(|error| local.blame(peer, Cause::Closed, error));
        Self::new(local, peer, channel?)
    }

    fn new(local: Local<'a>, peer: Party, mut channel: Channel) -> Result<Self, Fault> {
        let agreed = channel.handshake(local.patience());
        agreed.map_err(|error| local.blame(peer, Cause::Handshake, error))?;
        Ok(Self { channel, local, peer, sequence: [0; 2], traffic: Traffic::default() })
    }

    /// The same link, which no flag can call off any more.
    pub fn unstoppable(self) -> Link<'static> {
        let Self { channel, local: Local { party, timeout, .. }, peer, sequence, traffic } = self;
        Link { channel, local: Local { party, timeout, stop: None }, peer, sequence, traffic }
    }

    /// Whether both ends agreed on the ALPN name `vot/2`.
    pub fn is_revised(&self) -> bool {
        self.channel.is_revised()
    }

    /// Runs `work`, which may take long. If the stop flag is raised meanwhile, this returns at once
    /// and leaves `work` to end by itself.
    pub fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let Local { party, stop: Some(stop), .. } = self.local else { return Ok(work()) };
        let (done, result) = mpsc::sync_channel(1);
        let worker = thread::Builder::new().spawn(move || drop(done.send(work())));
        worker.map_err(|error| party.fault(Cause::Overloaded).because(error))?;
        while !stop.load(Ordering::Relaxed) {
            match result.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) => {}
                result => return Ok(result.expect("the work does not panic")),
            }
        }
        Err(party.fault(Cause::Stopping))
    }

    pub fn certificate(&self) -> Option<Certificate> {
        self.channel.peer()
    }

    /// Binds the keys of a two-party transfer to this connection. Each of several needs a `context`
    /// of its own.
    pub fn session(&self, context: &[u8]) -> Session {
        let name = self.channel.export(SESSION_LABEL, context);
        Session::new(name.expect("a link has had its handshake"))
    }

    pub fn traffic(&self) -> Traffic {
        let [sent_with_tls, received_with_tls] = self.channel.counted;
        Traffic { sent_with_tls, received_with_tls, ..self.traffic }
    }

    pub fn send(&mut self, frame: Frame) -> Result<(), Fault> {
        self.send_with(frame, &[])
    }

    /// Sends one group of a list. See [`group_len`].
    pub fn send_data(&mut self, group: &[u8]) -> Result<(), Fault> {
        group.chunks(DATA_BYTES).try_for_each(|data| {
            self.expect_silence()?;
            self.send_with(Frame::Data(data.len()), data)
        })
    }

    pub fn send_numbers(&mut self, numbers: &[u32]) -> Result<(), Fault> {
        numbers.chunks(DATA_BYTES / 4).try_for_each(|group| {
            let words = Zeroizing::new(group.iter().map(|n| n.to_be_bytes()).collect::<Vec<_>>());
            self.send_data(words.as_flattened())
        })
    }

    /// The next frame, which `expected` must accept.
    pub fn receive<T>(&mut self, expected: impl FnOnce(Frame) -> Option<T>) -> Result<T, Fault> {
        let frame = self.next_frame(self.local.patience())?;
        expected(frame).ok_or_else(|| self.peer.fault(Cause::Malformed))
    }

    /// The helper's first frame to a receiver, which an evaluator passes on.
    pub fn receive_ticket(&mut self) -> Result<Ticket, Fault> {
        self.receive(|frame| match frame {
            Frame::Ticket(ticket) => Some(ticket),
            _ => None,
        })
    }

    pub fn expect(&mut self, frame: Frame) -> Result<(), Fault> {
        self.receive(|next| (next == frame).then_some(()))
    }

    /// Fills `group` with one group of a list. Its size fixes the size of each frame.
    pub fn receive_data(&mut self, group: &mut [u8]) -> Result<(), Fault> {
        group.chunks_mut(DATA_BYTES).try_for_each(|data| {
            let patience = self.local.patience();
            match self.next_frame(patience)? == Frame::Data(data.len()) {
                true => self.read(data, patience),
                false => Err(self.peer.fault(Cause::Malformed)),
            }
        })
    }

    /// A list of one item, which takes no frame if it is empty. The caller has bounded `length`.
    pub fn receive_bytes(&mut self, length: usize) -> Result<Zeroizing<Vec<u8>>, Fault> {
        let mut bytes = group_buffer(1, length).map_err(|error| self.local.party.refusal(error))?;
        self.receive_data(&mut bytes)?;
        Ok(bytes)
    }

    /// Receives `count` items of `length` bytes, and hands each group to `take`.
    pub fn receive_list(
        &mut self,
        count: usize,
        length: usize,
        mut take: impl FnMut(&mut [u8]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let buffer = group_buffer(count, length);
        let mut buffer = buffer.map_err(|error| self.local.party.refusal(error))?;
        let per_group = group_len(length) / length;
        (0..count).step_by(per_group).try_for_each(|first| {
            let group = &mut buffer[..per_group.min(count - first) * length];
            self.receive_data(group)?;
            take(group)
        })
    }

    /// The caller has bounded `count`.
    pub fn receive_numbers(&mut self, count: usize) -> Result<Vec<u32>, Fault> {
        let mut numbers = Zeroizing::new(Vec::new());
        numbers.try_reserve_exact(count).map_err(|_| self.local.party.fault(Cause::Overloaded))?;
        self.receive_list(count, 4, |group| {
            numbers.extend(group.as_chunks().0.iter().map(|&word| u32::from_be_bytes(word)));
            Ok(())
        })?;
        Ok(std::mem::take(&mut numbers))
    }

    /// Fails if the peer has hung up or spoken out of turn. It does not wait for that.
    pub fn expect_silence(&mut self) -> Result<(), Fault> {
        if self.channel.has_spoken() { self.receive(|_| None) } else { Ok(()) }
    }

    /// Tells the peers why the transfer ends, in two codes.
    pub fn report<const N: usize>(mut links: [Option<Self>; N], fault: &Fault) {
        for link in links.iter_mut().flatten() {
            // A peer that is not reading is the one that failed.
            let failure = Frame::Failure(fault.party, fault.cause);
            let _ = link.write(failure, &[], Patience::new(TICK, None));
            link.channel.close();
        }
        let farewell = Patience::new(FAREWELL, None);
        links.iter_mut().flatten().for_each(|link| link.channel.linger(farewell));
    }

    fn send_with(&mut self, frame: Frame, data: &[u8]) -> Result<(), Fault> {
        let Err(error) = self.write(frame, data, self.local.patience()) else { return Ok(()) };
        let fault = self.local.blame(self.peer, Cause::Closed, error);
        // The peer may have said why before it left.
        match self.next_frame(Patience::new(TICK, None)) {
            Err(reported) if reported.reporter.is_some() => Err(reported),
            _ => Err(fault),
        }
    }

    fn write(&mut self, frame: Frame, data: &[u8], patience: Patience) -> io::Result<()> {
        // A frame that is called off takes no number.
        patience.check()?;
        let head = frame.encode(next(&mut self.sequence[0]));
        self.traffic.sent += (head.len() + data.len()) as u64;
        self.channel.write([&head, data], patience)
    }

    fn next_frame(&mut self, patience: Patience) -> Result<Frame, Fault> {
        match Frame::parse(next(&mut self.sequence[1]), |bytes| self.read(bytes, patience))? {
            Ok(Frame::Failure(party, cause)) => Err(party.fault(cause).reported_by(self.peer)),
            parsed => parsed.map_err(|cause| self.peer.fault(cause)),
        }
    }

    fn read(&mut self, bytes: &mut [u8], patience: Patience) -> Result<(), Fault> {
        self.traffic.received += bytes.len() as u64;
        let read = self.channel.read(bytes, patience);
        read.map_err(|error| self.local.blame(self.peer, Cause::Closed, error))
    }
}

fn next(sequence: &mut u16) -> u16 {
    std::mem::replace(sequence, sequence.wrapping_add(1))
}

/// A list travels in groups of as many whole items as fit in a frame, and at least one.
pub fn group_len(length: usize) -> usize {
    (DATA_BYTES / length.max(1)).max(1) * length
}

/// Room for one group of a list of `count` items.
pub fn group_buffer(count: usize, length: usize) -> Result<Zeroizing<Vec<u8>>, verified_ot::Error> {
    let (mut buffer, bytes) = (Vec::new(), group_len(length).min(count.saturating_mul(length)));
    buffer.try_reserve_exact(bytes).map_err(|_| verified_ot::Error::OutOfMemory)?;
    buffer.resize(bytes, 0);
    Ok(Zeroizing::new(buffer))
}
