//! The kernel's count of chunks, for the protocols with no helper.

use core::ops::Range;

use verified_ot_kernel::common::stream as kernel;

use crate::Error;

/// A stream of equal units that arrives in chunks.
pub struct Stream(kernel::Stream);

impl Stream {
    /// Awaits this many `units` of `unit` bytes.
    pub fn new(units: usize, unit: usize) -> Self {
        Self(kernel::Stream::new(units, unit))
    }

    /// Counts `chunk` in, and returns the numbers of its units.
    pub fn advance(&mut self, chunk: &[u8]) -> Result<Range<usize>, Error> {
        Ok(self.0.advance(chunk.len())?..self.0.done)
    }

    /// As much of `buffer` as the stream still needs, in whole units; nothing once it is complete.
    pub fn next_chunk<'b>(&self, buffer: &'b mut [u8]) -> Result<Option<&'b mut [u8]>, Error> {
        Ok(chunk(self.0.next_len(buffer.len())?, buffer))
    }

    /// Fails if units are missing.
    pub fn finish(&self) -> Result<(), Error> {
        Ok(self.0.finish()?)
    }
}

/// The first `len` bytes of `buffer`. The kernel ends a stream with a length of zero.
pub(crate) fn chunk(len: usize, buffer: &mut [u8]) -> Option<&mut [u8]> {
    (len > 0).then(|| &mut buffer[..len])
}
