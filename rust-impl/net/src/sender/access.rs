//! Who may fetch, and how often.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::link::lock;
use crate::{Cause, Certificate, Fault, Party};

/// The receivers that a sender serves. It counts their transfers in memory only.
pub struct Access {
    accounts: Accounts,
    max_transfers: u64,
    max_connections_each: Option<usize>,
    connected: Mutex<HashMap<Client, usize>>,
}

/// Whose connections count together.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Client {
    Named(Certificate),
    Anonymous(IpAddr),
}

enum Accounts {
    Each(HashMap<Certificate, AtomicU64>),
    Shared(AtomicU64),
}

impl Access {
    /// Serves those who hold the key of one of these certificates.
    pub fn only(receivers: impl IntoIterator<Item = Certificate>) -> Self {
        let accounts = receivers.into_iter().map(|receiver| (receiver, 0.into())).collect();
        Self::new(Accounts::Each(accounts))
    }

    /// Serves anyone. The helper could then pose as a receiver, and read the whole database in one
    /// transfer.
    pub fn anyone() -> Self {
        Self::new(Accounts::Shared(0.into()))
    }

    fn new(accounts: Accounts) -> Self {
        let connected = Mutex::default();
        Self { accounts, max_transfers: u64::MAX, max_connections_each: None, connected }
    }

    /// Limits the transfers of each receiver or, for [`anyone`](Self::anyone), of all together.
    /// There is no limit by default.
    #[must_use]
    pub fn max_transfers(self, max_transfers: u64) -> Self {
        Self { max_transfers, ..self }
    }

    /// The most connections at a time with one certificate or, with none, from one address. By
    /// default it is three quarters of the sender's, or all of them if only one receiver is allowed.
    #[must_use]
    pub fn max_connections_each(self, max_connections: usize) -> Self {
        Self { max_connections_each: Some(max_connections), ..self }
    }

    /// Refuses a stranger, and a receiver that has no transfer left or has its share of the `slots`.
    pub(super) fn admit(
        &self,
        receiver: Option<Certificate>,
        address: IpAddr,
        slots: usize,
    ) -> Result<Account<'_>, Fault> {
        let used = match &self.accounts {
            Accounts::Each(accounts) => receiver.as_ref().and_then(|named| accounts.get(named)),
            Accounts::Shared(used) => Some(used),
        };
        let used = used.ok_or(Party::Receiver.fault(Cause::NotAllowed))?;
        if used.load(Ordering::Relaxed) >= self.max_transfers {
            return Err(Party::Receiver.fault(Cause::QuotaSpent));
        }
        let client = receiver.map_or(Client::Anonymous(address), Client::Named);
        let (mut connected, share) = (lock(&self.connected), self.share(slots));
        if connected.get(&client).copied().unwrap_or(0) >= share {
            let fault = Party::Receiver.fault(Cause::Overloaded);
            return Err(fault.because(format_args!("it has its share of {share}")));
        }
        *connected.entry(client.clone()).or_default() += 1;
        Ok(Account { access: self, client, used })
    }

    fn share(&self, slots: usize) -> usize {
        self.max_connections_each.unwrap_or(match &self.accounts {
            Accounts::Each(accounts) if accounts.len() == 1 => slots,
            _ => (slots - slots.div_ceil(4)).max(1),
        })
    }
}

/// Counts as one of its receiver's connections until it is dropped.
pub(super) struct Account<'a> {
    access: &'a Access,
    client: Client,
    used: &'a AtomicU64,
}

impl Account<'_> {
    /// Takes one transfer, for good. Other connections may have taken the last since admission.
    pub fn charge(&self) -> Result<(), Fault> {
        let add_one = |used| (used < self.access.max_transfers).then(|| used + 1);
        match self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add_one) {
            Ok(_) => Ok(()),
            Err(_) => Err(Party::Receiver.fault(Cause::QuotaSpent)),
        }
    }
}

impl Drop for Account<'_> {
    fn drop(&mut self) {
        let mut connected = lock(&self.access.connected);
        match connected.get_mut(&self.client) {
            Some(open @ 2..) => *open -= 1,
            _ => drop(connected.remove(&self.client)),
        }
    }
}
