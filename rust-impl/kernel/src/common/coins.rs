//! Turns random bytes into coins. It reads exactly the bytes that the spec's `tape` module does, in
//! its order and never ahead, so that a finite source is not wasted.

use super::bytes::word_at;
use super::error::Error;
use super::memory::zero_bytes;
use super::stream::Stream;
use crate::shell::{Shell, Source};

/// Random words are asked for this many at a time.
pub const DRAW_BLOCK: usize = 4096;

#[inline]
pub fn draw_bytes(source: &mut dyn Source, bytes: &mut [u8]) -> Result<(), Error> {
    if source.fill(bytes) { Ok(()) } else { Err(Error::Dry) }
}

/// Step 1: draws the next chunk of `stream` into `buffer`, and returns its length.
#[inline]
pub fn draw_pads(
    stream: &Stream,
    source: &mut dyn Source,
    buffer: &mut [u8],
) -> Result<usize, Error> {
    let len = stream.next_len(buffer.len())?;
    if len > 0 {
        draw_bytes(source, &mut buffer[..len])?;
    }
    Ok(len)
}

/// The sender's share of a Helix pick: the lowest bit of each byte, most significant first.
#[inline(always)]
pub fn share_of(bytes: &[u8]) -> u32 {
    let mut share = 0u32;
    for level in 0..bytes.len() {
        share = (share << 1) | (bytes[level] & 1) as u32;
    }
    share
}

/// Makes a draw of each word that is not rejected, into the start of `draws`. The first is below
/// `first_bound`, and the bounds go up to `n` and start again. Returns their number and the next bound.
#[inline]
fn accept(words: &[u8], first_bound: u32, n: u32, draws: &mut [u32]) -> (usize, u32) {
    let (mut accepted, mut bound) = (0usize, first_bound);
    for k in 0..words.len() / 4 {
        let scaled = word_at(words, k) as u64 * bound as u64;
        let fraction = scaled as u32;
        // The threshold 2³² mod bound is below `bound`, so the division is rarely needed.
        if fraction >= bound || fraction >= 0u32.wrapping_sub(bound) % bound {
            draws[accepted] = (scaled >> 32) as u32;
            accepted += 1;
            bound = if bound == n { 1 } else { bound + 1 };
        }
    }
    (accepted, bound)
}

/// The draws of Fisher–Yates shuffles of `n` items each, one shuffle after the other.
pub struct Drawer<S: Shell> {
    n: u32,
    /// The next draw is below this.
    bound: u32,
    words: S::Bytes,
}

impl<S: Shell> Drawer<S> {
    /// For `total` draws in all.
    pub fn new(n: usize, total: usize) -> Result<Self, Error> {
        Ok(Self { n: n as u32, bound: 1, words: zero_bytes::<S>(4 * total.min(DRAW_BLOCK))? })
    }

    /// Overwrites `draws` with the next ones.
    pub fn fill(&mut self, source: &mut dyn Source, draws: &mut [u32]) -> Result<(), Error> {
        let mut done = 0usize;
        while done < draws.len() {
            let len = (4 * (draws.len() - done)).min(self.words.len());
            draw_bytes(source, &mut self.words[..len])?;
            let (accepted, bound) =
                accept(&self.words[..len], self.bound, self.n, &mut draws[done..]);
            self.bound = bound;
            done += accepted;
        }
        Ok(())
    }
}
