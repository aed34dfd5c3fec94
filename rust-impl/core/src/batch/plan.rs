//! The public description of a batch.

use verified_ot_kernel::batch::plan as kernel;

use crate::{Error, Shape, shape};

/// Which protocol a batch runs, how often, and on what sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan(pub(super) kernel::Plan);

impl Plan {
    /// `transfers` runs of Helix OT, each on messages of this `shape`.
    ///
    /// # Errors
    /// If there are no transfers, or together they are past a limit of this crate.
    pub fn helix(shape: Shape, transfers: usize) -> Result<Self, Error> {
        Ok(Self(kernel::Plan::helix(shape.0, transfers)?))
    }

    /// `transfers` runs of Supersonic OT, each on two messages of `length` bytes.
    ///
    /// # Errors
    /// As for [`helix`](Self::helix).
    pub fn supersonic(length: usize, transfers: usize) -> Result<Self, Error> {
        Self::helix(Shape::new(2, length)?, transfers)
    }

    /// `transfers` runs of Priority OT, each for `t` messages of this `shape`.
    ///
    /// The sender need not learn t. Its query does not depend on it, so the sender's copy of the
    /// plan may say 1.
    ///
    /// # Errors
    /// As for [`helix`](Self::helix), and if `t` is zero.
    pub fn priority(shape: Shape, t: usize, transfers: usize) -> Result<Self, Error> {
        Ok(Self(kernel::Plan::priority(shape.0, t, transfers)?))
    }

    /// A good size for the buffer that carries pads and ciphertexts: as many whole transfers as
    /// fit in 32 KiB, and at least one.
    pub fn chunk_len(self) -> usize {
        shape::chunk_len(self.0.stream().unit, self.0.transfers)
    }
}
