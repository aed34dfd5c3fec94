//! The theorems on TBCS, on coins from bytes and on the keystream.

use ot_spec::common::message::valid_sizes;
use ot_spec::common::seed::{DRAW_STREAM, PAD_STREAM, counter_block, keystream};
use ot_spec::common::{bits, shuffle};
use ot_spec::three_party::{helix, tbcs};

use crate::claim::{Search, gives, hypothesis, returns, same_distribution};
use crate::space::{database, pairs, picked, product};
use crate::toys;

/// Position i of TBCS(b, m) holds m[i xor b].
pub fn tbcs_xor() -> Search {
    let messages = database(4, 1);
    for b in product(vec![vec![false, true]; 2]) {
        hypothesis(tbcs::valid_tbcs(&b, &messages));
        let k = given!(b => returns(|| bits::compose(&b)));
        let claimed = picked(&messages, &[0, 1, 2, 3].map(|i| i ^ k));
        given!(b, messages => gives("TBCS", || tbcs::tbcs(&b, &messages), claimed));
    }
    Ok(())
}

/// Each number is accepted for ⌊2³² / bound⌋ words. Under a large bound that is few, so that a
/// short range of words can hold too many.
pub fn draw_unbiased() -> Search {
    let bound = (1 << 28) - 1;
    hypothesis(valid_sizes(bound, 1));
    let words = Vec::from_iter((1u32 << 28) - 64..(1 << 28) + 64);
    let drawn = |word: &u32| shuffle::draw(&word.to_le_bytes(), bound);
    let allowed = |&(accepted, _): &_| if accepted { (1 << 32) / bound } else { usize::MAX };
    given!(bound => same_distribution(&words, drawn, allowed));
    Ok(())
}

/// A uniform tape gives uniform coins. Two messages of one byte have 2²⁴ tapes and 2¹⁷ coins.
pub fn helix_tape_uniform() -> Search {
    let (n, length) = (2, 1);
    hypothesis(valid_sizes(n, length));
    let tapes = product(vec![(0..=255).collect(), vec![0], vec![0]]);
    let reversed = Vec::from_iter(tapes.iter().map(|tape| vec![0, 0, tape[0]]));
    for tapes in [tapes, reversed] {
        let coins = |tape: &Vec<u8>| helix::coins_from_tape(tape, n, length);
        given!(n, length => same_distribution(&tapes, coins, |_| 1 << (24 - 17)));
    }
    Ok(())
}

/// Byte k of a keystream is from the cipher on counter block ⌊k / 16⌋.
pub fn keystream_enciphers_counters() -> Search {
    let (seed, stream, count) = (vec![7; 32], PAD_STREAM, 16 * 257);
    let bytes = given!(count => returns(|| keystream(toys::aes, &seed, stream, 0, count)));
    for (k, &byte) in bytes.iter().enumerate() {
        let claimed = toys::aes(&seed, &counter_block(stream, k / 16))[k % 16];
        given!(seed, stream, count, k => gives("byte k", || byte, claimed));
    }
    Ok(())
}

/// Two counter blocks differ in their stream or their number.
pub fn counter_block_injective() -> Search {
    let numbers = Vec::from_iter((0..64).map(|k| 1 << k).chain([0]));
    let counters = pairs(&[0, 1], &numbers);
    for (first, second) in pairs(&counters, &counters) {
        let block = |(stream, number)| returns(|| counter_block(stream, number)).ok();
        let same = block(first) == block(second);
        given!(first, second => gives("the equality of their blocks", || same, first == second));
    }
    Ok(())
}

/// The pads and the draws have a stream each.
pub fn streams_differ() -> Search {
    given!(PAD_STREAM, DRAW_STREAM => gives("`==`", || PAD_STREAM == DRAW_STREAM, false));
    Ok(())
}
