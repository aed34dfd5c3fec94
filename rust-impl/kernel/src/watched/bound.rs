//! How many picks the parties work for.

use crate::common::shape::Shape;
use crate::select::keep::keep_bytes;

/// The most bytes of messages that a party keeps for picks that may not exist.
const MOST_BYTES: usize = 256 << 20;

pub const MAX_SLOTS: usize = 1 << 20;

/// The public terms of a transfer, and the number of slots that follows from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    pub shape: Shape,
    pub max_picks: usize,
    pub slots: usize,
}

impl Bound {
    pub fn new(shape: Shape, allowed: usize) -> Self {
        let max_picks = allowed.max(1).min(shape.count);
        Self { shape, max_picks, slots: max_picks.min(MAX_SLOTS).min(MOST_BYTES / shape.length) }
    }

    /// The same terms, with a slot for each of `picks` as far as the sender allows.
    pub fn covering(self, picks: usize) -> Self {
        let slots = picks.max(self.slots).min(self.max_picks);
        Self { shape: self.shape, max_picks: self.max_picks, slots }
    }

    pub fn helper_bytes(self) -> u64 {
        keep_bytes(self.shape, self.slots) + 4 * self.slots as u64
    }
}
