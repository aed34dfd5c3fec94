//! How a tape of random bytes becomes coins. The papers leave this open; it is fixed here so that
//! an implementation can be compared with the spec on the same tape.

use super::message::{Message, valid_sizes};
use super::shuffle::{WORD_BYTES, draw};

/// Whether the tape is long enough for `count` bits.
pub fn valid_bits_tape(tape: &[u8], count: usize) -> bool {
    count <= tape.len()
}

/// A bit from each of the first `count` bytes: its lowest.
#[hax_lib::requires(valid_bits_tape(tape, count))]
pub fn bits_from_tape(tape: &[u8], count: usize) -> Vec<bool> {
    let mut bits: Vec<bool> = Vec::new();
    for j in 0..count {
        bits.push(tape[j] as usize % 2 == 1);
    }
    bits
}

/// Whether the tape is long enough for `n` pads of `length` bytes.
pub fn valid_pads_tape(tape: &[u8], n: usize, length: usize) -> bool {
    valid_sizes(n, length) && n * length <= tape.len()
}

/// The start of the tape, cut into `n` pads of `length` bytes.
#[hax_lib::requires(valid_pads_tape(tape, n, length))]
pub fn pads_from_tape(tape: &[u8], n: usize, length: usize) -> Vec<Message> {
    let mut pads: Vec<Message> = Vec::new();
    for i in 0..n {
        pads.push(tape[i * length..(i + 1) * length].to_vec());
    }
    pads
}

/// The draws for a shuffle of `n` items, and the number of bytes that they took. A rejected word
/// is skipped. If the tape runs dry, there are fewer than `n` draws.
#[hax_lib::requires(valid_sizes(n, 1))]
pub fn draws_from_tape(tape: &[u8], n: usize) -> (Vec<usize>, usize) {
    let mut draws: Vec<usize> = Vec::new();
    let mut used: usize = 0;
    for _ in 0..tape.len() / WORD_BYTES {
        if draws.len() >= n {
            return (draws, used);
        }
        let (accepted, number) = draw(&tape[used..used + WORD_BYTES], draws.len() + 1);
        used += WORD_BYTES;
        if accepted {
            draws.push(number);
        }
    }
    (draws, used)
}
