//! Searches for counterexamples to the theorems in `proofs/coq/Theorems/`, on the compiled code.
//!
//! Each public function is named after a theorem. It tries a few small cases that meet the
//! theorem's hypotheses, and returns as its error one that contradicts the statement as written.
//! To find none shows nothing.
//!
//! `rustc` compiles this against each mutant, with a `main` that calls some of those functions. So
//! it uses no crate but those that are mutated.

#[macro_use]
mod claim;
#[cfg(test)]
mod errata;
mod library;
mod space;
mod three_party;
mod toys;
mod two_party;

pub use claim::{Search, report};
pub use library::*;
pub use three_party::*;
pub use two_party::*;
