//! One garbled gate, as in section 4.1 of the paper that `rlwe` follows: 256-bit labels as keys of
//! AES-256, with point-and-permute and no other shortcut.

use super::circuit::{Kind, apply};
use crate::base_ot::bytes::{WIDTH, bit, little_endian};
use crate::base_ot::pairs::Pair;
use crate::common::message::{Message, has_sizes, xor};
use crate::common::seed::Cipher;

/// The key that stands for one value of a wire. It has `WIDTH` bytes.
pub type Label = Message;

/// Four encrypted labels.
pub type Table = Vec<Message>;

/// Whether this has the length of a label.
pub fn valid_label(label: &[u8]) -> bool {
    label.len() == WIDTH
}

/// Whether both halves have the length of a label.
pub fn valid_labels(labels: &Pair) -> bool {
    valid_label(&labels.0) && valid_label(&labels.1)
}

/// The signal bit: a label's first. It points to a row, and says nothing of the wire's value.
#[hax_lib::requires(valid_label(label))]
pub fn signal(label: &[u8]) -> bool {
    bit(label, 0)
}

/// A wire's labels for `false` and for `true`: two random strings, with opposite signals.
#[hax_lib::requires(valid_labels(coins))]
pub fn fresh_labels(coins: &Pair) -> Pair {
    let mut second = coins.1.clone();
    if !(signal(&coins.0) ^ signal(&coins.1)) {
        second[0] = second[0] ^ 1;
    }
    (coins.0.clone(), second)
}

/// The label that stands for `value`.
pub fn label_of(labels: &Pair, value: bool) -> Label {
    if value { labels.1.clone() } else { labels.0.clone() }
}

/// The paper's e: the row that two labels point to.
#[hax_lib::requires(valid_label(left) && valid_label(right))]
pub fn row_of(left: &[u8], right: &[u8]) -> usize {
    let upper: usize = if signal(left) { 2 } else { 0 };
    upper + if signal(right) { 1 } else { 0 }
}

/// AES(key, T ‖ side ‖ 0) ‖ AES(key, T ‖ side ‖ 1), with the tweak T = j ‖ e. The gate's number j
/// takes eight bytes and the other fields one each. Zeros fill the block.
#[hax_lib::requires(valid_label(key) && e < 4)]
pub fn pad(aes: Cipher, key: &[u8], j: usize, e: usize, side: u8) -> Message {
    let first = [little_endian(j), vec![e as u8, side, 0, 0, 0, 0, 0, 0]].concat();
    let second = [little_endian(j), vec![e as u8, side, 1, 0, 0, 0, 0, 0]].concat();
    [aes(key, &first), aes(key, &second)].concat()
}

/// Enc(left, Enc(right, label)) in gate `j`. It both encrypts and decrypts.
#[hax_lib::requires(valid_label(left) && valid_label(right) && valid_label(label))]
pub fn seal(aes: Cipher, j: usize, left: &[u8], right: &[u8], label: &[u8]) -> Message {
    let e = row_of(left, right);
    xor(&xor(label, &pad(aes, left, j, e, 0)), &pad(aes, right, j, e, 1))
}

/// Whether these are the labels of a wire.
pub fn valid_wire(labels: &Pair) -> bool {
    valid_labels(labels) && (signal(&labels.0) ^ signal(&labels.1))
}

/// By the garbler: the table of gate `j`. Row e is for the two labels whose signals spell e.
#[hax_lib::requires(
    !matches!(kind, Kind::Not) && valid_wire(left) && valid_wire(right) && valid_wire(out)
)]
pub fn garble_gate(
    aes: Cipher,
    j: usize,
    kind: Kind,
    left: &Pair,
    right: &Pair,
    out: &Pair,
) -> Table {
    let mut table: Table = Vec::new();
    for e in 0..4usize {
        let a = signal(&left.0) ^ (e / 2 == 1);
        let b = signal(&right.0) ^ (e % 2 == 1);
        let result = label_of(out, apply(kind, a, b));
        table.push(seal(aes, j, &label_of(left, a), &label_of(right, b), &result));
    }
    table
}

/// By the evaluator: the label of gate `j`'s wire, from the one row that it can decrypt.
#[hax_lib::requires(valid_label(left) && valid_label(right) && has_sizes(table, 4, WIDTH))]
pub fn open_gate(aes: Cipher, j: usize, left: &[u8], right: &[u8], table: &[Message]) -> Label {
    seal(aes, j, left, right, &table[row_of(left, right)])
}
