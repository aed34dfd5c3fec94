//! Keeps a few messages of a stream, with no branch or address that depends on which.

use core::array::from_fn;

use super::mask::{keep_if, mask};
use crate::secret::Secret;
use crate::stream::Stream;
use crate::{Error, Shape, cpu};

/// Short messages are scanned in rows of about this size, so that one mask serves many vectors.
pub const ROW_BYTES: usize = 2048;

/// Each slot takes several rows in one pass, since its own loads and stores are most of the cost.
const ROWS_AT_ONCE: usize = 4;

/// So much of a long message stays in the first-level cache while each slot looks at it.
const PIECE_BYTES: usize = 16 << 10;

/// Each slot first keeps the row that holds its message, and in the end that row's wanted column.
pub struct Scan {
    pub stream: Stream,
    /// What each slot wants.
    pub positions: Secret<u32>,
    length: usize,
    columns: usize,
    rows: Secret<u8>,
}

impl Scan {
    /// For one of Helix's leaves.
    pub fn new(shape: Shape, position: u32) -> Result<Self, Error> {
        let mut scan = Self::reserve(shape.leaves(), shape.length(), 1)?;
        scan.positions[0] = position;
        Ok(scan)
    }

    pub fn reserve(count: usize, length: usize, slots: usize) -> Result<Self, Error> {
        let columns = (1 << (ROW_BYTES / length).max(1).ilog2()).min(count.next_power_of_two());
        Ok(Self {
            stream: Stream::new(count, length),
            positions: Secret::zeroed(slots)?,
            length,
            columns,
            rows: Secret::zeroed(slots * columns * length)?,
        })
    }

    pub fn absorb(&mut self, mut chunk: &[u8]) -> Result<(), Error> {
        let first = self.stream.advance(chunk)?.start;
        let row_len = self.columns * self.length;
        let mut row = (first / self.columns) as u32;
        let mut offset = first % self.columns * self.length;
        cpu::tuned(
            #[inline(always)]
            || {
                while !chunk.is_empty() {
                    let taken = if offset == 0 && chunk.len() / ROWS_AT_ONCE >= row_len {
                        self.look_at::<ROWS_AT_ONCE>(chunk, row_len, row, 0)
                    } else {
                        let piece = chunk.len().min(row_len - offset).min(PIECE_BYTES);
                        self.look_at::<1>(chunk, piece, row, offset)
                    };
                    (chunk, offset) = (&chunk[taken..], offset + taken);
                    (row, offset) = (row + (offset / row_len) as u32, offset % row_len);
                }
            },
        );
        Ok(())
    }

    /// Shows each slot the `N` pieces that start `chunk`, and returns their bytes. They are from the
    /// rows from `row` on, at `offset`.
    #[inline(always)]
    fn look_at<const N: usize>(
        &mut self,
        chunk: &[u8],
        piece: usize,
        row: u32,
        offset: usize,
    ) -> usize {
        let pieces: [&[u8]; N] = from_fn(|k| &chunk[k * piece..][..piece]);
        for (slot, position) in self.positions.iter().enumerate() {
            let wanted_row = position >> self.columns.ilog2();
            let masks: [u8; N] = from_fn(|k| mask(row + k as u32, wanted_row));
            let kept = &mut self.rows[slot * self.columns * self.length + offset..][..piece];
            for (at, kept) in kept.iter_mut().enumerate() {
                for k in 0..N {
                    *kept |= pieces[k][at] & masks[k];
                }
            }
        }
        N * piece
    }

    /// A message for each slot.
    pub fn finish(mut self) -> Result<Secret<u8>, Error> {
        self.stream.finish()?;
        if self.columns == 1 {
            return Ok(self.rows);
        }
        let (length, row_len) = (self.length, self.columns * self.length);
        for (slot, position) in self.positions.iter().enumerate() {
            let (start, column) = (slot * row_len, position & (self.columns as u32 - 1));
            let (kept, others) = self.rows[start..][..row_len].split_at_mut(length);
            let first = mask(0, column);
            kept.iter_mut().for_each(|byte| *byte &= first);
            select(kept, others, column.wrapping_sub(1));
            self.rows.copy_within(start..start + length, slot * length);
        }
        self.rows.truncate(self.positions.len() * length);
        Ok(self.rows)
    }
}

/// ORs message `position` of `messages` into `kept`, which sets the message length.
#[inline(always)]
pub fn select(kept: &mut [u8], messages: &[u8], position: u32) {
    for (k, message) in messages.chunks_exact(kept.len()).enumerate() {
        keep_if(mask(k as u32, position), kept, message);
    }
}
