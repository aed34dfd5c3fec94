//! The memory that a server's transfers may hold together.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Cause, Fault, Party};

/// The stack of a connection's thread, and of one that computes for it.
pub const STACK_BYTES: usize = 256 << 10;

/// What a connection holds until it has a transfer: its thread, and TLS with small frames.
pub const GREETING_BYTES: u64 = STACK_BYTES as u64 + (128 << 10);

/// What any transfer holds: two threads, and two links with a full frame each way.
pub const TRANSFER_BYTES: u64 = 2 * (STACK_BYTES as u64 + (256 << 10));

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
            Err(_) => Err(self.party.fault(Cause::Overloaded).because("past its memory budget")),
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
