//! Well-known ways to expand a seed wrongly. Each gives replies that look random, so it can only be
//! recognised by doing the same.

use ot_spec::common::message::xor;
use ot_spec::common::seed::{BLOCK_BYTES, Cipher, DRAW_STREAM, PAD_STREAM, draw_bytes, keystream};
use ot_spec::common::shuffle::{draw, shuffle};
use serde_json::{Value, json};
use vot_adapter::aes256;

use crate::transfers::Transfer;
use crate::transfers::mistakes::{Mistake, Trial};
use crate::trial::mistake;

#[rustfmt::skip]
pub static EXPANSIONS: &[Mistake] = &[
    mistake("counter-block", "The block's number is written little-endian. It is big-endian, in the last eight bytes.",
        |t| under(t, |key, block| edited(key, block, |b| b[8..].reverse()))
            || under(t, |key, block| edited(key, block, |b| { b[8..].reverse(); b.rotate_left(8) }))),
    mistake("counter-block", "The first block has the number 1. It has the number 0.",
        |t| under(t, |key, block| edited(key, block, |b| *b = (u128::from_be_bytes(*b) + 1).to_be_bytes()))),
    mistake("shared-stream", "The shuffle is drawn from the pads' keystream, which breaks privacy. Its counter blocks start with 01.",
        |t| under(t, |key, block| edited(key, block, |b| b[0] = PAD_STREAM))),
    mistake("pad-alignment", "Each pad starts on a new block. The pads follow each other in the keystream, without gaps.",
        |t| fits(t, Expansion { stride: |length| length.next_multiple_of(BLOCK_BYTES), ..RIGHT })),
    mistake("reused-pad", "Each pad starts at the start of the keystream, which breaks privacy. Pad i starts at byte i × length.",
        |t| fits(t, Expansion { stride: |_| 0, ..RIGHT })),
    mistake("pad-order", "Pad i goes with message i. In seed mode it goes with position i of the sender's output.",
        |t| fits(t, Expansion { pads_go_with_messages: true, ..RIGHT })),
    mistake("draw-by-remainder", "A draw is the word modulo the bound. It is the high half of word × bound.",
        |t| fits(t, Expansion { draw: |word, bound| (true, u32::from_le_bytes(word) as usize % bound), ..RIGHT })),
    mistake("word-order", "The words of the shuffle are read big-endian. They are little-endian.",
        |t| fits(t, Expansion { draw: |word, bound| draw(&u32::from_be_bytes(word).to_le_bytes(), bound), ..RIGHT })),
    mistake("no-rejection", "No word is rejected, which biases the shuffle. A word is skipped if the low half of word × bound is below 2^32 mod bound.",
        |t| fits(t, Expansion { draw: |word, bound| (true, draw(&word, bound).1), ..RIGHT })),
];

/// Seed mode, with the parts that can go wrong left open.
struct Expansion {
    cipher: Cipher,
    /// From the start of one pad to that of the next, given their length.
    stride: fn(usize) -> usize,
    pads_go_with_messages: bool,
    draw: fn([u8; 4], usize) -> (bool, usize),
}

const RIGHT: Expansion = Expansion {
    cipher: aes256,
    stride: |length| length,
    pads_go_with_messages: false,
    draw: |word, bound| draw(&word, bound),
};

fn fits(trial: &Trial, expansion: Expansion) -> bool {
    let reply = expansion.reply(&trial.case);
    reply.as_object().is_some_and(|reply| trial.gives(reply))
}

fn under(trial: &Trial, cipher: Cipher) -> bool {
    fits(trial, Expansion { cipher, ..RIGHT })
}

/// Encrypts a counter block after `edit`.
fn edited(key: &[u8], block: &[u8], edit: fn(&mut [u8; BLOCK_BYTES])) -> Vec<u8> {
    let mut block = block.try_into().expect("a whole block");
    edit(&mut block);
    aes256(key, &block)
}

