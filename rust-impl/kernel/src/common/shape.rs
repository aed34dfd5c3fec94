//! The public sizes of a transfer, and their limits.

use super::error::Error;

pub const MAX_MESSAGES: usize = 1 << 28;
pub const MAX_RECORD_BYTES: usize = 1 << 26;
pub const MAX_TOTAL_BYTES: u64 = 1 << 36;
pub const MAX_REPLY_BYTES: usize = 1 << 31;

/// How many messages there are, and how long each is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub count: usize,
    pub length: usize,
}

impl Shape {
    #[inline]
    pub fn new(count: usize, length: usize) -> Result<Self, Error> {
        if count == 0 {
            Err(Error::NoMessages)
        } else if length == 0 {
            Err(Error::EmptyMessage)
        } else if count > MAX_MESSAGES {
            Err(Error::TooManyMessages(count))
        } else if length > MAX_RECORD_BYTES + 1 {
            Err(Error::RecordTooLong)
        } else if count as u64 * length as u64 > MAX_TOTAL_BYTES {
            Err(Error::DatabaseTooLarge(count, length))
        } else {
            Ok(Self { count, length })
        }
    }

    /// The number of leaves of Helix's tree.
    #[inline]
    pub fn leaves(self) -> usize {
        self.count.next_power_of_two()
    }

    /// The number of levels of that tree.
    #[inline]
    pub fn height(self) -> u32 {
        self.leaves().ilog2()
    }

    /// The bytes in `picks` messages, if that is within the limit.
    #[inline]
    pub fn reply_len(self, picks: usize) -> Result<usize, Error> {
        if picks > MAX_REPLY_BYTES / self.length {
            return Err(Error::ReplyTooLarge(picks, self.length));
        }
        Ok(picks * self.length)
    }

    #[inline]
    pub fn require_same(self, other: Self) -> Result<(), Error> {
        if self.count != other.count || self.length != other.length {
            return Err(Error::ShapeMismatch);
        }
        Ok(())
    }
}
