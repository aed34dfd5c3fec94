//! The RLWE OT and Yao's protocol against the spec, message for message, and the OT's noise.

mod bfv;
mod bristol;
mod circuit_privacy;
mod circuits;
#[path = "../two_party/coins.rs"]
#[allow(dead_code, reason = "the other two-party tests use the rest")]
mod coins;
mod pairs;
mod rlwe;
mod yao;
