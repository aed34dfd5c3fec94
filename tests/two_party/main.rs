//! The two-party library against the spec, message for message, and against peers that cheat.

mod base;
mod cheating;
mod coins;
mod extension;
mod misuse;
mod primitives;
mod records;
mod reuse;
mod uniformity;
