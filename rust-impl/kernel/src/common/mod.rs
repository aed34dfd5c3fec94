//! What all parties use: sizes, messages, coins and the counting of chunks.

pub mod bytes;
pub mod coins;
pub mod database;
pub mod error;
pub mod masks;
pub mod memory;
pub mod shape;
pub mod stream;
