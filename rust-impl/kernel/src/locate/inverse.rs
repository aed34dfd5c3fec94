//! Finds items in a permutation map, with no branch or address that depends on which. Those do
//! depend on the map, which the sender knows.

use super::swaps::{draw_map, shuffle};
use crate::common::bytes::{set_word, word_at};
use crate::common::error::Error;
use crate::common::memory::{copy_of, identity, zero_bytes, zero_words};
use crate::common::shape::Shape;
use crate::select::keep::Keep;
use crate::select::ranked::FILLER;
use crate::shell::{Shell, Source};

/// Up to here, following every item through every swap is no slower than [`look_up`].
const MOST_TRACKED: usize = 128;

/// How many entries ahead to prefetch.
const LOOKAHEAD: usize = 64;

/// The position of each of `items` in `map`: keeps those entries of its inverse.
fn look_up<S: Shell>(map: &[u32], items: &[u32]) -> Result<S::Words, Error> {
    // A slot that keeps nothing is left with zero, so zero must stand for a filler.
    let mut inverse = zero_bytes::<S>(4 * map.len())?;
    for position in 0..map.len() {
        if position + LOOKAHEAD < map.len() {
            S::prefetch(&inverse, 4 * map[position + LOOKAHEAD] as usize);
        }
        set_word(&mut inverse, map[position] as usize, position as u32 ^ FILLER);
    }
    let mut keep = Keep::<S>::reserve(Shape { count: map.len(), length: 4 }, items.len())?;
    keep.aim(items);
    keep.absorb(&inverse)?;
    let kept = keep.finish()?;
    let mut positions = zero_words::<S>(items.len())?;
    for slot in 0..items.len() {
        positions[slot] = word_at(&kept, slot) ^ FILLER;
    }
    Ok(positions)
}

/// Draws a shuffle of `n` items. Returns its map, and the position of each of `items`, which are
/// distinct but for the fillers. A filler stays a filler.
pub fn map_and_positions<S: Shell>(
    n: usize,
    items: &[u32],
    source: &mut dyn Source,
) -> Result<(S::Words, S::Words), Error> {
    if items.len() <= MOST_TRACKED {
        let (mut entries, mut tracked) = (identity::<S>(n)?, copy_of::<S>(items)?);
        shuffle::<S>(n, &mut entries, &mut tracked, source)?;
        return Ok((entries, tracked));
    }
    let map = draw_map::<S>(n, source)?;
    let positions = look_up::<S>(&map, items)?;
    Ok((map, positions))
}

/// The positions alone. For a few items, its memory does not grow with `n`.
pub fn positions_alone<S: Shell>(
    n: usize,
    items: &[u32],
    source: &mut dyn Source,
) -> Result<S::Words, Error> {
    if items.len() <= MOST_TRACKED {
        let (mut nothing, mut tracked) = ([0u32; 0], copy_of::<S>(items)?);
        shuffle::<S>(n, &mut nothing, &mut tracked, source)?;
        return Ok(tracked);
    }
    let map = draw_map::<S>(n, source)?;
    look_up::<S>(&map, items)
}
