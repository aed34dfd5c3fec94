//! TLS 1.3 with X25519MLKEM768 and pinned certificates. Nothing else can be negotiated.

mod channel;
mod config;
mod identity;
mod socket;

pub use channel::Channel;
pub use config::{client_config, server_config};
pub use identity::{Certificate, Endpoint, Identity, KeyError};
pub use socket::{Patience, TICK, is_shortage, once_listening, wait};
