//! What `--stats` prints.

use std::io::{self, Write};

/// The receiver's bytes each way.
#[derive(Default)]
pub struct Stats {
    pub to_sender: u64,
    pub to_helper: u64,
    pub from_sender: u64,
    pub from_helper: u64,
    /// The totals on the sockets, sent and received, if there were any.
    pub with_tls: Option<(u64, u64)>,
}

impl Stats {
    pub fn print(&self) {
        let Self { to_sender, to_helper, from_sender, from_helper, with_tls } = self;
        let (sent, received) = (to_sender + to_helper, from_sender + from_helper);
        let mut text = format!(
            "sent {sent} bytes: {to_sender} to the sender, {to_helper} to the helper\n\
             received {received} bytes: {from_sender} from the sender, {from_helper} from the helper\n"
        );
        if let Some((sent, received)) = with_tls {
            text += &format!("with TLS and its handshakes: {sent} out, {received} in\n");
        }
        // The records are written, so a standard error that is gone is no failure.
        let _ = io::stderr().write_all(text.as_bytes());
    }
}
