//! Keeps a few messages of a stream, by a masked pass for each.

use crate::common::bytes::xor_if;
use crate::common::error::Error;
use crate::common::memory::{zero_bytes, zero_words};
use crate::shell::Shell;

/// Short messages are scanned in rows of about this size, so that one mask serves many vectors.
pub const ROW_BYTES: usize = 2048;

/// So much of a long message stays in the first-level cache while each slot looks at it.
const PIECE_BYTES: usize = 16 << 10;

/// XORs message `position` of `messages` into `kept`, which sets the length of a message.
#[inline(always)]
pub fn select<S: Shell>(kept: &mut [u8], messages: &[u8], count: usize, position: u32) {
    let length = kept.len();
    for k in 0..count {
        xor_if(S::mask(k as u32, position), kept, &messages[k * length..(k + 1) * length]);
    }
}

/// XORs `piece` into `kept` if `row` is the wanted one.
#[inline(always)]
fn look_at<S: Shell>(kept: &mut [u8], piece: &[u8], row: u32, wanted: u32) {
    let mask = S::mask(row, wanted);
    for at in 0..kept.len() {
        kept[at] ^= piece[at] & mask;
    }
}

/// The same for four rows in one pass, since the loads and stores of `kept` are most of the cost.
#[inline(always)]
fn look_at_four<S: Shell>(kept: &mut [u8], rows: &[u8], row: u32, wanted: u32) {
    let len = kept.len();
    let (a, b) = (&rows[..len], &rows[len..][..len]);
    let (c, d) = (&rows[2 * len..][..len], &rows[3 * len..][..len]);
    let (is_a, is_b) = (S::mask(row, wanted), S::mask(row + 1, wanted));
    let (is_c, is_d) = (S::mask(row + 2, wanted), S::mask(row + 3, wanted));
    for at in 0..len {
        kept[at] ^= (a[at] & is_a) ^ (b[at] & is_b) ^ (c[at] & is_c) ^ (d[at] & is_d);
    }
}

/// Each slot first keeps the row that holds its message, and in the end that row's wanted column.
pub struct Scan<S: Shell> {
    /// What each slot wants.
    pub positions: S::Words,
    length: usize,
    /// A power of two.
    columns: usize,
    rows: S::Bytes,
    /// Empty if a row is one message.
    kept: S::Bytes,
}

impl<S: Shell> Scan<S> {
    /// For a stream of `count` messages.
    pub fn reserve(count: usize, length: usize, slots: usize) -> Result<Self, Error> {
        let widest = 1usize << (ROW_BYTES / length).max(1).ilog2();
        let columns = widest.min(count.next_power_of_two());
        Ok(Self {
            positions: zero_words::<S>(slots)?,
            length,
            columns,
            rows: zero_bytes::<S>(slots * columns * length)?,
            kept: zero_bytes::<S>(if columns == 1 { 0 } else { slots * length })?,
        })
    }

    /// Shows each slot the start of `bytes`, which is at `offset` in `row`. Returns how many it took.
    #[inline(always)]
    fn take(&mut self, bytes: &[u8], row: u32, offset: usize) -> usize {
        let row_len = self.columns * self.length;
        let has_four = offset == 0 && bytes.len() / 4 >= row_len;
        let piece = bytes.len().min(row_len - offset).min(PIECE_BYTES);
        for slot in 0..self.positions.len() {
            let wanted = self.positions[slot] >> self.columns.ilog2();
            let start = slot * row_len + offset;
            if has_four {
                look_at_four::<S>(&mut self.rows[start..start + row_len], bytes, row, wanted);
            } else {
                look_at::<S>(&mut self.rows[start..start + piece], &bytes[..piece], row, wanted);
            }
        }
        if has_four { 4 * row_len } else { piece }
    }

    /// Takes in the messages from number `first` on.
    pub fn absorb(&mut self, first: usize, chunk: &[u8]) {
        let row_len = self.columns * self.length;
        let mut row = (first / self.columns) as u32;
        let mut offset = first % self.columns * self.length;
        let mut done = 0usize;
        S::tuned(
            #[inline(always)]
            || {
                while done < chunk.len() {
                    let taken = self.take(&chunk[done..], row, offset);
                    done += taken;
                    row += ((offset + taken) / row_len) as u32;
                    offset = (offset + taken) % row_len;
                }
            },
        );
    }

    /// A message for each slot. One whose position is past the stream has zeros.
    pub fn finish(mut self) -> S::Bytes {
        let (columns, length) = (self.columns, self.length);
        if columns == 1 {
            return self.rows;
        }
        for slot in 0..self.positions.len() {
            select::<S>(
                &mut self.kept[slot * length..(slot + 1) * length],
                &self.rows[slot * columns * length..],
                columns,
                self.positions[slot] & (columns as u32 - 1),
            );
        }
        self.kept
    }
}
