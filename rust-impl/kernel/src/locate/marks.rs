//! Finds the picks by marking them before the shuffle. One pass in order then finds them all, where
//! inverting the map would miss the cache n times. Its branches and addresses depend on the picks.

use super::swaps::shuffle;
use crate::common::bytes::set_word;
use crate::common::error::Error;
use crate::common::memory::{identity, zero_words};
use crate::select::ranked::Ranked;
use crate::shell::{Shell, Source};

/// A picked entry goes through the shuffle as this plus its slot.
const PICKED: u32 = 1 << 31;

pub struct Found<S: Shell> {
    pub map: S::Words,
    /// Where each pick is in the map.
    pub positions: S::Words,
    /// The same positions.
    pub ranked: Ranked<S>,
}

/// Draws a shuffle of `n` items, and finds the distinct `picks` in it.
pub fn shuffle_and_find<S: Shell>(
    n: usize,
    picks: &[u32],
    source: &mut dyn Source,
) -> Result<Found<S>, Error> {
    let (mut map, mut nothing) = (identity::<S>(n)?, [0u32; 0]);
    for slot in 0..picks.len() {
        map[picks[slot] as usize] = PICKED + slot as u32;
    }
    shuffle::<S>(n, &mut map, &mut nothing, source)?;

    let mut positions = zero_words::<S>(picks.len())?;
    let (mut ranked, mut rank) = (Ranked::<S>::reserve(picks.len())?, 0usize);
    for position in 0..map.len() {
        if map[position] >= PICKED {
            let slot = map[position] - PICKED;
            map[position] = picks[slot as usize];
            positions[slot as usize] = position as u32;
            ranked.positions[rank] = position as u32;
            set_word(&mut ranked.slots, rank, slot);
            rank += 1;
        }
    }
    Ok(Found { map, positions, ranked })
}
