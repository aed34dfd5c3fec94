//! The tree-based controlled swap (section 5.1, Fig. 2).

use super::swap::controlled_swap;
use crate::common::bits::valid_height;
use crate::common::message::{Message, valid_messages};

/// A node of the tree, given by the leaves under it, from left to right.
pub type Subtree = Vec<Message>;

/// Whether `messages` are the leaves of a perfect tree with one level for each bit of `b`.
pub fn valid_tbcs(b: &[bool], messages: &[Message]) -> bool {
    valid_messages(messages) && valid_height(b.len()) && messages.len() == 1 << b.len()
}

/// Fig. 2, step 1: the lowest level of the tree, a node for each message.
pub fn lowest_level(messages: &[Message]) -> Vec<Subtree> {
    let mut nodes: Vec<Subtree> = Vec::new();
    for i in 0..messages.len() {
        nodes.push(vec![messages[i].clone()]);
    }
    nodes
}

/// Fig. 2, step 2, on one level: applies the controlled swap to each pair of siblings, whose
/// descendants keep their order. Returns the level above.
pub fn swap_level(bit: bool, nodes: &[Subtree]) -> Vec<Subtree> {
    let mut parents: Vec<Subtree> = Vec::new();
    for f in 0..nodes.len() / 2 {
        let pair = (nodes[2 * f].clone(), nodes[2 * f + 1].clone());
        let (left, right) = controlled_swap(bit, pair);
        parents.push([left, right].concat());
    }
    parents
}

/// Fig. 2, TBCS, on a string `b` of e bits.
///
/// 1. Make the messages the leaves of a binary tree.
/// 2. For each level h, from the leaves (h = e) up to h = 1: swap all siblings if bit h − 1 is set.
/// 3. Return the leaves, from left to right.
#[hax_lib::requires(valid_tbcs(b, messages))]
pub fn tbcs(b: &[bool], messages: &[Message]) -> Vec<Message> {
    let e = b.len();
    let mut nodes = lowest_level(messages);
    for climbed in 0..e {
        let h = e - climbed;
        nodes = swap_level(b[h - 1], &nodes);
    }
    nodes[0].clone()
}
