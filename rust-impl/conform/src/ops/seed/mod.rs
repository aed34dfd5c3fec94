//! Seed mode.

mod expansion;

use ot_spec::common::seed::{DRAW_STREAM, keystream};
use ot_spec::common::tape::draws_from_tape;
use vot_adapter::{Kind, aes256};

use self::expansion::EXPANSIONS;
use super::helix;
use crate::catalogue::{List, rng};
use crate::transfers::{Fill, Shape, Suspects, Transfer, Transfers};

pub static KIT: Transfers = Transfers {
    file: "seed.jsonl",
    vectors: |list| list.transfers(expansions),
    suspects: Suspects { conclusive: EXPANSIONS, others: helix::MISTAKES },
    sampler: None,
};

/// The ways to get the keystream, the pads or the shuffle wrong.
fn expansions(list: &mut List) {
    let op = Shape(list.op);
    if op.has_strings() || op.has(Kind::Size) {
        let comment = "Each pad is one block of the keystream, and block 1 is used.";
        let case = list.transfer(2, 16, Fill::PLAIN);
        list.add("whole-blocks", comment, &["counter-block", "reused-pad"], case);
        let comment = "Pads of 21 bytes start and end inside blocks.";
        let flags = ["pad-alignment", "pad-order"];
        let flags = if op.name.ends_with("gen_res") { &flags } else { &flags[..1] };
        list.add("inside-blocks", comment, flags, list.transfer(8, 21, Fill::PLAIN));
        let comment = "The keystream has more than 256 blocks, so its counter carries.";
        list.add("carry", comment, &["counter-block"], Transfer::large(op, 32, 131, &mut rng()));
    }
    if op.takes_huge_n() {
        let case = list.transfer(1 << 28, 255, Fill::PLAIN).with(|c| c.set_bits((1 << 28) - 1));
        let comment = "The pad's place in the keystream needs 36 bits.";
        list.add("far-pad", comment, &["narrow-index"], case);
    }
    if !op.is_tree() && !op.has(Kind::Size) && !op.has_only_picked() {
        let flags = ["counter-block", "shared-stream", "draw-by-remainder", "word-order"];
        let case = list.transfer(20, 1, Fill::PLAIN);
        list.add("shuffle", "A shuffle that takes five blocks.", &flags, case);
        let case = list.transfer(300, 1, Fill::PLAIN).with(|c| c.seed = rejecting_seed());
        let comment = "The word for the bound 272 is rejected.";
        list.add("rejection", comment, &["no-rejection"], case);
    }
    let case = list.transfer(5, 4, Fill::PLAIN).with(|c| c.seed.fill(0));
    list.add("zero-seed", "A seed of zeros is a seed too.", &["valid-refused"], case);
}

/// Found by counting up from zero: so early a rejection is rare.
fn rejecting_seed() -> Vec<u8> {
    let seed = [&[0; 28][..], &130_245u32.to_be_bytes()].concat();
    let words = keystream(aes256, &seed, DRAW_STREAM, 0, 4 * 272);
    assert_eq!(draws_from_tape(&words, 272).0.len(), 271);
    seed
}
