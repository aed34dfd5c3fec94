//! Batches of 1-out-of-2 transfers, and how random OT becomes OT of chosen messages.
//!
//! A random OT gives the sender a pair of keys, and the receiver the one that it chose.

use crate::common::message::{Message, valid_sizes, xor};

/// What a choice of `false` and of `true` obtains.
pub type Pair = (Message, Message);

/// Whether these are exactly `count` pairs of strings of `length` bytes.
pub fn has_pairs(pairs: &[Pair], count: usize, length: usize) -> bool {
    pairs.len() == count
        && pairs.iter().all(|pair| pair.0.len() == length && pair.1.len() == length)
}

/// Whether the pairs are of one length and within the limits.
pub fn valid_pairs(pairs: &[Pair]) -> bool {
    pairs.len() >= 1
        && valid_sizes(pairs.len(), pairs[0].0.len())
        && has_pairs(pairs, pairs.len(), pairs[0].0.len())
}

/// The ideal OT: the chosen half of each pair.
#[hax_lib::requires(pairs.len() == choices.len())]
pub fn chosen(pairs: &[Pair], choices: &[bool]) -> Vec<Message> {
    let mut halves: Vec<Message> = Vec::new();
    for i in 0..choices.len() {
        halves.push(if choices[i] { pairs[i].1.clone() } else { pairs[i].0.clone() });
    }
    halves
}

/// Whether each message has a key of its length.
pub fn valid_keys(messages: &[Pair], keys: &[Pair]) -> bool {
    valid_pairs(messages) && has_pairs(keys, messages.len(), messages[0].0.len())
}

/// By the sender: each message under its key, as a one-time pad. The receiver decrypts the halves
/// that it has `chosen` with `xor_each`.
#[hax_lib::requires(valid_keys(messages, keys))]
pub fn encrypt_pairs(messages: &[Pair], keys: &[Pair]) -> Vec<Pair> {
    let mut ciphertexts: Vec<Pair> = Vec::new();
    for i in 0..messages.len() {
        ciphertexts.push((xor(&messages[i].0, &keys[i].0), xor(&messages[i].1, &keys[i].1)));
    }
    ciphertexts
}
