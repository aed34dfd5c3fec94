//! Keeps what q_T names, from each transfer of a batch: the helper of the ciphertexts, and the
//! receiver of the pads.

use super::batch_query::{Query, generate};
use super::plan::Plan;
use crate::common::bytes::{decrypt, xor_if};
use crate::common::coins::draw_pads;
use crate::common::error::Error;
use crate::common::memory::{copy_of, zero_bytes};
use crate::common::stream::Stream;
use crate::select::scan::select;
use crate::shell::{Shell, Source};

/// Keeps one message of each transfer, with no branch or address that depends on which.
#[inline(always)]
fn select_each<S: Shell>(
    kept: &mut [u8],
    chunk: &[u8],
    width: usize,
    length: usize,
    shares: &[u32],
) {
    for k in 0..shares.len() {
        let messages = &chunk[k * width * length..k * width * length + width * length];
        select::<S>(&mut kept[k * length..k * length + length], messages, width, shares[k]);
    }
}

/// The same for transfers of two messages, with one mask for both.
#[inline(always)]
fn select_from_pairs<S: Shell>(kept: &mut [u8], chunk: &[u8], length: usize, shares: &[u32]) {
    for k in 0..shares.len() {
        let (at, is_second) = (k * length, S::mask(shares[k], 1));
        let pair = &chunk[2 * at..2 * at + 2 * length];
        xor_if(is_second ^ 255, &mut kept[at..at + length], &pair[..length]);
        xor_if(is_second, &mut kept[at..at + length], &pair[length..]);
    }
}

/// Keeps some messages of one transfer.
#[inline(always)]
fn copy_each(kept: &mut [u8], messages: &[u8], length: usize, positions: &[u32]) {
    for slot in 0..positions.len() {
        let (from, to) = (positions[slot] as usize * length, slot * length);
        kept[to..to + length].copy_from_slice(&messages[from..from + length]);
    }
}

/// `kept` and `positions` are those of the transfers in `chunk`.
#[inline(always)]
fn filter<S: Shell>(kept: &mut [u8], chunk: &[u8], plan: Plan, length: usize, positions: &[u32]) {
    if !plan.is_helix {
        let (t, unit) = (plan.picks_each, plan.width * length);
        for k in 0..positions.len() / t {
            let (messages, own) = (&chunk[k * unit..][..unit], &positions[k * t..][..t]);
            copy_each(&mut kept[k * t * length..(k + 1) * t * length], messages, length, own);
        }
    } else if plan.width == 2 {
        select_from_pairs::<S>(kept, chunk, length, positions);
    } else {
        select_each::<S>(kept, chunk, plan.width, length, positions);
    }
}

/// Step 4, OblFilter.
pub struct Helper<S: Shell> {
    stream: Stream,
    query: Query<S>,
    kept: S::Bytes,
}

impl<S: Shell> Helper<S> {
    pub fn new(query: Query<S>) -> Result<Self, Error> {
        let kept = zero_bytes::<S>(query.entries.len() * query.plan.shape.length)?;
        Ok(Self { stream: query.plan.stream(), query, kept })
    }

    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        let first = self.stream.advance(chunk.len())?;
        let (plan, length) = (self.query.plan, self.query.plan.shape.length);
        let (start, end) = (first * plan.picks_each, self.stream.done * plan.picks_each);
        let (positions, from, to) = (&self.query.entries[start..end], start * length, end * length);
        S::tuned(
            #[inline(always)]
            || {
                if length == 16 {
                    filter::<S>(&mut self.kept[from..to], chunk, plan, 16, positions);
                } else if length == 32 {
                    filter::<S>(&mut self.kept[from..to], chunk, plan, 32, positions);
                } else {
                    filter::<S>(&mut self.kept[from..to], chunk, plan, length, positions);
                }
            },
        );
        Ok(())
    }

    pub fn finish(self) -> Result<S::Bytes, Error> {
        self.stream.finish()?;
        Ok(self.kept)
    }
}

pub struct Receiver<S: Shell> {
    pads: Helper<S>,
}

impl<S: Shell> Receiver<S> {
    /// Also returns q_S and q_T.
    pub fn new(
        plan: Plan,
        picks: &[usize],
        source: &mut dyn Source,
    ) -> Result<(Self, Query<S>, Query<S>), Error> {
        let (q_s, q_t) = generate::<S>(plan, picks, source)?;
        let own = Query { plan, entries: copy_of::<S>(&q_t.entries)? };
        Ok((Self { pads: Helper::<S>::new(own)? }, q_s, q_t))
    }

    /// Step 1, Setup. Returns how many bytes of `buffer` now hold pads; after the last, none do.
    pub fn next_pads(
        &mut self,
        source: &mut dyn Source,
        buffer: &mut [u8],
    ) -> Result<usize, Error> {
        let len = draw_pads(&self.pads.stream, source, buffer)?;
        self.pads.absorb(&buffer[..len])?;
        Ok(len)
    }

    /// Step 5, Retrieve.
    pub fn retrieve(self, reply: &mut [u8]) -> Result<(), Error> {
        let pads = self.pads.finish()?;
        decrypt::<S>(reply, &pads)
    }
}
