//! How many picks the parties work for.

use verified_ot_kernel::watched::bound as kernel;

use crate::Shape;

/// The most slots in a new [`Bound`]: 2²⁰. To sort more would hold up every small transfer.
pub const MAX_SLOTS: usize = kernel::MAX_SLOTS;

/// The public terms of a transfer, and the number of *slots* that follows from them. Each slot holds
/// a pick or a filler, and costs the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound(pub(super) kernel::Bound);

impl Bound {
    /// There is a slot for each pick that the sender allows, up to [`MAX_SLOTS`] and up to 256 MiB of
    /// messages, and always one.
    pub fn new(shape: Shape, max_picks: usize) -> Self {
        Self(kernel::Bound::new(shape.0, max_picks))
    }

    /// The same terms, with a slot for each of `picks` as far as the sender allows. A sender may
    /// notice the slots that this adds, though not what is in them.
    #[must_use]
    pub fn covering(self, picks: usize) -> Self {
        Self(self.0.covering(picks))
    }

    /// The number of picks that the parties work for.
    pub fn slots(self) -> usize {
        self.0.slots
    }

    /// The most memory that a [`Helper`](super::Helper) takes.
    pub fn helper_bytes(self) -> u64 {
        self.0.helper_bytes()
    }
}
