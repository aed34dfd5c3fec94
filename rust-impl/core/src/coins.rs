//! Turns random bytes into coins. Reads exactly the bytes that the spec's `tape` module does, in
//! its order and never ahead, so that a finite source is not wasted.

use alloc::string::ToString;

use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use crate::secret::Secret;
use crate::{Error, Shape, cpu};

/// Random words are asked for this many at a time.
const DRAW_BLOCK: usize = 4096;

/// How many swaps ahead to prefetch.
const LOOKAHEAD: usize = 128;

/// Draws `bytes`.
pub fn fill(rng: &mut (impl TryCryptoRng + ?Sized), bytes: &mut [u8]) -> Result<(), Error> {
    rng.try_fill_bytes(bytes).map_err(|error| Error::Randomness(error.to_string()))
}

/// The number of bytes that [`share`] takes: one for each level of the tree.
pub(crate) fn share_len(shape: Shape) -> usize {
    shape.leaves().ilog2() as usize
}

/// The sender's share of a Helix pick: the lowest bit of each byte, most significant first.
#[inline(always)]
pub(crate) fn share(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |share, byte| share << 1 | u32::from(byte & 1))
}

/// Applies a Fisher–Yates shuffle of its own to each run of `n` entries.
pub(crate) fn shuffle_runs(
    entries: &mut [u32],
    n: usize,
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(), Error> {
    shuffle_and_tell(entries, n, rng, |_| ())
}

/// As [`shuffle_runs`], and tells `observer` the target of each swap in turn.
#[inline(always)]
pub(crate) fn shuffle_and_tell(
    entries: &mut [u32],
    n: usize,
    rng: &mut (impl TryCryptoRng + ?Sized),
    mut observer: impl FnMut(usize),
) -> Result<(), Error> {
    let total = entries.len();
    // A swap waits in this ring while its target is fetched from memory.
    let mut targets = Zeroizing::new([0; LOOKAHEAD]);
    for_each_swap(total, n, rng, |step, target| {
        cpu::prefetch(entries, target);
        observer(target);
        let due = core::mem::replace(&mut targets[step % LOOKAHEAD], target);
        if step >= LOOKAHEAD {
            entries.swap(step - LOOKAHEAD, due);
        }
    })?;
    for waiting in total.saturating_sub(LOOKAHEAD)..total {
        entries.swap(waiting, targets[waiting % LOOKAHEAD]);
    }
    Ok(())
}

/// Calls `swap` with each position below `total`, and a uniform one that is no later and in the
/// same run of `n`.
#[inline(always)]
pub(crate) fn for_each_swap(
    total: usize,
    n: usize,
    rng: &mut (impl TryCryptoRng + ?Sized),
    mut swap: impl FnMut(usize, usize),
) -> Result<(), Error> {
    let mut words = Secret::<[u8; 4]>::zeroed(DRAW_BLOCK.min(total))?;
    let (mut step, mut run_start, mut bound) = (0, 0, 1);
    while step < total {
        let words = &mut words[..DRAW_BLOCK.min(total - step)];
        fill(rng, words.as_flattened_mut())?;
        for &word in &*words {
            let Some(number) = draw(u32::from_le_bytes(word), bound) else { continue };
            swap(step, run_start + number as usize);
            step += 1;
            if bound as usize == n {
                (run_start, bound) = (step, 0);
            }
            bound += 1;
        }
    }
    Ok(())
}

/// A uniform number below `bound`, or nothing if this word must be rejected.
#[inline(always)]
fn draw(word: u32, bound: u32) -> Option<u32> {
    let scaled = u64::from(word) * u64::from(bound);
    let fraction = scaled as u32;
    // The threshold 2³² mod bound is below `bound`, so the division is rarely needed.
    let accepted = fraction >= bound || fraction >= bound.wrapping_neg() % bound;
    accepted.then_some((scaled >> 32) as u32)
}
