//! Mutants of how a seed or a tape becomes coins.

use super::Mutant;

/// These keep every output right, and spoil the coins.
pub const TAPE: &[Mutant] = &[
    Mutant {
        name: "tape-no-bits",
        models: "every bit is false, so the helper's share is the index",
        falsifies: "helix_tape_uniform",
        file: "spec/src/common/tape.rs",
        edits: &[("tape[j] as usize % 2 == 1", "false")],
    },
    Mutant {
        name: "helix-tape-overlap",
        models: "the pads start at the start of the tape, where the bits are",
        falsifies: "helix_tape_uniform",
        file: "spec/src/three_party/helix.rs",
        edits: &[("pads_from_tape(&tape[e..tape.len()],", "pads_from_tape(tape,")],
    },
    Mutant {
        name: "priority-tape-overlap",
        models: "the pads start at the start of the tape, where the draws are",
        falsifies: "priority_tape_uniform",
        file: "spec/src/three_party/priority.rs",
        edits: &[("pads_from_tape(&tape[used..tape.len()],", "pads_from_tape(tape,")],
    },
];

/// These break seed mode.
pub const SEED_MODE: &[Mutant] = &[
    Mutant {
        name: "seed-one-stream",
        models: "the pads and the draws come from the same keystream",
        falsifies: "streams_differ",
        file: "spec/src/common/seed.rs",
        edits: &[("DRAW_STREAM: u8 = 1", "DRAW_STREAM: u8 = 0")],
    },
    Mutant {
        name: "seed-counter-wraps",
        models: "the counter has 32 bits",
        falsifies: "counter_block_injective",
        file: "spec/src/common/seed.rs",
        edits: &[("(number >> (56", "(number % 4294967296 >> (56")],
    },
    Mutant {
        name: "seed-blocks-repeat",
        models: "the keystream starts again after 256 blocks",
        falsifies: "keystream_enciphers_counters",
        file: "spec/src/common/seed.rs",
        edits: &[("position / BLOCK_BYTES", "position / BLOCK_BYTES % 256")],
    },
    Mutant {
        name: "seed-follow-one-way",
        models: "the receiver loses a pick that a later swap displaces",
        falsifies: "priority_seeded_correct",
        file: "spec/src/common/seed.rs",
        edits: &[("position = i;", "position = swaps[i];")],
    },
];
