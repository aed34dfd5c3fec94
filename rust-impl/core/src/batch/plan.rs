//! The public description of a batch.

use crate::stream::Stream;
use crate::{Error, Protocol, Shape, shape};

/// Which protocol a batch runs, how often, and on what sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub(super) protocol: Protocol,
    /// The messages of one transfer.
    pub(super) shape: Shape,
    /// The messages of all transfers.
    pub(super) database: Shape,
    pub(super) picks_each: usize,
    pub(super) transfers: usize,
}

impl Plan {
    /// `transfers` runs of Helix OT, each on messages of this `shape`.
    ///
    /// # Errors
    /// If there are no transfers, or together they are past a limit of this crate.
    pub fn helix(shape: Shape, transfers: usize) -> Result<Self, Error> {
        Self::new(Protocol::Helix, shape, 1, transfers)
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
        Self::new(Protocol::Priority, shape, t, transfers)
    }

    fn new(
        protocol: Protocol,
        shape: Shape,
        picks_each: usize,
        transfers: usize,
    ) -> Result<Self, Error> {
        if picks_each == 0 {
            return Err(Error::NoPicks);
        }
        let database = Shape::new(shape.count().saturating_mul(transfers), shape.length())?;
        shape.reply_len(picks_each.saturating_mul(transfers))?;
        let plan = Self { protocol, shape, database, picks_each, transfers };
        // A chunk holds a whole transfer, so the same limit bounds that.
        shape.reply_len(plan.width())?;
        Ok(plan)
    }

    /// A good size for the buffer that carries pads and ciphertexts: as many whole transfers as
    /// fit in 32 KiB, and at least one.
    pub fn chunk_len(self) -> usize {
        shape::chunk_len(self.width() * self.shape.length(), self.transfers)
    }

    /// The number of pads in one transfer.
    #[inline(always)]
    pub(super) fn width(self) -> usize {
        self.protocol.ciphertexts(self.shape)
    }

    pub(super) fn stream(self) -> Stream {
        Stream::new(self.transfers, self.width() * self.shape.length())
    }
}
