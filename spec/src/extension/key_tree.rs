//! 1-out-of-n from a random 1-out-of-2 OT for each bit of the index.
//!
//! The messages are the leaves of a binary tree. A node's key is the hash of its parent's key and
//! of one key of that level's OT. So the receiver can follow one path only, to one pad.

use crate::base_ot::bytes::WIDTH;
use crate::base_ot::oracle::{Purpose, oracle_input, valid_session};
use crate::base_ot::pairs::{Pair, chosen, has_pairs};
use crate::base_ot::primitives::Primitives;
use crate::common::bits::{decompose, height};
use crate::common::message::{Message, has_sizes, valid_messages, xor};

/// The receiver's choices in the OTs, from the root down. Even one message has a level, or its pad
/// would be public.
pub fn path(n: usize, index: usize) -> Vec<bool> {
    decompose(index, if n <= 1 { 1 } else { height(n) })
}

/// The pad at the end of the path with these `keys`, in the session's tree number `tree`.
#[hax_lib::requires(valid_session(session))]
pub fn pad(
    p: &Primitives,
    session: &[u8],
    tree: usize,
    keys: &[Message],
    length: usize,
) -> Message {
    let mut node: Vec<u8> = vec![0; WIDTH];
    for level in 0..keys.len() {
        let data = [node, keys[level].clone()].concat();
        node = (p.hash)(&oracle_input(Purpose::TreeNode, session, tree, &data), WIDTH);
    }
    (p.hash)(&oracle_input(Purpose::TreeLeaf, session, tree, &node), length)
}

/// Whether the messages are valid, and there is a pair of keys for each level.
pub fn valid_encrypt(session: &[u8], pairs: &[Pair], messages: &[Message]) -> bool {
    valid_session(session)
        && valid_messages(messages)
        && has_pairs(pairs, path(messages.len(), 0).len(), WIDTH)
}

/// By the sender: each message under the pad of its leaf.
#[hax_lib::requires(valid_encrypt(session, pairs, messages))]
pub fn encrypt(
    p: &Primitives,
    session: &[u8],
    tree: usize,
    pairs: &[Pair],
    messages: &[Message],
) -> Vec<Message> {
    let mut ciphertexts: Vec<Message> = Vec::new();
    for i in 0..messages.len() {
        let keys = chosen(pairs, &path(messages.len(), i));
        ciphertexts.push(xor(&messages[i], &pad(p, session, tree, &keys, messages[i].len())));
    }
    ciphertexts
}

/// Whether `index` names a ciphertext, and there is a key for each level.
pub fn valid_decrypt(session: &[u8], keys: &[Message], index: usize, e: &[Message]) -> bool {
    valid_session(session)
        && valid_messages(e)
        && index < e.len()
        && has_sizes(keys, path(e.len(), index).len(), WIDTH)
}

/// By the receiver, with the keys that it obtained for `path`.
#[hax_lib::requires(valid_decrypt(session, keys, index, e))]
pub fn decrypt(
    p: &Primitives,
    session: &[u8],
    tree: usize,
    keys: &[Message],
    index: usize,
    e: &[Message],
) -> Message {
    xor(&e[index], &pad(p, session, tree, keys, e[index].len()))
}
