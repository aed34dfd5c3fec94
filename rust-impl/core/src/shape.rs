//! The public sizes of a transfer, and their limits.

use crate::Error;

/// The most messages in a database: 2²⁸.
pub const MAX_MESSAGES: usize = 1 << 28;

/// The longest record: 64 MiB. A message may be one byte longer, for the padding marker.
pub const MAX_RECORD_BYTES: usize = 1 << 26;

/// The most bytes in all of a database's messages, padding included: 64 GiB.
pub const MAX_TOTAL_BYTES: u64 = 1 << 36;

/// The most bytes that one transfer or batch may deliver: 2 GiB. The helper and the receiver each
/// hold that much until it ends.
pub const MAX_REPLY_BYTES: u64 = 1 << 31;

/// A chunk stays in the first-level cache while it passes from party to party.
const CHUNK_BYTES: usize = 32 << 10;

/// How many messages there are and how long each is. All three parties know this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    count: usize,
    length: usize,
}

impl Shape {
    /// The shape of `count` messages of `length` bytes.
    ///
    /// # Errors
    /// If either is zero or the sizes are past a limit.
    pub fn new(count: usize, length: usize) -> Result<Self, Error> {
        if count == 0 {
            Err(Error::NoMessages)
        } else if length == 0 {
            Err(Error::EmptyMessage)
        } else if count > MAX_MESSAGES {
            Err(Error::TooManyMessages { count })
        } else if length > MAX_RECORD_BYTES + 1 {
            Err(Error::RecordTooLong)
        } else if count as u64 * length as u64 > MAX_TOTAL_BYTES {
            Err(Error::DatabaseTooLarge { count, length })
        } else {
            Ok(Self { count, length })
        }
    }

    /// The number of messages: the paper's n.
    pub fn count(self) -> usize {
        self.count
    }

    /// The bytes in each message.
    pub fn length(self) -> usize {
        self.length
    }

    /// The number of pads and of ciphertexts in a Helix transfer: n, rounded up to a power of two.
    pub fn leaves(self) -> usize {
        self.count.next_power_of_two()
    }

    /// A good size for the buffer that carries pads and ciphertexts: as many whole messages as
    /// fit in 32 KiB, and at least one.
    pub fn chunk_len(self) -> usize {
        chunk_len(self.length, self.leaves())
    }

    /// The bytes in `picks` messages, if that is within the limit.
    pub(crate) fn reply_len(self, picks: usize) -> Result<usize, Error> {
        picks
            .checked_mul(self.length)
            .filter(|&bytes| bytes as u64 <= MAX_REPLY_BYTES)
            .ok_or(Error::ReplyTooLarge { picks, length: self.length })
    }
}

pub(crate) fn chunk_len(unit: usize, units: usize) -> usize {
    (CHUNK_BYTES / unit).clamp(1, units) * unit
}
