//! Seed mode: the receivers of the spec's `helix_seeded` and `priority_seeded`, and the sender's
//! expansion of the seed. The sender's other work, and the helper's, is as with full pads.

use super::helix::{Share, split};
use super::picks::{Pick, Picks};
use super::priority::{HelperQuery, SenderQuery};
use crate::common::coins::draw_bytes;
use crate::common::error::Error;
use crate::common::memory::copy_of;
use crate::common::shape::Shape;
use crate::common::stream::Stream;
use crate::locate::chains::follow;
use crate::locate::marks::shuffle_and_find;
use crate::locate::swaps::draw_map;
use crate::shell::{Shell, Source};

const PAD_STREAM: u8 = 0;
const DRAW_STREAM: u8 = 1;

/// With no more messages than this for each pick, the whole map is quicker than a table of the picks,
/// and not much larger.
const MOST_MAPPED: usize = 32;

pub fn draw_seed<S: Shell>(source: &mut dyn Source) -> Result<S::Array, Error> {
    let mut seed = S::array();
    draw_bytes(source, &mut seed[..32])?;
    Ok(seed)
}

/// The 2n + 64 words that a shuffle of `n` items may use.
pub fn shuffle_source<S: Shell>(seed: &[u8; 32], n: usize) -> S::Draws {
    S::draws(seed, DRAW_STREAM, 4 * (2 * n as u64 + 64))
}

/// Takes the pad at `position` off `message`.
#[inline]
fn decrypt_at<S: Shell>(pads: &mut S::Keystream, position: u32, message: &mut [u8]) {
    let from = position as u64 * message.len() as u64;
    S::apply(pads, from, message);
}

/// The sender's source of the pads that it was not sent.
pub struct Pads<S: Shell> {
    keystream: S::Keystream,
    stream: Stream,
}

impl<S: Shell> Pads<S> {
    pub fn new(seed: &[u8; 32], count: usize, length: usize) -> Self {
        Self { keystream: S::keystream(seed, PAD_STREAM), stream: Stream::new(count, length) }
    }

    pub fn helix(shape: Shape, seed: &[u8; 32]) -> Self {
        Self::new(seed, shape.leaves(), shape.length)
    }

    pub fn priority(shape: Shape, seed: &[u8; 32]) -> Result<(Self, SenderQuery<S>), Error> {
        let mut draws = shuffle_source::<S>(seed, shape.count);
        let map = draw_map::<S>(shape.count, &mut draws)?;
        Ok((Self::new(seed, shape.count, shape.length), SenderQuery { shape, map }))
    }

    /// Returns how many bytes of `buffer` now hold pads; after the last, none do.
    pub fn next_pads(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        let len = self.stream.next_len(buffer.len())?;
        let first = self.stream.advance(len)?;
        S::write(&mut self.keystream, first as u64 * self.stream.unit as u64, &mut buffer[..len]);
        Ok(len)
    }
}

/// It uses no heap.
pub struct HelixReceiver<S: Shell> {
    pads: S::Keystream,
    position: S::Word,
    reply: Stream,
}

impl<S: Shell> HelixReceiver<S> {
    /// Also returns the seed, q_S and q_T.
    pub fn new(
        pick: &Pick<S>,
        source: &mut dyn Source,
    ) -> Result<(Self, S::Array, Share<S>, Share<S>), Error> {
        let (q_s, q_t) = split::<S>(pick, source)?;
        let seed = draw_seed::<S>(source)?;
        let receiver = Self {
            pads: S::keystream(&seed, PAD_STREAM),
            position: S::word(*q_t.bits),
            reply: Stream::new(1, pick.shape.length),
        };
        Ok((receiver, seed, q_s, q_t))
    }

    pub fn retrieve(mut self, reply: &mut [u8]) -> Result<(), Error> {
        self.reply.advance(reply.len())?;
        self.reply.finish()?;
        decrypt_at::<S>(&mut self.pads, *self.position, reply);
        Ok(())
    }
}

/// Where the seed's shuffle puts the picks, in memory proportional to their number.
fn positions_of<S: Shell>(picks: &Picks<S>, seed: &[u8; 32]) -> Result<S::Words, Error> {
    let n = picks.shape.count;
    let mut draws = shuffle_source::<S>(seed, n);
    if n / MOST_MAPPED <= picks.indices.len() {
        let found = shuffle_and_find::<S>(n, &picks.indices, &mut draws)?;
        return Ok(found.positions);
    }
    follow::<S>(n, &picks.indices, &mut draws)
}

pub struct PriorityReceiver<S: Shell> {
    pads: S::Keystream,
    positions: S::Words,
    reply: Stream,
}

impl<S: Shell> PriorityReceiver<S> {
    /// For a reply of `count` messages, from the first of `positions`.
    pub fn awaiting(
        seed: &[u8; 32],
        positions: &[u32],
        count: usize,
        length: usize,
    ) -> Result<Self, Error> {
        Ok(Self {
            pads: S::keystream(seed, PAD_STREAM),
            positions: copy_of::<S>(positions)?,
            reply: Stream::new(count, length),
        })
    }

    /// Also returns the seed and q_T.
    pub fn new(
        picks: &Picks<S>,
        source: &mut dyn Source,
    ) -> Result<(Self, S::Array, HelperQuery<S>), Error> {
        let seed = draw_seed::<S>(source)?;
        let (shape, positions) = (picks.shape, positions_of::<S>(picks, &seed)?);
        let receiver = Self::awaiting(&seed, &positions, positions.len(), shape.length)?;
        Ok((receiver, seed, HelperQuery { shape, positions }))
    }

    /// Decrypts the next messages of the reply.
    pub fn retrieve(&mut self, chunk: &mut [u8]) -> Result<(), Error> {
        let first = self.reply.advance(chunk.len())?;
        let length = self.reply.unit;
        for k in 0..self.reply.done - first {
            let position = self.positions[first + k];
            decrypt_at::<S>(&mut self.pads, position, &mut chunk[k * length..(k + 1) * length]);
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<(), Error> {
        self.reply.finish()
    }
}
