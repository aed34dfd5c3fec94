//! The RLWE OT, its extension and its noise.

mod bfv;
mod circuit_privacy;
mod messages;
