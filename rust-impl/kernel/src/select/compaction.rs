//! Keeps B messages of a stream of n in O(n log B).
//!
//! The stream is cut into blocks of about B/2 messages. The wanted ones in a block have consecutive
//! ranks, so a butterfly network can bring each to the place of its rank, modulo the block's size.
//! Every rank then looks at its place, and keeps what is there if its position is in this block.

use super::butterfly::pack;
use crate::common::bytes::xor_if;
use crate::common::error::Error;
use crate::common::masks::Masks;
use crate::common::memory::{zero_bytes, zero_words};
use crate::common::shape::Shape;
use crate::shell::Shell;

/// The messages in a block.
#[inline]
pub fn places_for(slots: usize) -> usize {
    ((slots + 1) / 2).next_power_of_two().min(slots)
}

/// Gives its route to each place whose position in `wanted` is in block `number`.
#[inline(always)]
fn add_routes<S: Shell>(routes: &mut [u32], wanted: &[u32], levels: u32, number: u32) {
    let (masks, last) = (Masks::<S>::new(), (1u32 << levels) - 1);
    for place in 0..routes.len() {
        let is_here = masks.equal(wanted[place] >> levels, number);
        routes[place] |= is_here & (wanted[place] ^ place as u32) & last;
    }
}

/// Keeps the message of each place whose position in `wanted` is in block `number`.
#[inline(always)]
fn collect<S: Shell>(
    kept: &mut [u8],
    block: &[u8],
    length: usize,
    wanted: &[u32],
    levels: u32,
    number: u32,
) {
    let masks = Masks::<S>::new();
    for place in 0..wanted.len() {
        let (is_here, at) = (masks.equal(wanted[place] >> levels, number), place * length);
        xor_if(is_here as u8, &mut kept[at..at + length], &block[at..at + length]);
    }
}

pub struct Compaction<S: Shell> {
    shape: Shape,
    routes: S::Words,
    block: S::Bytes,
    /// The kept messages, by rank.
    pub kept: S::Bytes,
}

impl<S: Shell> Compaction<S> {
    pub fn reserve(shape: Shape, slots: usize) -> Result<Self, Error> {
        Ok(Self {
            shape,
            routes: zero_words::<S>(places_for(slots))?,
            block: zero_bytes::<S>(places_for(slots) * shape.length)?,
            kept: zero_bytes::<S>(slots * shape.length)?,
        })
    }

    fn take_from_block(&mut self, wanted: &[u32], number: u32) {
        let (places, length) = (self.routes.len(), self.shape.length);
        let (levels, rounds) = (places.ilog2(), (wanted.len() + places - 1) / places);
        self.routes.fill(0);
        for round in 0..rounds {
            let ranks = &wanted[round * places..wanted.len().min((round + 1) * places)];
            S::tuned(
                #[inline(always)]
                || add_routes::<S>(&mut self.routes[..ranks.len()], ranks, levels, number),
            );
        }
        pack::<S>(&mut self.routes, &mut self.block, length);
        for round in 0..rounds {
            let ranks = &wanted[round * places..wanted.len().min((round + 1) * places)];
            let at = round * places * length;
            S::tuned(
                #[inline(always)]
                || {
                    if length == 4 {
                        collect::<S>(&mut self.kept[at..], &self.block, 4, ranks, levels, number);
                    } else if length == 16 {
                        collect::<S>(&mut self.kept[at..], &self.block, 16, ranks, levels, number);
                    } else {
                        collect::<S>(
                            &mut self.kept[at..],
                            &self.block,
                            length,
                            ranks,
                            levels,
                            number,
                        );
                    }
                },
            );
        }
    }

    /// Takes in the messages from number `first` on. `wanted` has a position for each slot, in rising
    /// order, and is the same in each call.
    pub fn absorb(&mut self, wanted: &[u32], first: usize, chunk: &[u8]) {
        let (places, length) = (self.routes.len(), self.shape.length);
        let (count, mut done) = (chunk.len() / length, 0usize);
        while done < count {
            let (number, place) = ((first + done) / places, (first + done) % places);
            let taken = (count - done).min(places - place);
            self.block[place * length..(place + taken) * length]
                .copy_from_slice(&chunk[done * length..(done + taken) * length]);
            done += taken;
            if place + taken == places || first + done == self.shape.count {
                self.take_from_block(wanted, number as u32);
            }
        }
    }
}
