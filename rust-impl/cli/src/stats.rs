//! What `--stats` prints.

use std::fmt::Display;
use std::io::{self, Write};

/// What a party sent and received.
#[derive(Clone, Copy)]
pub struct Bytes {
    pub sent: u64,
    pub received: u64,
}

/// One party's bytes, to and from the other and the helper.
pub struct Stats {
    pub peer: Bytes,
    pub helper: Option<Bytes>,
    /// The totals on the sockets, if there were any.
    pub with_tls: Option<Bytes>,
}

impl Stats {
    pub fn print(&self, peer: impl Display) {
        let Bytes { sent: to_peer, received: from_peer } = self.peer;
        let mut text = match self.helper {
            Some(Bytes { sent: to_helper, received: from_helper }) => {
                let (sent, received) = (to_peer + to_helper, from_peer + from_helper);
                format!(
                    "sent {sent} bytes: {to_peer} to {peer}, {to_helper} to the helper\n\
                     received {received} bytes: {from_peer} from {peer}, {from_helper} from the helper\n"
                )
            }
            None => {
                format!("sent {to_peer} bytes to {peer}\nreceived {from_peer} bytes from {peer}\n")
            }
        };
        if let Some(Bytes { sent, received }) = self.with_tls {
            text += &format!("with TLS and its handshakes: {sent} out, {received} in\n");
        }
        // The output is written, so a standard error that is gone is no failure.
        let _ = io::stderr().write_all(text.as_bytes());
    }
}
