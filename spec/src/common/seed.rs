//! Seed mode, which is not in the papers: the receiver sends a seed in place of its pads and its
//! permutation, and both it and the sender expand that with AES-256 in counter mode.
//!
//! The helper's privacy is then computational.

use super::message::{MAX_MESSAGES, Message, valid_sizes};
use super::shuffle::{WORD_BYTES, valid_draws};
use super::tape::{draws_from_tape, pads_from_tape};

/// AES-256: encrypts a block (the second argument) under a key (the first). It is not ours, so it
/// is a parameter, and a theorem must say what it assumes of it.
pub type Cipher = fn(&[u8], &[u8]) -> Vec<u8>;

/// The length of a seed, which is the cipher's key.
pub const SEED_BYTES: usize = 32;

/// The length of the cipher's block.
pub const BLOCK_BYTES: usize = 16;

/// Names the keystream that the pads come from.
pub const PAD_STREAM: u8 = 0;

/// Names the keystream that the draws of the shuffle come from.
pub const DRAW_STREAM: u8 = 1;

/// The input of the cipher for block `number` of a stream: the stream's name, seven zeros, and the
/// number in eight bytes, big-endian. So no two streams share a block.
pub fn counter_block(stream: u8, number: usize) -> Vec<u8> {
    let mut block: Vec<u8> = vec![stream, 0, 0, 0, 0, 0, 0, 0];
    for k in 0..8usize {
        block.push((number >> (56 - 8 * k)) as u8);
    }
    block
}

/// Whether `seed` is a key for the cipher.
pub fn valid_seed(seed: &[u8]) -> bool {
    seed.len() == SEED_BYTES
}

/// `count` bytes of a keystream, from position `from` on.
#[hax_lib::requires(valid_seed(seed))]
pub fn keystream(aes: Cipher, seed: &[u8], stream: u8, from: usize, count: usize) -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    for k in 0..count {
        let position = from + k;
        let block = aes(seed, &counter_block(stream, position / BLOCK_BYTES));
        bytes.push(block[position % BLOCK_BYTES]);
    }
    bytes
}

/// Whether the seed and the sizes are valid.
pub fn valid_expansion(seed: &[u8], n: usize, length: usize) -> bool {
    valid_seed(seed) && valid_sizes(n, length)
}

/// All `n` pads, in the order of the sender's output. Only the sender computes these.
#[hax_lib::requires(valid_expansion(seed, n, length))]
pub fn pads(aes: Cipher, seed: &[u8], n: usize, length: usize) -> Vec<Message> {
    pads_from_tape(&keystream(aes, seed, PAD_STREAM, 0, n * length), n, length)
}

/// The pad at one position, without the others.
#[hax_lib::requires(position < MAX_MESSAGES && valid_expansion(seed, 1, length))]
pub fn pad_at(aes: Cipher, seed: &[u8], position: usize, length: usize) -> Message {
    keystream(aes, seed, PAD_STREAM, position * length, length)
}

/// How much of its keystream a shuffle of `n` items may use: 2n + 64 words. A uniform word is
/// rejected with probability below 2⁻⁴, so that many run out with probability below 2⁻¹⁹⁶.
#[hax_lib::requires(valid_sizes(n, 1))]
pub fn draw_bytes(n: usize) -> usize {
    (2 * n + 64) * WORD_BYTES
}

/// The draws for a shuffle of `n` items. If there are fewer than `n`, the transfer is aborted.
#[hax_lib::requires(valid_expansion(seed, n, 1))]
pub fn draws(aes: Cipher, seed: &[u8], n: usize) -> Vec<usize> {
    draws_from_tape(&keystream(aes, seed, DRAW_STREAM, 0, draw_bytes(n)), n).0
}

/// Whether these are the draws of a shuffle that has an item `index`.
pub fn valid_follow(swaps: &[usize], index: usize) -> bool {
    valid_draws(swaps, swaps.len()) && index < swaps.len()
}

/// Find(shuffle(swaps), index), without the permutation: follows that one item through the swaps.
#[hax_lib::requires(valid_follow(swaps, index))]
pub fn follow(swaps: &[usize], index: usize) -> usize {
    let mut position = index;
    for i in 0..swaps.len() {
        if position == i {
            position = swaps[i];
        } else if position == swaps[i] {
            position = i;
        }
    }
    position
}
