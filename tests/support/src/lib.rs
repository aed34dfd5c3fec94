//! What the tests and the benchmarks share. A helper that meets anything unexpected panics.

#![allow(missing_docs, reason = "no product uses this crate")]

pub mod bench;
pub mod bristol;
#[cfg(feature = "coins")]
pub mod coins;
pub mod parties;
mod process;
mod sandbox;
pub mod wire;

use std::collections::BTreeSet;
use std::fmt::Display;

use fastrand::Rng;

pub use crate::process::{Outcome, PATIENCE, Process, Server};
pub use crate::sandbox::{Sandbox, key_files};

/// The error of `$result` must match the pattern.
#[macro_export]
macro_rules! assert_refused {
    ($result:expr, $error:pat) => {
        let error = $result.err();
        assert!(matches!(error, Some($error)), "{error:?}");
    };
}

/// Each size, one less and one more; but not zero.
pub fn around(sizes: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
    let near = sizes.into_iter().flat_map(|size| size.saturating_sub(1)..=size + 1);
    near.filter(|&size| size > 0).collect()
}

pub fn random_bytes(length: usize, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = vec![0; length];
    rng.fill(&mut bytes);
    bytes
}

pub fn random_messages(n: usize, length: usize, rng: &mut Rng) -> Vec<Vec<u8>> {
    (0..n).map(|_| random_bytes(length, rng)).collect()
}

/// `t` distinct numbers below `n`, in random order.
pub fn distinct(t: usize, n: usize, rng: &mut Rng) -> Vec<usize> {
    let mut numbers = Vec::from_iter(0..n);
    rng.shuffle(&mut numbers);
    numbers.truncate(t);
    numbers
}

/// Each item on a line of its own, as in a file of picks.
pub fn lines(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| format!("{item}\n")).collect()
}
