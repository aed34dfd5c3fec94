//! Keeps several messages of a stream, in a given order, by whichever oblivious method is quicker.
//! All the memory is taken before the positions are known.

use super::compaction::{Compaction, places_for};
use super::ranked::Ranked;
use super::scan::{ROW_BYTES, Scan};
use crate::common::error::Error;
use crate::common::shape::Shape;
use crate::common::stream::Stream;
use crate::shell::Shell;

/// Up to here, a pass for each slot is quicker than a network.
const MOST_SCANNED: usize = 16;

/// No more memory than this is taken by [`Keep::reserve`].
pub fn keep_bytes(shape: Shape, slots: usize) -> u64 {
    let (messages, length) = if slots <= MOST_SCANNED {
        (slots, shape.length.max(ROW_BYTES + ROW_BYTES / 2))
    } else {
        (slots + places_for(slots), shape.length)
    };
    messages as u64 * length as u64 + 12 * slots as u64
}

/// Either the scan or the compaction has all the slots.
pub struct Keep<S: Shell> {
    pub stream: Stream,
    ranked: Ranked<S>,
    is_scanned: bool,
    scan: Scan<S>,
    compaction: Compaction<S>,
}

impl<S: Shell> Keep<S> {
    pub fn reserve(shape: Shape, slots: usize) -> Result<Self, Error> {
        shape.reply_len(slots)?;
        let is_scanned = slots <= MOST_SCANNED;
        let scanned = if is_scanned { slots } else { 0 };
        Ok(Self {
            stream: Stream::new(shape.count, shape.length),
            scan: Scan::<S>::reserve(shape.count, shape.length, scanned)?,
            compaction: Compaction::<S>::reserve(shape, slots - scanned)?,
            ranked: Ranked::<S>::reserve(slots)?,
            is_scanned,
        })
    }

    /// Takes a position below 2³¹ for each slot. Returns all ones if only fillers are repeated; if
    /// not, what is kept means nothing. A filler keeps zeros.
    pub fn aim(&mut self, positions: &[u32]) -> u32 {
        if self.is_scanned {
            self.scan.positions.copy_from_slice(positions);
        }
        self.ranked.set(positions);
        self.ranked.are_distinct()
    }

    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        let first = self.stream.advance(chunk.len())?;
        if self.is_scanned {
            self.scan.absorb(first, chunk);
        } else {
            self.compaction.absorb(&self.ranked.positions, first, chunk);
        }
        Ok(())
    }

    /// A message for each slot.
    pub fn finish(self) -> Result<S::Bytes, Error> {
        self.stream.finish()?;
        if self.is_scanned {
            return Ok(self.scan.finish());
        }
        let mut kept = self.compaction.kept;
        self.ranked.restore(&mut kept, self.stream.unit);
        Ok(kept)
    }
}
