//! One end of a connection, played by the test. One thread may read while another writes.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, mpsc};

use rustls::Connection;
use verified_ot_two_party::Session;

use super::PATIENCE;
use super::tls::{self, HYBRID, Identity};
use super::wire::{Cause, DATA_BYTES, Frame, PRIORITY_CODE, Party, Type, numbers};

pub struct Peer {
    tls: Mutex<Connection>,
    socket: TcpStream,
    sent: AtomicU16,
    received: AtomicU16,
}

impl Peer {
    pub fn handshake(mut tls: Connection, mut socket: TcpStream) -> io::Result<Self> {
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        tls.set_buffer_limit(None);
        while tls.is_handshaking() || tls.wants_write() {
            tls.complete_io(&mut socket)?;
        }
        Ok(Self { tls: tls.into(), socket, sent: 0.into(), received: 0.into() })
    }

    /// Answers the next connection as the server `name`, with these ALPN `names`.
    pub fn accept(
        door: &mpsc::Receiver<TcpStream>,
        name: &'static str,
        names: &[&str],
    ) -> io::Result<Self> {
        let socket = door.recv_timeout(PATIENCE).map_err(io::Error::other)?;
        Self::handshake(tls::server(Identity::of(name), tls::provider(&[HYBRID]), names), socket)
    }

    pub fn connect(server: SocketAddr, name: Option<&'static str>) -> Self {
        let tls = tls::client(name.map(Identity::of), &[HYBRID]);
        Self::handshake(tls, TcpStream::connect(server).unwrap()).unwrap()
    }

    pub fn connect_revised(server: SocketAddr, name: Option<&'static str>) -> Self {
        let tls = tls::client_with(name.map(Identity::of), tls::provider(&[HYBRID]), &["vot/2"]);
        let peer = Self::handshake(tls, TcpStream::connect(server).unwrap()).unwrap();
        assert_eq!(peer.tls().alpn_protocol(), Some(&b"vot/2"[..]));
        peer
    }

    pub fn tls(&self) -> MutexGuard<'_, Connection> {
        self.tls.lock().unwrap()
    }

    pub fn session(&self) -> Session {
        let label = b"EXPERIMENTAL vot two-party session";
        Session::new(self.tls().export_keying_material([0; 32], label, None).unwrap())
    }

    /// The other end may have left, which the next read will show.
    pub fn write(&self, bytes: &[u8]) {
        let (mut tls, mut records) = (self.tls(), Vec::new());
        tls.writer().write_all(bytes).unwrap();
        while tls.wants_write() {
            tls.write_tls(&mut records).unwrap();
        }
        drop(tls);
        let _ = (&self.socket).write_all(&records);
    }

    pub fn send(&self, kind: Type, body: &[u8]) {
        self.write(&Frame::new(kind, self.sent.fetch_add(1, Relaxed), body).bytes());
    }

    /// In as many frames as it takes.
    pub fn send_data(&self, bytes: &[u8]) {
        bytes.chunks(DATA_BYTES).for_each(|data| self.send(Type::Data, data));
    }

    /// As a receiver: takes the helper's `Terms`, and sends it a query.
    #[track_caller]
    pub fn ask(&self, protocol: u8, entries: &[u32]) {
        self.expect(Type::Terms);
        if protocol == PRIORITY_CODE {
            self.send(Type::Count, &numbers(&[entries.len() as u32]));
        }
        self.send_data(&numbers(entries));
    }

    /// The next frame, or `None` if the connection has ended.
    #[track_caller]
    pub fn next(&self) -> Option<Frame> {
        match Frame::read(self) {
            Ok(frame) => {
                let sequence = self.received.fetch_add(1, Relaxed);
                assert_eq!((frame.version, frame.sequence), (1, sequence));
                Some(frame)
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => panic!("the peer hangs"),
            Err(_) => None,
        }
    }

    /// The body of the next frame.
    #[track_caller]
    pub fn expect(&self, kind: Type) -> Vec<u8> {
        let frame = self.next().unwrap_or_else(|| panic!("closed before {kind:?}"));
        assert_eq!(frame.code, kind as u8, "{kind:?} is due, not {:?}", frame.body.get(..2));
        frame.body
    }

    /// The same, and then the connection must end.
    #[track_caller]
    pub fn expect_last(&self, kind: Type) -> Vec<u8> {
        let body = self.expect(kind);
        assert_eq!(self.next(), None);
        body
    }

    #[track_caller]
    pub fn expect_failure(&self, party: Party, cause: Cause) {
        assert_eq!(self.expect_last(Type::Failure), [party as u8, cause as u8]);
    }

    pub fn close(&self) {
        let _ = self.socket.shutdown(Shutdown::Write);
    }
}

impl Read for &Peer {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.tls().reader().read(bytes) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                read => return read,
            }
            // Wait without the lock.
            match self.socket.peek(&mut [0]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                peeked => peeked?,
            };
            let mut tls = self.tls();
            tls.read_tls(&mut &self.socket)?;
            tls.process_new_packets().map_err(io::Error::other)?;
        }
    }
}
