//! The sender's work: permuting and encrypting in one pass, into a chunk of pads.

use core::ops::Range;

use crate::database::Messages;

/// How many messages ahead to prefetch.
const LOOKAHEAD: usize = 96;

/// Encrypts `positions` of TBCS(share, messages), for a database of `count` messages.
///
/// Position j holds message j xor share (`tbcs_xor`). So an aligned block of positions comes from
/// an aligned block of messages, which can be read in order. Positions that fall past `count` hold
/// zero messages, whose ciphertext is the pad.
#[inline(always)]
pub fn tbcs(
    messages: Messages,
    count: usize,
    share: usize,
    mut positions: Range<usize>,
    mut pads: &mut [u8],
) {
    let length = messages.length;
    while !positions.is_empty() {
        let size = 1 << positions.start.trailing_zeros().min(positions.len().ilog2());
        let (block, rest) = pads.split_at_mut(size * length);
        let source = (positions.start ^ share) & !(size - 1);
        let within = share & (size - 1);
        for k in 0..count.saturating_sub(source).min(size) {
            messages.encrypt(source + k, &mut block[(k ^ within) * length..][..length]);
        }
        positions.start += size;
        pads = rest;
    }
}

/// Encrypts message `map[k]` into pad k. The map may run on past the pads, for prefetching.
#[inline(always)]
pub fn by_map(messages: Messages, map: &[u32], pads: &mut [u8]) {
    for (k, pad) in pads.chunks_exact_mut(messages.length).enumerate() {
        if let Some(&later) = map.get(k + 2 * LOOKAHEAD) {
            messages.prefetch_location(later as usize);
            messages.prefetch(map[k + LOOKAHEAD] as usize);
        }
        messages.encrypt(map[k] as usize, pad);
    }
}
