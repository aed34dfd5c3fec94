//! IKNP, and its two-round form with a consistency check.

mod cheating;
mod messages;
mod misuse;
mod reuse;
