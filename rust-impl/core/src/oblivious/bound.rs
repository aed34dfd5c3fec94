//! How many picks the parties work for.

use crate::Shape;
use crate::kernel::keep::Keep;

/// The most bytes of messages that a party keeps for picks that may not exist.
const MOST_BYTES: usize = 256 << 20;

/// The most slots in a new [`Bound`]: 2²⁰. To sort more would hold up every small transfer.
pub const MAX_SLOTS: usize = 1 << 20;

/// The public terms of a transfer, and the number of *slots* that follows from them. Each slot holds
/// a pick or a filler, and costs the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    pub(super) shape: Shape,
    pub(super) max_picks: usize,
    slots: usize,
}

impl Bound {
    /// There is a slot for each pick that the sender allows, up to [`MAX_SLOTS`] and up to 256 MiB of
    /// messages, and always one.
    pub fn new(shape: Shape, max_picks: usize) -> Self {
        let max_picks = max_picks.clamp(1, shape.count());
        let slots = max_picks.min(MAX_SLOTS).min(MOST_BYTES / shape.length());
        Self { shape, max_picks, slots }
    }

    /// The same terms, with a slot for each of `picks` as far as the sender allows. A sender may
    /// notice the slots that this adds, though not what is in them.
    #[must_use]
    pub fn covering(self, picks: usize) -> Self {
        Self { slots: picks.clamp(self.slots, self.max_picks), ..self }
    }

    /// The number of picks that the parties work for.
    pub fn slots(self) -> usize {
        self.slots
    }

    /// The most memory that a [`Helper`](super::Helper) takes.
    pub fn helper_bytes(self) -> u64 {
        Keep::bytes(self.shape, self.slots) + 4 * self.slots as u64
    }
}
