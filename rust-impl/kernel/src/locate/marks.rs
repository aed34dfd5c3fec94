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

/// How many picks ahead to prefetch.
const LOOKAHEAD: usize = 64;

pub struct Found<S: Shell> {
    pub map: S::Words,
    /// Where each pick is in the map.
    pub positions: S::Words,
    /// The same positions.
    pub ranked: Ranked<S>,
}

/// Fills `marked` with the positions of the marked entries of `map`, in rising order. Each position is
/// written, and only a marked one stays: a branch on the mark would mispredict.
#[inline]
fn list_marked(map: &[u32], marked: &mut [u32]) {
    let mut rank = 0usize;
    for position in 0..map.len() {
        if rank < marked.len() {
            marked[rank] = position as u32;
            rank += (map[position] / PICKED) as usize;
        }
    }
}

/// Draws a shuffle of `n` items, and finds the distinct `picks` in it.
pub fn shuffle_and_find<S: Shell>(
    n: usize,
    picks: &[u32],
    source: &mut dyn Source,
) -> Result<Found<S>, Error> {
    let (mut map, mut nothing) = (identity::<S>(n)?, [0u32; 0]);
    for slot in 0..picks.len() {
        if slot + LOOKAHEAD < picks.len() {
            S::prefetch(&map, picks[slot + LOOKAHEAD] as usize);
        }
        map[picks[slot] as usize] = PICKED + slot as u32;
    }
    shuffle::<S>(n, &mut map, &mut nothing, source)?;

    let (mut positions, mut ranked) =
        (zero_words::<S>(picks.len())?, Ranked::<S>::reserve(picks.len())?);
    list_marked(&map, &mut ranked.positions);
    for rank in 0..picks.len() {
        if rank + 2 * LOOKAHEAD < picks.len() {
            S::prefetch(&map, ranked.positions[rank + 2 * LOOKAHEAD] as usize);
            let later = map[ranked.positions[rank + LOOKAHEAD] as usize] % PICKED;
            S::prefetch(picks, later as usize);
            S::prefetch(&positions, later as usize);
        }
        let position = ranked.positions[rank];
        let slot = map[position as usize] - PICKED;
        map[position as usize] = picks[slot as usize];
        positions[slot as usize] = position;
        set_word(&mut ranked.slots, rank, slot);
    }
    Ok(Found { map, positions, ranked })
}
