//! Keeps t messages of a stream, in a given order. Its branches and addresses depend on which.

use super::ranked::Ranked;
use crate::common::bytes::word_at;
use crate::common::error::Error;
use crate::common::memory::zero_bytes;
use crate::common::shape::Shape;
use crate::common::stream::Stream;
use crate::shell::Shell;

pub struct Gather<S: Shell> {
    pub stream: Stream,
    wanted: Ranked<S>,
    /// How many of them have gone by.
    found: usize,
    kept: S::Bytes,
}

impl<S: Shell> Gather<S> {
    pub fn new(shape: Shape, wanted: Ranked<S>) -> Result<Self, Error> {
        let kept = zero_bytes::<S>(shape.reply_len(wanted.positions.len())?)?;
        Ok(Self { stream: Stream::new(shape.count, shape.length), wanted, found: 0, kept })
    }

    #[inline(always)]
    fn copy_wanted(&mut self, first: usize, chunk: &[u8], length: usize) {
        let (positions, slots) = (&*self.wanted.positions, &*self.wanted.slots);
        let (end, mut rank) = (self.stream.done, self.found);
        while rank < positions.len() && (positions[rank] as usize) < end {
            let from = (positions[rank] as usize - first) * length;
            let to = word_at(slots, rank) as usize * length;
            self.kept[to..to + length].copy_from_slice(&chunk[from..from + length]);
            rank += 1;
        }
        self.found = rank;
    }

    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        let first = self.stream.advance(chunk.len())?;
        let length = self.stream.unit;
        if length == 16 {
            self.copy_wanted(first, chunk, 16);
        } else {
            self.copy_wanted(first, chunk, length);
        }
        Ok(())
    }

    /// A message for each slot.
    pub fn finish(self) -> Result<S::Bytes, Error> {
        self.stream.finish()?;
        Ok(self.kept)
    }
}