impl Expansion {
    /// The reply to a valid case, or null if it has no seed.
    fn reply(&self, case: &Transfer) -> Value {
        let (n, length) = (case.count(), case.length());
        let pad =
            |at| keystream(self.cipher, &case.seed, PAD_STREAM, at * (self.stride)(length), length);
        let masked = |(message, at): (&Vec<u8>, usize)| hex::encode(xor(message, &pad(at)));
        let response = |sources: Vec<usize>| {
            let ciphertext = |(at, source): (usize, usize)| {
                masked((
                    &case.messages[source],
                    if self.pads_go_with_messages { source } else { at },
                ))
            };
            json!({"res_t": Value::from_iter(sources.into_iter().enumerate().map(ciphertext))})
        };
        match case.op.name {
            "seed.pads" => json!({"pads": Value::from_iter((0..n).map(pad).map(hex::encode))}),
            "seed.permutation" => json!({"q_s": self.permutation(case)}),
            "helix_seeded.gen_res" => response((0..n).map(|at| at ^ case.share()).collect()),
            "helix_seeded.retrieve" => {
                json!({"message": masked((&case.messages[0], case.share()))})
            }
            "priority_seeded.gen_query" => {
                let map = self.permutation(case);
                let find = |pick| map.iter().position(|entry| entry == pick);
                json!({"q_t": Value::from_iter(case.picks.iter().map(find))})
            }
            "priority_seeded.gen_res" => response(self.permutation(case)),
            "priority_seeded.retrieve" => {
                let replies = case.messages.iter().zip(case.picks.iter().copied());
                json!({"messages": Value::from_iter(replies.map(masked))})
            }
            _ => Value::Null,
        }
    }

    fn permutation(&self, case: &Transfer) -> Vec<usize> {
        let n = case.count();
        let mut draws = Vec::new();
        for &word in keystream(self.cipher, &case.seed, DRAW_STREAM, 0, draw_bytes(n)).as_chunks().0
        {
            match (self.draw)(word, draws.len() + 1) {
                (true, number) if draws.len() < n => draws.push(number),
                _ => {}
            }
        }
        draws.resize(n, 0);
        shuffle(&draws)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use vot_adapter::{Kind, OPS};

    use super::*;
    use crate::case::Case;
    use crate::peer::{Answer, Misbehaviour, Peer};
    use crate::transfers::Shape;
    use crate::vectors;

    /// An adapter with the ops of seed mode alone.
    impl Peer for Expansion {
        fn ask(&mut self, request: &str) -> Result<Answer, Misbehaviour> {
            let reply = match Case::parse(request).as_ref().and_then(Transfer::of) {
                _ if !request.contains(r#""seed""#) => json!({"unsupported": true}),
                Some(case) if case.violation().is_none() => self.reply(&case),
                _ => json!({"error": "invalid"}),
            };
            Ok(reply.as_object().unwrap().clone())
        }

        fn ask_copies(&mut self, _: usize, _: &[String]) -> Result<Vec<Vec<Answer>>, Misbehaviour> {
            panic!("a known mistake is named without a fresh adapter")
        }
    }

    #[test]
    fn the_vectors_catch_a_mistake_in_each_op_that_it_touches() {
        let little_endian: Cipher = |key, block| edited(key, block, |b| b[8..].reverse());
        let one_stream: Cipher = |key, block| edited(key, block, |b| b[0] = 0);
        let vectors = vectors::built_in();
        for (flag, ops, mut adapter) in [
            ("", 0, RIGHT),
            ("counter-block", 7, Expansion { cipher: little_endian, ..RIGHT }),
            ("shared-stream", 3, Expansion { cipher: one_stream, ..RIGHT }),
            ("pad-alignment", 5, Expansion { stride: |length| length.div_ceil(16) * 16, ..RIGHT }),
            ("pad-order", 2, Expansion { pads_go_with_messages: true, ..RIGHT }),
            ("no-rejection", 3, Expansion { draw: |word, n| (true, draw(&word, n).1), ..RIGHT }),
        ] {
            let mut checks = Vec::new();
            vectors::run(&mut adapter, &vectors, &mut checks).unwrap();
            let flags = checks.iter().flat_map(|check| &check.findings).map(|found| &*found.flag);
            assert_eq!(Vec::from_iter(flags), vec![flag; ops]);
        }
    }

    #[test]
    fn without_a_mistake_the_reply_is_the_specs() {
        let rng = &mut Rng::with_seed(1);
        for op in OPS.iter().filter(|op| op.has(Kind::Seed)) {
            for case in (0..50).map(|_| Transfer::any(Shape(op), rng)) {
                assert_eq!(RIGHT.reply(&case), Value::Object(case.expected()), "{case}");
            }
        }
    }
}
