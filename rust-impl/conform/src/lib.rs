//! The conformance kit behind `vot conform`. It is a part of that command, with no stable API.

#![allow(missing_docs, reason = "not a public API")]

pub mod cases;
pub mod check;
pub mod differential;
mod examiner;
pub mod peer;
pub mod process;
pub mod randomness;
pub mod report;
pub mod two_party;
pub mod vectors;
