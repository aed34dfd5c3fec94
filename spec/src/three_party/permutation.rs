//! Lists of indices and permutation maps (section 6.1).

use crate::common::message::{MAX_MESSAGES, Message};

/// Whether `indices` is a non-empty list of distinct numbers below `n`.
///
/// Definition 1 allows a repeated index. Theorem 2 is false with one, as the helper sees it.
pub fn valid_indices(indices: &[usize], n: usize) -> bool {
    if n > MAX_MESSAGES || indices.len() == 0 {
        return false;
    }
    let mut seen = vec![false; n];
    for j in 0..indices.len() {
        if indices[j] >= n || seen[indices[j]] {
            return false;
        }
        seen[indices[j]] = true;
    }
    true
}

/// Whether `w` holds each of 0, …, n − 1 once, and nothing else.
pub fn is_permutation(w: &[usize], n: usize) -> bool {
    w.len() == n && valid_indices(w, n)
}

/// Section 2.1, Find, for every value at once: entry i is Find(w, i), the position of i in `w`.
#[hax_lib::requires(is_permutation(w, w.len()))]
pub fn find_each(w: &[usize]) -> Vec<usize> {
    let mut positions: Vec<usize> = vec![0; w.len()];
    for y in 0..w.len() {
        positions[w[y]] = y;
    }
    positions
}

/// Section 6.2, step 3(b): moves message i to the position that i has in `w`.
#[hax_lib::requires(is_permutation(w, z.len()))]
pub fn permute(w: &[usize], z: &[Message]) -> Vec<Message> {
    let y = find_each(w);
    let mut x: Vec<Message> = vec![Vec::new(); z.len()];
    for i in 0..z.len() {
        x[y[i]] = z[i].clone();
    }
    x
}

/// The messages at `indices`, in that order.
#[hax_lib::requires(valid_indices(indices, messages.len()))]
pub fn select(messages: &[Message], indices: &[usize]) -> Vec<Message> {
    let mut selected: Vec<Message> = Vec::new();
    for j in 0..indices.len() {
        selected.push(messages[indices[j]].clone());
    }
    selected
}
