//! One layer of a network: a two-way switch between each place i and the place i xor `flip`.
//!
//! Each place has a key, and an item of `length` bytes. Which places meet depends on their number
//! alone. Eight switches are worked at once, so that the compiler can use vectors.

use crate::common::bytes::{BLOCK, set_word, word_at};
use crate::common::masks::{Masks, choose};
use crate::shell::Shell;

const LANES: usize = 8;

/// So many bytes stay in the second-level cache while they go through several layers.
const TILE_BYTES: usize = 256 << 10;

/// A tile has 2 to this many places.
#[inline]
pub fn tile_levels(length: usize) -> u32 {
    (TILE_BYTES / (length + 4)).max(1).ilog2()
}

/// A switch that is crossed exchanges its two items, and the bits `key_bits` of its two keys.
#[derive(Clone, Copy)]
pub struct Switch {
    /// If there is none, it is crossed when the lower place has the greater key. Otherwise it is
    /// crossed when either key has this bit set.
    pub bit: Option<u32>,
    pub key_bits: u32,
}

impl Switch {
    #[inline(always)]
    fn is_crossed<S: Shell>(self, masks: &Masks<S>, low: u32, high: u32) -> u32 {
        match self.bit {
            None => masks.below(high, low),
            Some(bit) => masks.top_bit((low | high) << (31 - bit)),
        }
    }
}

/// Exchanges the blocks at `a` and `b` if `mask` is all ones.
#[inline(always)]
fn swap_blocks(mask: u8, items: &mut [u8], a: usize, b: usize) {
    let (mut x, mut y) = ([0u8; BLOCK], [0u8; BLOCK]);
    x.copy_from_slice(&items[a..a + BLOCK]);
    y.copy_from_slice(&items[b..b + BLOCK]);
    for at in 0..BLOCK {
        let difference = (x[at] ^ y[at]) & mask;
        x[at] ^= difference;
        y[at] ^= difference;
    }
    items[a..a + BLOCK].copy_from_slice(&x);
    items[b..b + BLOCK].copy_from_slice(&y);
}

/// Exchanges the items of two places if `mask` is all ones.
#[inline(always)]
fn swap_items(mask: u32, items: &mut [u8], length: usize, low: usize, high: usize) {
    let (a, b) = (low * length, high * length);
    for number in 0..length / BLOCK {
        swap_blocks(mask as u8, items, a + number * BLOCK, b + number * BLOCK);
    }
    for at in length / BLOCK * BLOCK..length {
        let difference = (items[a + at] ^ items[b + at]) & mask as u8;
        items[a + at] ^= difference;
        items[b + at] ^= difference;
    }
}

#[inline(always)]
fn keys_of(keys: &[u32], run: usize) -> [u32; LANES] {
    let mut lanes = [0u32; LANES];
    lanes.copy_from_slice(&keys[run * LANES..run * LANES + LANES]);
    lanes
}

/// Items of four bytes go through vectors as the keys do.
#[inline(always)]
fn items_of(items: &[u8], run: usize) -> [u32; LANES] {
    let (bytes, mut lanes) = (&items[4 * LANES * run..][..4 * LANES], [0u32; LANES]);
    for k in 0..LANES {
        lanes[k] = word_at(bytes, k);
    }
    lanes
}

#[inline(always)]
fn set_items(bytes: &mut [u8], lanes: [u32; LANES]) {
    for k in 0..LANES {
        set_word(bytes, k, lanes[k]);
    }
}

#[inline(always)]
fn flipped(lanes: [u32; LANES], flip: usize) -> [u32; LANES] {
    let mut result = [0u32; LANES];
    for k in 0..LANES {
        result[k] = lanes[k ^ flip];
    }
    result
}

/// Takes the `bits` of `other` in the lanes that are crossed, and `own` elsewhere.
#[inline(always)]
fn blend(crossed: [u32; LANES], bits: u32, other: [u32; LANES], own: [u32; LANES]) -> [u32; LANES] {
    let mut result = [0u32; LANES];
    for k in 0..LANES {
        result[k] = choose(crossed[k] & bits, other[k], own[k]);
    }
    result
}

