//! The memory that a server's connections and transfers may hold together.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Cause, Fault, Party};

pub struct Budget {
    party: Party,
    limit: u64,
    used: AtomicU64,
}

impl Budget {
    pub fn new(party: Party, limit: u64) -> Self {
        Self { party, limit, used: 0.into() }
    }

    /// Sets `bytes` aside for a transfer, or refuses at once. The sender sees a helper's refusal,
    /// so `bytes` must follow from the public terms alone.
    pub fn reserve(&self, bytes: u64) -> Result<Reservation<'_>, Fault> {
        let add = |used: u64| used.checked_add(bytes).filter(|&sum| sum <= self.limit);
        match self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add) {
            Ok(_) => Ok(Reservation { budget: self, bytes }),
            Err(_) => Err(self.party.fault(Cause::Overloaded)),
        }
    }
}

/// Counts against its budget until it is dropped.
#[must_use]
pub struct Reservation<'a> {
    budget: &'a Budget,
    bytes: u64,
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
