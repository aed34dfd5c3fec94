//! One layer of a network: a switch between each place i and the place i xor `flip`.

use super::mask::{choose, swap_if};
use crate::cpu;

/// The keys in a vector.
const LANES: usize = 8;

/// What a switch exchanges.
#[derive(Clone, Copy)]
pub struct Setting {
    /// These bits of its two keys.
    pub keys: u32,
    /// Its two items, if this is all ones.
    pub items: u32,
}

/// Each place has a key, and an item of `length` bytes. `flip` is a power of two, or one less than
/// one. `switch` gets the key of the lower place first. A place whose partner is past the end stays.
#[inline(always)]
pub fn run(
    flip: usize,
    keys: &mut [u32],
    items: &mut [u8],
    length: usize,
    switch: impl Fn(u32, u32) -> Setting,
) {
    let (runs, _) = keys.as_chunks_mut::<LANES>();
    cpu::tuned(
        #[inline(always)]
        || match length {
            0 => by_flip(flip, runs, items, 0, &switch),
            4 => by_flip(flip, runs, items, 4, &switch),
            16 => by_flip(flip, runs, items, 16, &switch),
            _ => by_flip(flip, runs, items, length, &switch),
        },
    );
    for high in runs.len() * LANES..keys.len() {
        let low = high ^ flip;
        if low < high {
            let (a, b) = (keys[low], keys[high]);
            let setting = switch(a, b);
            (keys[low], keys[high]) = (choose(setting.keys, b, a), choose(setting.keys, a, b));
            swap_items(setting.items, items, length, low, high);
        }
    }
}

/// Passes on as a constant how `flip` moves a key within its vector.
#[inline(always)]
fn by_flip(
    flip: usize,
    runs: &mut [[u32; LANES]],
    items: &mut [u8],
    length: usize,
    switch: &impl Fn(u32, u32) -> Setting,
) {
    match flip {
        1 => within(1, runs, items, length, switch),
        2 => within(2, runs, items, length, switch),
        3 => within(3, runs, items, length, switch),
        4 => within(4, runs, items, length, switch),
        7 => within(7, runs, items, length, switch),
        _ if flip.is_power_of_two() => between(flip / LANES, 0, runs, items, length, switch),
        _ => between(flip / LANES, 7, runs, items, length, switch),
    }
}

#[inline(always)]
fn within(
    flip: usize,
    runs: &mut [[u32; LANES]],
    items: &mut [u8],
    length: usize,
    switch: &impl Fn(u32, u32) -> Setting,
) {
    for (number, run) in runs.iter_mut().enumerate() {
        let keys = *run;
        let settings = lanes(|k| switch(keys[k.min(k ^ flip)], keys[k.max(k ^ flip)]));
        *run = lanes(|k| choose(settings[k].keys, keys[k ^ flip], keys[k]));
        let items = &mut items[number * LANES * length..][..LANES * length];
        if length == 4 {
            let words = load(items);
            store(items, lanes(|k| choose(settings[k].items, words[k ^ flip], words[k])));
        } else {
            for (k, setting) in settings.iter().enumerate() {
                if k < k ^ flip {
                    swap_items(setting.items, items, length, k, k ^ flip);
                }
            }
        }
    }
}

#[inline(always)]
fn between(
    run_flip: usize,
    flip: usize,
    runs: &mut [[u32; LANES]],
    items: &mut [u8],
    length: usize,
    switch: &impl Fn(u32, u32) -> Setting,
) {
    let stride = 1 << run_flip.ilog2();
    let mut high = stride;
    while high < runs.len() {
        let low = high ^ run_flip;
        let (a, b) = (runs[low], runs[high]);
        let settings = lanes(|k| switch(a[k], b[k ^ flip]));
        runs[low] = lanes(|k| choose(settings[k].keys, b[k ^ flip], a[k]));
        runs[high] = lanes(|k| choose(settings[k ^ flip].keys, a[k ^ flip], b[k]));
        let (x, y) = pair(items, LANES * length, low, high);
        if length == 4 {
            let (a, b) = (load(x), load(y));
            store(x, lanes(|k| choose(settings[k].items, b[k ^ flip], a[k])));
            store(y, lanes(|k| choose(settings[k ^ flip].items, a[k ^ flip], b[k])));
        } else {
            for k in 0..LANES {
                let (x, y) =
                    (&mut x[k * length..][..length], &mut y[(k ^ flip) * length..][..length]);
                swap_if(settings[k].items as u8, x, y);
            }
        }
        high = (high + 1) | stride;
    }
}

#[inline(always)]
fn swap_items(mask: u32, items: &mut [u8], length: usize, low: usize, high: usize) {
    let (a, b) = pair(items, length, low, high);
    swap_if(mask as u8, a, b);
}

#[inline(always)]
fn pair(items: &mut [u8], length: usize, low: usize, high: usize) -> (&mut [u8], &mut [u8]) {
    let (before, after) = items.split_at_mut(high * length);
    (&mut before[low * length..][..length], &mut after[..length])
}

/// As `array::from_fn`, which is not always inlined.
#[inline(always)]
fn lanes<T>(lane: impl Fn(usize) -> T) -> [T; LANES] {
    [lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7)]
}

#[inline(always)]
fn load(bytes: &[u8]) -> [u32; LANES] {
    lanes(|k| u32::from_ne_bytes(bytes.as_chunks().0[k]))
}

#[inline(always)]
fn store(bytes: &mut [u8], words: [u32; LANES]) {
    for (bytes, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
        *bytes = word.to_ne_bytes();
    }
}