/// The switches between the places of each run of eight, for a `flip` below eight.
#[inline(always)]
fn within<S: Shell>(
    switch: Switch,
    flip: usize,
    keys: &mut [u32],
    items: &mut [u8],
    length: usize,
) {
    let masks = Masks::<S>::new();
    for run in 0..keys.len() / LANES {
        let (own, first) = (keys_of(keys, run), run * LANES);
        let mut crossed = [0u32; LANES];
        for k in 0..LANES {
            crossed[k] = switch.is_crossed(&masks, own[k.min(k ^ flip)], own[k.max(k ^ flip)]);
        }
        let switched = blend(crossed, switch.key_bits, flipped(own, flip), own);
        keys[first..first + LANES].copy_from_slice(&switched);
        if length == 4 {
            let words = items_of(items, run);
            let swapped = blend(crossed, u32::MAX, flipped(words, flip), words);
            set_items(&mut items[4 * first..4 * first + 4 * LANES], swapped);
        } else {
            for k in 0..LANES {
                if k < k ^ flip {
                    swap_items(crossed[k], items, length, first + k, first + (k ^ flip));
                }
            }
        }
    }
}

/// The switches between each run of eight and the run whose number differs by `run_flip`.
#[inline(always)]
fn between<S: Shell>(
    switch: Switch,
    run_flip: usize,
    flip: usize,
    keys: &mut [u32],
    items: &mut [u8],
    length: usize,
) {
    let masks = Masks::<S>::new();
    let stride = 1usize << run_flip.ilog2();
    let mut high = stride;
    while high < keys.len() / LANES {
        let low = high ^ run_flip;
        let (a, b) = (keys_of(keys, low), flipped(keys_of(keys, high), flip));
        let mut crossed = [0u32; LANES];
        for k in 0..LANES {
            crossed[k] = switch.is_crossed(&masks, a[k], b[k]);
        }
        let (first, second) = (low * LANES, high * LANES);
        keys[first..first + LANES].copy_from_slice(&blend(crossed, switch.key_bits, b, a));
        keys[second..second + LANES]
            .copy_from_slice(&flipped(blend(crossed, switch.key_bits, a, b), flip));
        if length == 4 {
            let (x, y) = (items_of(items, low), flipped(items_of(items, high), flip));
            let (lower, higher) = (blend(crossed, u32::MAX, y, x), blend(crossed, u32::MAX, x, y));
            set_items(&mut items[4 * first..4 * first + 4 * LANES], lower);
            set_items(&mut items[4 * second..4 * second + 4 * LANES], flipped(higher, flip));
        } else {
            for k in 0..LANES {
                swap_items(crossed[k], items, length, first + k, second + (k ^ flip));
            }
        }
        high = (high + 1) | stride;
    }
}

/// The switches between whole runs. It passes on as a constant how `flip` moves a key in its run.
#[inline(always)]
fn runs<S: Shell>(switch: Switch, flip: usize, keys: &mut [u32], items: &mut [u8], length: usize) {
    if flip == 1 {
        within::<S>(switch, 1, keys, items, length);
    } else if flip == 2 {
        within::<S>(switch, 2, keys, items, length);
    } else if flip == 3 {
        within::<S>(switch, 3, keys, items, length);
    } else if flip == 4 {
        within::<S>(switch, 4, keys, items, length);
    } else if flip == 7 {
        within::<S>(switch, 7, keys, items, length);
    } else if flip % LANES == 0 {
        between::<S>(switch, flip / LANES, 0, keys, items, length);
    } else {
        between::<S>(switch, flip / LANES, 7, keys, items, length);
    }
}

/// `flip` is a power of two, or one less than one. A place whose partner is past the end stays.
#[inline(always)]
pub fn run_layer<S: Shell>(
    switch: Switch,
    flip: usize,
    keys: &mut [u32],
    items: &mut [u8],
    length: usize,
) {
    if length == 4 {
        runs::<S>(switch, flip, keys, items, 4);
    } else if length == 16 {
        runs::<S>(switch, flip, keys, items, 16);
    } else {
        runs::<S>(switch, flip, keys, items, length);
    }
    let masks = Masks::<S>::new();
    for high in keys.len() / LANES * LANES..keys.len() {
        let low = high ^ flip;
        if low < high {
            let (a, b) = (keys[low], keys[high]);
            let crossed = switch.is_crossed(&masks, a, b);
            keys[low] = choose(crossed & switch.key_bits, b, a);
            keys[high] = choose(crossed & switch.key_bits, a, b);
            swap_items(crossed, items, length, low, high);
        }
    }
}
