//! Ranks many positions without sorting them: the rank of each is the number of those below it. Its
//! addresses depend on the positions.

use super::ranked::Ranked;
use crate::common::bytes::set_word;
use crate::common::error::Error;
use crate::common::memory::zero_words;
use crate::shell::Shell;

/// Takes distinct positions below `n`, and two bits of memory for each number below `n`.
pub fn rank_by_counting<S: Shell>(positions: &[u32], n: usize) -> Result<Ranked<S>, Error> {
    let mut bits = zero_words::<S>((n + 31) / 32)?;
    for slot in 0..positions.len() {
        bits[positions[slot] as usize / 32] |= 1u32 << (positions[slot] % 32);
    }
    let (mut before, mut total) = (zero_words::<S>(bits.len())?, 0u32);
    for word in 0..bits.len() {
        before[word] = total;
        total += bits[word].count_ones();
    }
    let mut ranked = Ranked::<S>::reserve(positions.len())?;
    for slot in 0..positions.len() {
        let (word, lower) = (positions[slot] as usize / 32, (1u32 << (positions[slot] % 32)) - 1);
        let rank = (before[word] + (bits[word] & lower).count_ones()) as usize;
        ranked.positions[rank] = positions[slot];
        set_word(&mut ranked.slots, rank, slot as u32);
    }
    Ok(ranked)
}
