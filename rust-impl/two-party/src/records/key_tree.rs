//! 1-of-n from a random 1-of-2 OT for each bit of the index.

use zeroize::Zeroizing;

use crate::oracle::Purpose;
use crate::{Keys, Session};

/// The length of a node's key, and of a key of the OTs.
pub const KEY_BYTES: usize = 32;

/// Even one message has a level, or its pad would be public.
pub fn levels(n: usize) -> usize {
    n.max(2).next_power_of_two().ilog2() as usize
}

/// The receiver's choices in the OTs: tree after tree, from the root down.
pub fn paths(n: usize, picks: &[usize]) -> Zeroizing<Vec<bool>> {
    let mut choices = Zeroizing::new(Vec::with_capacity(picks.len() * levels(n)));
    for pick in picks {
        choices.extend((0..levels(n)).rev().map(|k| pick >> k & 1 == 1));
    }
    choices
}

/// Writes the pad at the end of each path, from the keys along it.
pub fn pads_of_paths(session: Session, n: usize, keys: &[u8], length: usize, pads: &mut [u8]) {
    let paths = keys.chunks(levels(n) * KEY_BYTES);
    for (tree, (keys, pad)) in paths.zip(pads.chunks_mut(length)).enumerate() {
        let mut node = Zeroizing::new([0; KEY_BYTES]);
        for key in keys.chunks(KEY_BYTES) {
            *node = session.hash(Purpose::TreeNode, tree, &[&*node, key]);
        }
        session.fill(Purpose::TreeLeaf, tree, &[&*node], pad);
    }
}

/// The sender's pads: leaf after leaf, and tree after tree.
pub struct Leaves {
    session: Session,
    n: usize,
    pairs: Keys,
    /// From the root to the last leaf.
    path: Zeroizing<Vec<[u8; KEY_BYTES]>>,
    done: usize,
}

impl Leaves {
    pub fn new(session: Session, n: usize, pairs: Keys) -> Self {
        Self { session, n, pairs, path: vec![[0; KEY_BYTES]; levels(n) + 1].into(), done: 0 }
    }

    pub fn fill(&mut self, length: usize, pads: &mut [u8]) {
        let levels = levels(self.n);
        for pad in pads.chunks_mut(length) {
            let (tree, leaf) = (self.done / self.n, self.done % self.n);
            // Above the lowest set bit of its index, a leaf's path is that of the leaf before.
            for level in levels.saturating_sub(leaf.trailing_zeros() as usize + 1)..levels {
                let number = 2 * (tree * levels + level) + (leaf >> (levels - 1 - level) & 1);
                let data = [&self.path[level], &self.pairs[number * KEY_BYTES..][..KEY_BYTES]];
                self.path[level + 1] = self.session.hash(Purpose::TreeNode, tree, &data);
            }
            self.session.fill(Purpose::TreeLeaf, tree, &[&self.path[levels]], pad);
            self.done += 1;
        }
    }
}
