//! What `--stats` prints.

use std::io::{self, Write};

/// What the receiver sent and received.
#[derive(Clone, Copy)]
pub struct Bytes {
    pub sent: u64,
    pub received: u64,
}

/// The receiver's bytes, peer by peer.
pub struct Stats {
    pub sender: Bytes,
    pub helper: Option<Bytes>,
    /// The totals on the sockets, if there were any.
    pub with_tls: Option<Bytes>,
}

impl Stats {
    pub fn print(&self) {
        let Bytes { sent: to_sender, received: from_sender } = self.sender;
        let mut text = match self.helper {
            Some(Bytes { sent: to_helper, received: from_helper }) => {
                let (sent, received) = (to_sender + to_helper, from_sender + from_helper);
                format!(
                    "sent {sent} bytes: {to_sender} to the sender, {to_helper} to the helper\n\
                     received {received} bytes: {from_sender} from the sender, {from_helper} from the helper\n"
                )
            }
            None => format!(
                "sent {to_sender} bytes to the sender\nreceived {from_sender} bytes from the sender\n"
            ),
        };
        if let Some(Bytes { sent, received }) = self.with_tls {
            text += &format!("with TLS and its handshakes: {sent} out, {received} in\n");
        }
        // The records are written, so a standard error that is gone is no failure.
        let _ = io::stderr().write_all(text.as_bytes());
    }
}
