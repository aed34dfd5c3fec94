//! The random permutation (section 2.2), and the unbiased draw that the paper leaves open.

use super::message::MAX_MESSAGES;

/// The number of random bytes in one attempt at a draw.
pub const WORD_BYTES: usize = 4;

/// The number of values that those bytes can take.
pub const WORD_VALUES: usize = 1 << 32;

/// Whether `bytes` is one word and `bound` is within the limits.
pub fn valid_draw(bytes: &[u8], bound: usize) -> bool {
    bytes.len() == WORD_BYTES && 1 <= bound && bound <= MAX_MESSAGES
}

/// One attempt to draw a number below `bound`: returns whether it is accepted, and the number.
///
/// The little-endian word is scaled into `bound` buckets. Some buckets would get one word more
/// than the others, so exactly those surplus words are rejected. (The method is Daniel Lemire's.)
#[hax_lib::requires(valid_draw(bytes, bound))]
pub fn draw(bytes: &[u8], bound: usize) -> (bool, usize) {
    let word = bytes[0] as usize
        + 256 * (bytes[1] as usize + 256 * (bytes[2] as usize + 256 * bytes[3] as usize));
    let scaled = word * bound;
    let accepted = scaled % WORD_VALUES >= WORD_VALUES % bound;
    (accepted, scaled / WORD_VALUES)
}

/// Whether these are the draws for a shuffle of `n` items: draw i is one of 0, …, i.
pub fn valid_draws(draws: &[usize], n: usize) -> bool {
    draws.len() == n && (0..n).all(|i| draws[i] <= i)
}

/// Section 6.2, step 2(a), with the Fisher–Yates shuffle of section 2.2 as π: starts from
/// 0, …, n − 1 and swaps each entry in turn with the one that its draw names.
#[hax_lib::requires(valid_draws(draws, draws.len()))]
pub fn shuffle(draws: &[usize]) -> Vec<usize> {
    let mut w: Vec<usize> = Vec::new();
    for i in 0..draws.len() {
        w.push(i);
    }
    for i in 0..draws.len() {
        let j = draws[i];
        let displaced = w[j];
        w[j] = w[i];
        w[i] = displaced;
    }
    w
}
