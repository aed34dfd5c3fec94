//! The public sizes of a transfer, and their limits.

use verified_ot_kernel::common::shape as kernel;

use crate::Error;

/// The most messages in a database: 2²⁸.
pub const MAX_MESSAGES: usize = kernel::MAX_MESSAGES;

/// The longest record: 64 MiB. A message may be one byte longer, for the padding marker.
pub const MAX_RECORD_BYTES: usize = kernel::MAX_RECORD_BYTES;

/// The most bytes in all of a database's messages, padding included: 64 GiB.
pub const MAX_TOTAL_BYTES: u64 = kernel::MAX_TOTAL_BYTES;

/// The most bytes that one transfer or batch may deliver: 2 GiB. The helper and the receiver each
/// hold that much until it ends.
pub const MAX_REPLY_BYTES: u64 = kernel::MAX_REPLY_BYTES as u64;

/// A chunk stays in the first-level cache while it passes from party to party.
const CHUNK_BYTES: usize = 32 << 10;

/// How many messages there are and how long each is. All three parties know this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(pub(crate) kernel::Shape);

impl Shape {
    /// The shape of `count` messages of `length` bytes.
    ///
    /// # Errors
    /// If either is zero or the sizes are past a limit.
    pub fn new(count: usize, length: usize) -> Result<Self, Error> {
        Ok(Self(kernel::Shape::new(count, length)?))
    }

    /// The number of messages: the paper's n.
    pub fn count(self) -> usize {
        self.0.count
    }

    /// The bytes in each message.
    pub fn length(self) -> usize {
        self.0.length
    }

    /// The number of pads and of ciphertexts in a Helix transfer: n, rounded up to a power of two.
    pub fn leaves(self) -> usize {
        self.0.leaves()
    }

    /// A good size for the buffer that carries pads and ciphertexts: as many whole messages as
    /// fit in 32 KiB, and at least one.
    pub fn chunk_len(self) -> usize {
        chunk_len(self.length(), self.leaves())
    }
}

pub(crate) fn chunk_len(unit: usize, units: usize) -> usize {
    (CHUNK_BYTES / unit).clamp(1, units) * unit
}
