//! What a run keeps secret and what it sends.

use std::error::Error;

use crate::Outcome;
use crate::memcheck::{count_leaks, make_public, make_secret};

/// Fails unless `run` succeeds, with just that many leaks.
pub fn expect<E: Error + 'static>(
    allowed: usize,
    name: &str,
    run: impl FnOnce() -> Result<(), E>,
) -> Outcome<()> {
    let (result, leaks) = count_leaks(run);
    result?;
    if leaks == allowed { Ok(()) } else { Err(format!("{name}: {leaks} leaks").into()) }
}

pub fn secret<T: Copy>(items: &[T]) -> Vec<T> {
    let mut items = items.to_vec();
    make_secret(&mut items);
    items
}

/// Also for an output, and for a sender's share, on which its accesses do depend.
pub fn sent<T: Copy>(message: &[T]) -> Vec<T> {
    let mut message = message.to_vec();
    make_public(&mut message);
    message
}
