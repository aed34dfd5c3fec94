//! What the families share: primitives, secrets, and transfers by any two-party protocol.

pub mod pairs;
mod primitives;
mod records;
mod secrets;
