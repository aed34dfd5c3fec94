//! Yao's protocol, and the reader of its circuits.

mod bristol;
mod circuits;
mod messages;
