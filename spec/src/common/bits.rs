//! Bit strings, most significant bit first, and the binary tree whose leaves they name.

/// The height of the tree over the largest database.
pub const MAX_HEIGHT: usize = 28;

/// Whether a tree of height `e` is within the limits.
pub fn valid_height(e: usize) -> bool {
    e <= MAX_HEIGHT
}

/// Section 2.4: the height e = log₂(n) of the tree over `n` messages, rounded up.
pub fn height(n: usize) -> usize {
    for e in 0..MAX_HEIGHT {
        if n <= 1 << e {
            return e;
        }
    }
    MAX_HEIGHT
}

/// The number of leaves of that tree: `n`, rounded up to a power of two.
pub fn leaves(n: usize) -> usize {
    1 << height(n)
}

/// Section 2.1, Decompose: the `e`-bit binary representation of `index`.
#[hax_lib::requires(valid_height(e))]
pub fn decompose(index: usize, e: usize) -> Vec<bool> {
    let mut bits: Vec<bool> = Vec::new();
    for j in 0..e {
        bits.push((index >> (e - 1 - j)) % 2 == 1);
    }
    bits
}

/// The inverse of `decompose`: the index that `bits` represents.
#[hax_lib::requires(valid_height(bits.len()))]
pub fn compose(bits: &[bool]) -> usize {
    let mut index: usize = 0;
    for j in 0..bits.len() {
        index = 2 * index + if bits[j] { 1 } else { 0 };
    }
    index
}
