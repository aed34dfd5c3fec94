//! The sender's work on a chunk of whole transfers, each on `n` messages.

use core::ops::Range;

use crate::database::Messages;

/// How many messages ahead to prefetch. A batch is too short for the CPU to get up to speed alone.
const LOOKAHEAD: usize = 128;

#[inline(always)]
pub fn helix(
    messages: Messages,
    n: usize,
    shares: &[u32],
    transfers: Range<usize>,
    pads: &mut [u8],
) {
    let pads = pads.chunks_exact_mut(n.next_power_of_two() * messages.length);
    for ((k, &share), pads) in transfers.clone().zip(&shares[transfers]).zip(pads) {
        for index in 0..n {
            let position = index ^ share as usize;
            messages.prefetch(k * n + index + LOOKAHEAD);
            messages
                .encrypt(k * n + index, &mut pads[position * messages.length..][..messages.length]);
        }
    }
}

#[inline(always)]
pub fn priority(
    messages: Messages,
    n: usize,
    maps: &[u32],
    transfers: Range<usize>,
    pads: &mut [u8],
) {
    for (k, pads) in transfers.zip(pads.chunks_exact_mut(n * messages.length)) {
        for (&index, pad) in maps[k * n..].iter().zip(pads.chunks_exact_mut(messages.length)) {
            messages.prefetch(k * n + index as usize + LOOKAHEAD);
            messages.encrypt(k * n + index as usize, pad);
        }
    }
}
