//! Labels, and the blocks that they encrypt.

use core::array::from_fn;

use subtle::Choice;

use crate::LABEL_BYTES;
use crate::cipher::Block;

pub type Label = [u8; LABEL_BYTES];

#[inline(always)]
pub fn signal(label: &Label) -> u8 {
    label[0] & 1
}

#[inline(always)]
pub fn xor(a: &Label, b: &Label) -> Label {
    from_fn(|k| a[k] ^ b[k])
}

/// `labels[bit]`, with no branch or address that depends on the bit.
#[inline(always)]
pub fn select(labels: &[Label; 2], bit: u8) -> Label {
    let mask = Choice::from(bit).unwrap_u8().wrapping_neg();
    from_fn(|k| labels[0][k] ^ (mask & (labels[0][k] ^ labels[1][k])))
}

/// The two blocks that the label on this `side` of a gate encrypts into its pad for a `row`.
#[inline(always)]
pub fn tweaks(gate: usize, row: u8, side: u8) -> [Block; 2] {
    let fields = gate as u128 | u128::from(row) << 64 | u128::from(side) << 72;
    [fields.to_le_bytes(), (fields | 1 << 80).to_le_bytes()]
}

#[inline(always)]
pub fn join([first, second]: [Block; 2]) -> Label {
    let mut label = [0; LABEL_BYTES];
    label[..16].copy_from_slice(&first);
    label[16..].copy_from_slice(&second);
    label
}
