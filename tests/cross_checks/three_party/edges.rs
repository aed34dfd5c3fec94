//! The library sends the spec's messages at, just under and just over each size that matters.

use std::collections::BTreeSet;

use ot_spec::seed::{DRAW_STREAM, keystream};
use ot_spec::tape::draws_from_tape;
use test_support::around;
use vot_adapter::aes256;

use super::harness::words::Words;
use super::harness::{Case, Choice, Inputs, Protocol};

// The library's internal block sizes.
const SCAN_ROW_BYTES: usize = 2048;
const CHUNK_BYTES: usize = 32 << 10;
const DRAW_BLOCK: usize = 4096;

fn powers_of_two(highest: usize) -> impl Iterator<Item = usize> {
    (0..=highest.ilog2()).map(|exponent| 1 << exponent)
}

/// Checks both kinds of database; for Priority with t = 1, t = n and a t between.
fn check_variants(case: Case) {
    let shuffles = case.protocol.shuffles();
    for t in BTreeSet::from(if shuffles { [1, case.n.div_ceil(2), case.n] } else { [1; 3] }) {
        for unequal in [false, true] {
            Case { t, unequal, seed: case.seed + u64::from(unequal), ..case }.check();
        }
    }
}

#[test]
fn every_pick_of_small_databases() {
    for protocol in [Protocol::SINGLE, Protocol::SEEDED].concat() {
        for n in 1..=33 {
            for first in 0..n {
                let (choice, seed) = (Choice::From(first), (n * n + first) as u64);
                check_variants(Case { choice, seed, ..Case::new(protocol, n, 3) });
            }
        }
    }
}

#[test]
fn counts_around_powers_of_two() {
    for protocol in Protocol::SINGLE {
        for n in around(powers_of_two(2 * DRAW_BLOCK)) {
            for (length, choice) in [(1, Choice::From(0)), (16, Choice::From(n - 1))] {
                check_variants(Case { choice, ..Case::new(protocol, n, length) });
            }
        }
    }
}

#[test]
fn counts_past_sixteen_bits() {
    for protocol in Protocol::SINGLE {
        Case { choice: Choice::From(1 << 16), ..Case::new(protocol, (1 << 16) + 1, 2) }.check();
    }
}

#[test]
fn lengths_around_vectors_and_powers_of_two() {
    let vectors = (16..=256).step_by(16);
    for length in around(powers_of_two(2 * CHUNK_BYTES).chain(vectors)) {
        for n in [1, 2, 5] {
            for protocol in Protocol::SINGLE {
                check_variants(Case::new(protocol, n, length));
            }
            for protocol in Protocol::BATCHED {
                check_variants(Case { transfers: 3, ..Case::new(protocol, n, length) });
            }
        }
        check_variants(Case { transfers: 5, ..Case::new(Protocol::Supersonic, 2, length) });
    }
}

#[test]
fn databases_around_a_scan_row_and_a_chunk() {
    for length in around([16, 32, 100, SCAN_ROW_BYTES / 2, SCAN_ROW_BYTES]) {
        for n in around([SCAN_ROW_BYTES / length, CHUNK_BYTES / length]) {
            for protocol in Protocol::SINGLE {
                check_variants(Case::new(protocol, n, length));
            }
        }
    }
}

#[test]
fn batches_of_counts_around_powers_of_two() {
    for protocol in Protocol::BATCHED {
        for n in around(powers_of_two(DRAW_BLOCK)) {
            for transfers in [1, 3] {
                check_variants(Case { transfers, ..Case::new(protocol, n, 16) });
            }
        }
    }
}

#[test]
fn batches_around_a_chunk_and_a_draw_block() {
    let [helix, priority] = Protocol::BATCHED;
    let shapes =
        [(Protocol::Supersonic, 2), (helix, 16), (priority, 2), (priority, 3), (priority, 16)];
    for (protocol, n) in shapes {
        for length in [16, 17, 32] {
            for transfers in around([CHUNK_BYTES / (n * length), DRAW_BLOCK / n]) {
                check_variants(Case { transfers, ..Case::new(protocol, n, length) });
            }
        }
    }
}

#[test]
fn draws_at_the_threshold() {
    let words = Words::Borderline;
    for n in around([3, 6, 100, DRAW_BLOCK, 2 * DRAW_BLOCK]) {
        check_variants(Case { words, ..Case::new(Protocol::Priority, n, 1) });
        let transfers = 2 + DRAW_BLOCK / n;
        check_variants(Case { words, transfers, ..Case::new(Protocol::PriorityBatch, n, 1) });
    }
}

#[test]
fn whole_blocks_of_rejected_draws() {
    for words in
        around([1, DRAW_BLOCK - 2, DRAW_BLOCK, 2 * DRAW_BLOCK]).into_iter().map(Words::Stalled)
    {
        for n in [3, DRAW_BLOCK + 1] {
            Case { words, ..Case::new(Protocol::Priority, n, 1) }.check();
            Case { words, transfers: 2, ..Case::new(Protocol::PriorityBatch, n, 1) }.check();
        }
    }
}

#[test]
fn seeded_counts_around_powers_of_two() {
    for protocol in Protocol::SEEDED {
        for n in around(powers_of_two(DRAW_BLOCK)) {
            check_variants(Case { choice: Choice::From(n - 1), ..Case::new(protocol, n, 3) });
        }
    }
}

#[test]
fn seeded_lengths_around_cipher_blocks_and_a_chunk() {
    for protocol in Protocol::SEEDED {
        for length in (1..=50).chain(around([128, 256, 1024, CHUNK_BYTES])) {
            for n in [1, 2, 5] {
                check_variants(Case::new(protocol, n, length));
            }
        }
    }
}

#[test]
fn a_seeded_shuffle_that_rejects_a_word() {
    let case = Case { t: 9, ..Case::new(Protocol::PrioritySeeded, 1 << 18, 1) };
    let words = keystream(aes256, &Inputs::new(case).tape(), DRAW_STREAM, 0, 4 * case.n);
    assert!(draws_from_tape(&words, case.n).0.len() < case.n, "no word is rejected");
    case.check();
}
