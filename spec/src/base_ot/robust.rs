//! The non-committing and robust encryption of *The Simplest Protocol for Oblivious Transfer* by
//! Tung Chou and Claudio Orlandi (section 2.1). A key is a pad α and then a tag β.

use super::bytes::equal;
use crate::common::message::{Message, valid_sizes, xor};

/// The length of β: the paper's κ, in bytes.
pub const TAG_BYTES: usize = 16;

/// Whether `key` fits `message`.
pub fn valid_key(key: &[u8], message: &[u8]) -> bool {
    valid_sizes(1, message.len()) && key.len() == message.len() + TAG_BYTES
}

/// E(k, m) = (m ⊕ α, β).
#[hax_lib::requires(valid_key(key, message))]
pub fn encrypt(key: &[u8], message: &[u8]) -> Vec<u8> {
    let length = message.len();
    [xor(message, &key[0..length]), key[length..key.len()].to_vec()].concat()
}

/// Whether `ciphertext` carries the tag of `key`. If not, D(k, e) is ⊥.
pub fn opens(key: &[u8], ciphertext: &[u8]) -> bool {
    key.len() > TAG_BYTES && ciphertext.len() == key.len() && {
        let length = key.len() - TAG_BYTES;
        equal(&key[length..key.len()], &ciphertext[length..key.len()])
    }
}

/// D(k, e) = e₁ ⊕ α.
#[hax_lib::requires(opens(key, ciphertext))]
pub fn decrypt(key: &[u8], ciphertext: &[u8]) -> Message {
    let length = key.len() - TAG_BYTES;
    xor(&ciphertext[0..length], &key[0..length])
}
