//! Keeps count of a stream of equal units that arrives in chunks.

use core::ops::Range;

use rand_core::TryCryptoRng;

use crate::{Error, coins};

/// A unit is a message or, in a batch, all the messages of one transfer.
pub struct Stream {
    unit: usize,
    pending: Range<usize>,
}

impl Stream {
    /// Awaits this many `units` of `unit` bytes.
    pub fn new(units: usize, unit: usize) -> Self {
        Self { unit, pending: 0..units }
    }

    /// Counts `chunk` in, and returns the numbers of its units.
    pub fn advance(&mut self, chunk: &[u8]) -> Result<Range<usize>, Error> {
        let units = whole_units(chunk.len(), self.unit)?;
        if units > self.pending.len() {
            return Err(Error::TooMuchData);
        }
        let first = self.pending.start;
        self.pending.start += units;
        Ok(first..first + units)
    }

    /// As much of `buffer` as the stream still needs, in whole units; nothing once it is complete.
    pub fn next_chunk<'b>(&self, buffer: &'b mut [u8]) -> Result<Option<&'b mut [u8]>, Error> {
        if self.pending.is_empty() {
            return Ok(None);
        }
        if buffer.len() < self.unit {
            return Err(Error::BufferTooSmall { unit: self.unit });
        }
        let units = self.pending.len().min(buffer.len() / self.unit);
        Ok(Some(&mut buffer[..units * self.unit]))
    }

    /// The next chunk, filled with random bytes and not yet counted in.
    pub(crate) fn draw<'b>(
        &self,
        rng: &mut (impl TryCryptoRng + ?Sized),
        buffer: &'b mut [u8],
    ) -> Result<Option<&'b mut [u8]>, Error> {
        self.next_chunk(buffer)?.map(|chunk| coins::fill(rng, chunk).map(|()| chunk)).transpose()
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.pending.start > 0
    }

    /// Fails if units are missing.
    pub fn finish(&self) -> Result<(), Error> {
        if self.pending.is_empty() { Ok(()) } else { Err(Error::Incomplete) }
    }
}

pub(crate) fn whole_units(bytes: usize, unit: usize) -> Result<usize, Error> {
    if bytes.is_multiple_of(unit) { Ok(bytes / unit) } else { Err(Error::Ragged { bytes, unit }) }
}
