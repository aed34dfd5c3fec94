//! Who may fetch, and how often.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Cause, Certificate, Fault, Party};

/// The receivers that a sender serves. It counts their transfers in memory only.
pub struct Access {
    accounts: Accounts,
    max_transfers: u64,
}

enum Accounts {
    Each(HashMap<Certificate, AtomicU64>),
    Shared(AtomicU64),
}

impl Access {
    /// Serves those who hold the key of one of these certificates.
    pub fn only(receivers: impl IntoIterator<Item = Certificate>) -> Self {
        let accounts = receivers.into_iter().map(|receiver| (receiver, 0.into())).collect();
        Self { accounts: Accounts::Each(accounts), max_transfers: u64::MAX }
    }

    /// Serves anyone. The helper could then pose as a receiver, and read the whole database in one
    /// transfer.
    pub fn anyone() -> Self {
        Self { accounts: Accounts::Shared(0.into()), max_transfers: u64::MAX }
    }

    /// Limits the transfers of each receiver or, for [`anyone`](Self::anyone), of all together.
    /// There is no limit by default.
    #[must_use]
    pub fn max_transfers(self, max_transfers: u64) -> Self {
        Self { max_transfers, ..self }
    }

    /// Refuses a stranger, and a receiver that has no transfer left.
    pub(super) fn admit(&self, receiver: Option<Certificate>) -> Result<Account<'_>, Fault> {
        let used = match &self.accounts {
            Accounts::Each(accounts) => receiver.and_then(|receiver| accounts.get(&receiver)),
            Accounts::Shared(used) => Some(used),
        };
        let used = used.ok_or(Party::Receiver.fault(Cause::NotAllowed))?;
        match used.load(Ordering::Relaxed) < self.max_transfers {
            true => Ok(Account { used, limit: self.max_transfers }),
            false => Err(Party::Receiver.fault(Cause::QuotaSpent)),
        }
    }
}

pub(super) struct Account<'a> {
    used: &'a AtomicU64,
    limit: u64,
}

impl Account<'_> {
    /// Takes one transfer, for good. Other connections may have taken the last since admission.
    pub fn charge(self) -> Result<(), Fault> {
        let add_one = |used| (used < self.limit).then(|| used + 1);
        match self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add_one) {
            Ok(_) => Ok(()),
            Err(_) => Err(Party::Receiver.fault(Cause::QuotaSpent)),
        }
    }
}
