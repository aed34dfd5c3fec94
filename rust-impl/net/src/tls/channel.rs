//! A TLS connection that carries bytes, and never waits for longer than it is told to.

use std::io::{self, BufReader, ErrorKind, IoSlice, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;

use rustix::event::PollFlags;
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, ClientConnection, Connection, ServerConfig, ServerConnection};

use super::Certificate;
use super::config::REVISION;
use super::socket::{self, Patience, wait};

/// rustls asks for 4 KiB at a time, which would be a system call each.
const READ_BYTES: usize = 64 << 10;

/// An error of the TLS layer is an [`io::Error`] around a [`rustls::Error`].
pub struct Channel {
    tls: Connection,
    socket: BufReader<TcpStream>,
    /// The bytes that went out on the socket, and that came in.
    pub(crate) counted: [u64; 2],
}

impl Channel {
    /// Opens a connection. The [`handshake`](Self::handshake) is still to do.
    pub fn connect(
        address: &str,
        config: Arc<ClientConfig>,
        patience: Patience,
    ) -> io::Result<Self> {
        let socket = socket::connect(address, patience)?;
        let name = ServerName::from(socket.peer_addr()?.ip());
        Self::new(ClientConnection::new(config, name).map_err(io::Error::other)?.into(), socket)
    }

    /// Takes over an accepted connection. The [`handshake`](Self::handshake) is still to do.
    pub fn accept(socket: TcpStream, config: Arc<ServerConfig>) -> io::Result<Self> {
        Self::new(ServerConnection::new(config).map_err(io::Error::other)?.into(), socket)
    }

