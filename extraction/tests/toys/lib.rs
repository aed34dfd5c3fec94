//! Stand-ins in the subset, which the tests compile and extract. Only Coq runs them.

#![allow(
    clippy::len_zero,
    clippy::manual_is_multiple_of,
    clippy::needless_range_loop,
    reason = "these lints suggest methods outside the subset"
)]

pub mod toy;
