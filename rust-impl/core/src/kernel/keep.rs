//! Keeps several messages of a stream, in a given order, with no branch or address that depends on
//! which. All the memory is taken before the positions are known.

use super::compact::Compaction;
use super::ranked::Ranked;
use super::scan::{ROW_BYTES, Scan};
use crate::secret::Secret;
use crate::stream::Stream;
use crate::{Error, Shape};

/// Up to here, a pass for each slot is quicker than a network.
const MOST_SCANNED: usize = 16;

pub struct Keep {
    length: usize,
    ranked: Ranked,
    method: Method,
}

enum Method {
    Scan(Scan),
    Compaction(Compaction),
}

impl Keep {
    pub fn reserve(shape: Shape, slots: usize) -> Result<Self, Error> {
        shape.reply_len(slots)?;
        let method = match slots {
            ..=MOST_SCANNED => Method::Scan(Scan::reserve(shape.count(), shape.length(), slots)?),
            _ => Method::Compaction(Compaction::reserve(shape, slots)?),
        };
        Ok(Self { length: shape.length(), ranked: Ranked::reserve(slots)?, method })
    }

    /// No more than this is taken by [`reserve`](Self::reserve).
    pub fn bytes(shape: Shape, slots: usize) -> u64 {
        let (messages, length) = match slots {
            ..=MOST_SCANNED => (slots, shape.length().max(ROW_BYTES)),
            _ => (slots + Compaction::places(slots), shape.length()),
        };
        messages as u64 * length as u64 + 12 * slots as u64
    }

    /// Takes a position below 2³¹ for each slot. One past the stream keeps zeros. Returns all ones
    /// if only fillers are repeated; if not, what is kept means nothing.
    pub fn aim(&mut self, positions: &[u32]) -> u32 {
        if let Method::Scan(scan) = &mut self.method {
            scan.positions.copy_from_slice(positions);
        }
        self.ranked.set(positions)
    }

    pub fn stream(&self) -> &Stream {
        match &self.method {
            Method::Scan(scan) => &scan.stream,
            Method::Compaction(compaction) => &compaction.stream,
        }
    }

    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        match &mut self.method {
            Method::Scan(scan) => scan.absorb(chunk),
            Method::Compaction(compaction) => compaction.absorb(self.ranked.positions(), chunk),
        }
    }

    /// A message for each slot.
    pub fn finish(self) -> Result<Secret<u8>, Error> {
        match self.method {
            Method::Scan(scan) => scan.finish(),
            Method::Compaction(compaction) => {
                let mut kept = compaction.finish()?;
                self.ranked.restore(&mut kept, self.length);
                Ok(kept)
            }
        }
    }
}
