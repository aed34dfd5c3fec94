//! Batcher's bitonic sort. The first layer of each merge is mirrored, so every switch puts the lesser
//! key first, and those past the end can be left out.

use super::layer::{Switch, run_layer, tile_levels};
use crate::shell::Shell;

/// Of the merge into runs of 2^`level` places, the layers of strides 2^(`to` − 1), …, 2^`from`.
#[inline(never)]
fn merge<S: Shell>(
    level: u32,
    from: u32,
    to: u32,
    keys: &mut [u32],
    items: &mut [u8],
    length: usize,
) {
    for passed in 0..to - from {
        let bits = to - passed;
        let flip: usize = if bits == level { (1 << bits) - 1 } else { 1 << (bits - 1) };
        S::tuned(
            #[inline(always)]
            || run_layer::<S>(Switch { bit: None, key_bits: u32::MAX }, flip, keys, items, length),
        );
    }
}

/// Sorts `keys`, which must be below 2³¹, and moves the item of `length` bytes that each has with it.
pub fn sort_by_keys<S: Shell>(keys: &mut [u32], items: &mut [u8], length: usize) {
    let (count, tile) = (keys.len(), 1usize << tile_levels(length));
    for level in 1..count.next_power_of_two().ilog2() + 1 {
        let short = level.min(tile_levels(length));
        merge::<S>(level, short, level, keys, items, length);
        for number in 0..(count + tile - 1) / tile {
            let (start, end) = (number * tile, count.min((number + 1) * tile));
            let (from, to) = (start * length, end * length);
            merge::<S>(level, 0, short, &mut keys[start..end], &mut items[from..to], length);
        }
    }
}
