//! The queries of a batch: those of its transfers, back to back.

use alloc::vec::Vec;

use verified_ot_kernel::batch::batch_query::Query;

use super::plan::Plan;
use crate::Error;
use crate::shell::Host;

/// Each transfer's q_S: for the sender's eyes only.
pub struct SenderQuery(pub(super) Query<Host>);

/// Each transfer's q_T: for the helper's eyes only.
pub struct HelperQuery(pub(super) Query<Host>);

impl SenderQuery {
    /// Rebuilds a query that was sent as its [`entries`](Self::entries).
    ///
    /// # Errors
    /// If there is not exactly one valid query for each transfer.
    pub fn new(plan: Plan, entries: Vec<u32>) -> Result<Self, Error> {
        Ok(Self(Query::for_sender(plan.0, entries.into())?))
    }

    /// For each transfer, a share (Helix) or a permutation map of n entries (Priority).
    pub fn entries(&self) -> &[u32] {
        &self.0.entries
    }
}

impl HelperQuery {
    /// Rebuilds a query that was sent as its [`entries`](Self::entries).
    ///
    /// # Errors
    /// If there is not exactly one valid query for each transfer.
    pub fn new(plan: Plan, entries: Vec<u32>) -> Result<Self, Error> {
        Ok(Self(Query::for_helper(plan.0, entries.into())?))
    }

    /// For each transfer, a share (Helix) or t positions (Priority).
    pub fn entries(&self) -> &[u32] {
        &self.0.entries
    }
}
