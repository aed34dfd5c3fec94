//! The library sends the spec's messages, on random sizes, data, coins and chunks.

use proptest::prelude::*;
use proptest::sample::Index;
use test_support::coins::seeded;

use super::harness::words::Words;
use super::harness::{Case, Protocol};

prop_compose! {
    fn cases(protocol: Protocol, most_messages: usize, most_transfers: usize)(
        n in prop_oneof![1..=most_messages.min(20), 1..=most_messages],
        // The kernels are compiled apart for 16 and 32 bytes.
        length in prop_oneof![Just(16), Just(32), 1..=40usize, 1..=300usize],
        transfers in 1..=most_transfers,
        unequal in any::<bool>(),
        seed in any::<u64>(),
    ) -> Case {
        Case { transfers, unequal, seed, ..Case::new(protocol, n, length) }
    }
}

prop_compose! {
    fn shuffled(cases: impl Strategy<Value = Case>)(
        case in cases,
        t in any::<Index>(),
        words in prop_oneof![Just(Words::Random), Just(Words::Borderline)],
    ) -> Case {
        Case { t: 1 + t.index(case.n), words, ..case }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn helix(case in cases(Protocol::Helix, 1200, 1)) {
        case.check();
    }

    #[test]
    fn priority(case in shuffled(cases(Protocol::Priority, 5000, 1))) {
        case.check();
    }

    #[test]
    fn helix_batches(case in cases(Protocol::HelixBatch, 70, 40)) {
        case.check();
    }

    #[test]
    fn priority_batches(case in shuffled(cases(Protocol::PriorityBatch, 150, 80))) {
        case.check();
    }

    #[test]
    fn supersonic(case in cases(Protocol::Supersonic, 1, 300)) {
        Case { n: 2, ..case }.check();
    }
}

// The spec expands a seed a byte at a time, so these are fewer and smaller.
proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn helix_seeded(case in cases(Protocol::HelixSeeded, 300, 1)) {
        case.check();
    }

    #[test]
    fn priority_seeded(case in shuffled(cases(Protocol::PrioritySeeded, 600, 1))) {
        case.check();
    }
}
