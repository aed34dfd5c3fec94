//! Keeps B messages of a stream of n in O(n log B), with no branch or address that depends on which.
//!
//! The stream is cut into blocks of about B/2 messages. The wanted ones in a block have consecutive
//! ranks, so a butterfly network can bring each to the place of its rank, modulo the block's size.
//! Every rank then looks at its place, and keeps what is there if its position is in this block.

use super::mask::{Masks, keep_if};
use super::network::pack;
use crate::secret::Secret;
use crate::stream::Stream;
use crate::{Error, Shape, cpu};

pub struct Compaction {
    pub stream: Stream,
    shape: Shape,
    routes: Secret<u32>,
    block: Secret<u8>,
    kept: Secret<u8>,
}

impl Compaction {
    pub fn reserve(shape: Shape, slots: usize) -> Result<Self, Error> {
        let places = Self::places(slots);
        Ok(Self {
            stream: Stream::new(shape.count(), shape.length()),
            shape,
            routes: Secret::zeroed(places)?,
            block: Secret::zeroed(places * shape.length())?,
            kept: Secret::zeroed(slots * shape.length())?,
        })
    }

    /// The messages in a block.
    pub fn places(slots: usize) -> usize {
        slots.div_ceil(2).next_power_of_two()
    }

    /// `wanted` has a position for each slot, in rising order, and is the same in each call.
    pub fn absorb(&mut self, wanted: &[u32], mut chunk: &[u8]) -> Result<(), Error> {
        let (places, length) = (self.routes.len(), self.shape.length());
        let mut next = self.stream.advance(chunk)?.start;
        while !chunk.is_empty() {
            let (number, room) = (next / places, &mut self.block[next % places * length..]);
            let (piece, rest) = chunk.split_at(chunk.len().min(room.len()));
            room[..piece.len()].copy_from_slice(piece);
            (chunk, next) = (rest, next + piece.len() / length);
            if next.is_multiple_of(places) || next == self.shape.count() {
                self.take_from_block(wanted, number as u32);
            }
        }
        Ok(())
    }

    fn take_from_block(&mut self, wanted: &[u32], number: u32) {
        let (masks, places, length) = (Masks::new(), self.routes.len(), self.shape.length());
        let is_here = |position: u32| masks.equal(position >> places.ilog2(), number);
        self.routes.fill(0);
        cpu::tuned(
            #[inline(always)]
            || {
                for wanted in wanted.chunks(places) {
                    for (place, (route, &at)) in self.routes.iter_mut().zip(wanted).enumerate() {
                        *route |= is_here(at) & (at ^ place as u32) & (places as u32 - 1);
                    }
                }
            },
        );
        pack(&mut self.routes, &mut self.block, length);
        cpu::tuned_for(
            length,
            #[inline(always)]
            |length| {
                for (wanted, kept) in
                    wanted.chunks(places).zip(self.kept.chunks_mut(places * length))
                {
                    let pairs = kept.chunks_exact_mut(length).zip(self.block.chunks_exact(length));
                    for (&at, (kept, message)) in wanted.iter().zip(pairs) {
                        keep_if(is_here(at) as u8, kept, message);
                    }
                }
            },
        );
    }

    /// The kept messages, by rank.
    pub fn finish(self) -> Result<Secret<u8>, Error> {
        self.stream.finish()?;
        Ok(self.kept)
    }
}