    fn new(mut tls: Connection, socket: TcpStream) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        socket.set_nodelay(true)?;
        // Each write is taken whole, so a frame can follow one that timed out.
        tls.set_buffer_limit(None);
        Ok(Self { tls, socket: BufReader::with_capacity(READ_BYTES, socket), counted: [0; 2] })
    }

    /// Agrees on keys.
    pub fn handshake(&mut self, patience: Patience) -> io::Result<()> {
        loop {
            while !self.push()? {
                wait(self.socket.get_ref(), PollFlags::OUT, patience)?;
            }
            if !self.tls.is_handshaking() {
                return Ok(());
            }
            self.pull_or_wait(patience)?;
        }
    }

    /// The certificate whose key the peer has shown that it holds.
    pub(crate) fn peer(&self) -> Option<Certificate> {
        self.tls.peer_certificates()?.first().cloned().map(Certificate)
    }

    pub(crate) fn is_revised(&self) -> bool {
        self.tls.alpn_protocol() == Some(REVISION)
    }

    /// The exporter of RFC 8446: bytes that both ends share and neither chose.
    pub(crate) fn export(&self, label: &[u8], context: &[u8]) -> Result<[u8; 32], rustls::Error> {
        self.tls.export_keying_material([0; 32], label, Some(context))
    }

    /// Sends `parts`, or fails with `BrokenPipe` if the peer speaks while that is held up.
    #[cfg(feature = "test-hooks")]
    pub fn write(&mut self, parts: [&[u8]; 2], patience: Patience) -> io::Result<()> {
        self.queue(parts)?;
        self.flush(patience)?.then_some(()).ok_or(ErrorKind::BrokenPipe.into())
    }

    /// Encrypts `parts`, which then wait for a [`flush`](Self::flush).
    pub(crate) fn queue(&mut self, parts: [&[u8]; 2]) -> io::Result<()> {
        let taken = self.tls.writer().write_vectored(&parts.map(IoSlice::new))?;
        if taken < parts[0].len() + parts[1].len() {
            return Err(ErrorKind::WriteZero.into());
        }
        Ok(())
    }

    /// Sends what is queued. Returns `false` if the peer speaks while that is held up.
    pub(crate) fn flush(&mut self, patience: Patience) -> io::Result<bool> {
        while !self.push()? {
            if self.has_spoken() {
                return Ok(false);
            }
            wait(self.socket.get_ref(), PollFlags::OUT | PollFlags::IN, patience)?;
        }
        Ok(true)
    }

    /// Fills `bytes`.
    pub fn read(&mut self, mut bytes: &mut [u8], patience: Patience) -> io::Result<()> {
        while !bytes.is_empty() {
            match self.tls.reader().read(bytes) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(read) => bytes = &mut bytes[read..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.pull_or_wait(patience)?
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Whether a read would get something, if only the end of the stream.
    pub(crate) fn has_spoken(&mut self) -> bool {
        let is_broken = self.tls.wants_read() && self.pull().is_err();
        is_broken || !self.tls.wants_read()
    }

    /// Whether all that the peer will ever send has arrived.
    pub(crate) fn has_said_goodbye(&mut self) -> bool {
        // The goodbye may lie behind data that nobody has read yet. Once rustls holds 16 KiB of that,
        // it refuses more, and the link's owner must read on.
        let _ = self.pull();
        self.tls.process_new_packets().is_ok_and(|io| io.peer_has_closed())
    }

    /// Says goodbye if that takes no wait.
    pub(crate) fn close(&mut self) {
        self.tls.send_close_notify();
        // The peer has all that it needs, or is past helping.
        let _ = self.push();
        let _ = self.socket.get_ref().shutdown(Shutdown::Write);
    }

    /// Discards what arrives until the peer hangs up. To close on unread data would reset the
    /// connection, which can destroy what was sent last.
    pub(crate) fn linger(&mut self, patience: Patience) {
        let mut socket = self.socket.get_ref();
        while wait(socket, PollFlags::IN, patience).is_ok()
            && socket.read(&mut [0; 16 << 10]).is_ok_and(|read| read > 0)
        {}
    }

    /// Writes what is queued, and returns whether that was all.
    pub(crate) fn push(&mut self) -> io::Result<bool> {
        while self.tls.wants_write() {
            match self.tls.write_tls(self.socket.get_mut()) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(false),
                written => self.counted[0] += written? as u64,
            }
        }
        Ok(true)
    }

    /// Decrypts some of what has arrived, and returns whether there was any.
    fn pull(&mut self) -> io::Result<bool> {
        let read = match self.tls.read_tls(&mut self.socket) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
            Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
            read => read?,
        };
        self.counted[1] += read as u64;
        // Even with nothing new: this repeats an error that `has_spoken` met.
        self.tls.process_new_packets().map_err(io::Error::other)?;
        Ok(read > 0)
    }

    fn pull_or_wait(&mut self, patience: Patience) -> io::Result<()> {
        // A peer that floods us with empty records must time out too.
        if self.socket.buffer().is_empty() {
            patience.check()?;
        }
        match self.pull()? {
            true => Ok(()),
            false => wait(self.socket.get_ref(), PollFlags::IN, patience),
        }
    }
}

impl Drop for Channel {
    /// Also delivers the alert that rustls has queued, if the handshake failed.
    fn drop(&mut self) {
        self.close();
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;
    use std::thread;
    use std::time::Duration;

    use super::*;
    use crate::tls::{Identity, client_config, server_config};

    #[test]
    fn a_goodbye_is_heard_behind_unread_data() {
        let patience = Patience::new(Duration::from_secs(30), None);
        let (identity, port) =
            (Identity::generate().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        let (address, config) =
            (port.local_addr().unwrap(), client_config(&identity.certificate(), None));
        let mut client = Channel::connect(&address.to_string(), config, patience).unwrap();
        let mut server =
            Channel::accept(port.accept().unwrap().0, server_config(&identity)).unwrap();
        thread::scope(|scope| {
            scope.spawn(|| server.handshake(patience).unwrap());
            client.handshake(patience).unwrap();
        });

        server.queue([b"reply", b""]).unwrap();
        assert!(server.flush(patience).unwrap());
        while !client.has_spoken() {
            patience.check().unwrap();
        }
        assert!(!client.has_said_goodbye());
        server.close();
        while !client.has_said_goodbye() {
            patience.check().unwrap();
        }
        let mut reply = [0; 5];
        client.read(&mut reply, patience).unwrap();
        assert_eq!(&reply, b"reply");
    }
}
