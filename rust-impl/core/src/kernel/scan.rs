//! Keeps one message of a stream, with no branch or address that depends on which.
//!
//! A helper may share a host with the sender, who could otherwise watch its memory accesses.

use cmov::CmovEq;
use zeroize::Zeroizing;

use super::combine;
use crate::secret::Secret;
use crate::stream::Stream;
use crate::{Error, Shape, cpu};

/// Short messages are scanned in rows of about this size, so that one mask serves many vectors.
const ROW_BYTES: usize = 2048;

/// First keeps the row that holds the wanted message, and in the end that row's wanted column.
pub struct Scan {
    pub stream: Stream,
    length: usize,
    columns: usize,
    position: Zeroizing<u32>,
    row: Secret<u8>,
}

impl Scan {
    pub fn new(shape: Shape, position: u32) -> Result<Self, Error> {
        let length = shape.length();
        let columns = (1 << (ROW_BYTES / length).max(1).ilog2()).min(shape.leaves());
        Ok(Self {
            stream: Stream::new(shape.leaves(), length),
            length,
            columns,
            position: Zeroizing::new(position),
            row: Secret::zeroed(columns * length)?,
        })
    }

    pub fn absorb(&mut self, mut chunk: &[u8]) -> Result<(), Error> {
        let first = self.stream.advance(chunk)?.start;
        let wanted_row = *self.position >> self.columns.ilog2();
        let mut row = (first / self.columns) as u32;
        let mut offset = first % self.columns * self.length;
        cpu::tuned(
            #[inline(always)]
            || {
                while !chunk.is_empty() {
                    let (piece, rest) = chunk.split_at(chunk.len().min(self.row.len() - offset));
                    keep_if(mask(row, wanted_row), &mut self.row[offset..], piece);
                    (chunk, row, offset) = (rest, row + 1, 0);
                }
            },
        );
        Ok(())
    }

    pub fn finish(mut self) -> Result<Secret<u8>, Error> {
        self.stream.finish()?;
        let wanted_column = *self.position & (self.columns as u32 - 1);
        let (kept, others) = self.row.split_at_mut(self.length);
        let first = mask(0, wanted_column);
        kept.iter_mut().for_each(|byte| *byte &= first);
        select(kept, others, wanted_column.wrapping_sub(1));
        self.row.truncate(self.length);
        Ok(self.row)
    }
}

/// ORs message `position` of `messages` into `kept`, which sets the message length.
#[inline(always)]
pub fn select(kept: &mut [u8], messages: &[u8], position: u32) {
    for (k, message) in messages.chunks_exact(kept.len()).enumerate() {
        keep_if(mask(k as u32, position), kept, message);
    }
}

#[inline(always)]
fn keep_if(mask: u8, kept: &mut [u8], source: &[u8]) {
    combine(kept, source, |kept, source| kept | source & mask);
}

/// All ones if `a` equals `b`, and otherwise zero, by means that the optimiser cannot see through.
#[inline(always)]
fn mask(a: u32, b: u32) -> u8 {
    let mut mask = 0;
    a.cmoveq(&b, u8::MAX, &mut mask);
    mask
}
