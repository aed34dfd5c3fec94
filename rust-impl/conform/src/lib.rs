//! The conformance kit behind `vot conform`. It is a part of that command, with no stable API.

#![allow(missing_docs, reason = "not a public API")]

pub mod check;
pub mod peer;
pub mod randomness;
