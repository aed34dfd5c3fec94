//! Simplest OT and the endemic OT send the spec's messages and derive its keys.

use ot_spec::pairs::chosen;
use ot_spec::{endemic as endemic_spec, simplest as simplest_spec};
use proptest::proptest;
use test_support::coins::{Source, combinations, flat, on_tape, seeded, suites};
use verified_ot_two_party::endemic::Suite;
use verified_ot_two_party::{endemic, simplest};
use vot_adapter::PRIMITIVES as P;

fn compare_simplest(seed: u64, count: usize, n: usize, length: usize) {
    let mut source = Source::new(seed);
    let messages: Vec<_> = (0..count).map(|_| source.strings(n, length)).collect();
    let choices: Vec<_> = (0..count).map(|_| source.rng.usize(..n)).collect();
    let coins = simplest_spec::Coins { y: source.bytes(32), x: source.strings(count, 32) };
    let Source { name, session, .. } = &source;
    assert!(simplest_spec::valid_run(name, &messages, &choices, &coins));
    let run = simplest_spec::run(&P, name, &messages, &choices, &coins).unwrap();
    assert!(run.output.iter().eq(messages.iter().zip(&choices).map(|(list, &c)| &list[c])));

    let parties = || {
        let (sender, s) = on_tape(&coins.y, |tape| simplest::Sender::new(*session, tape)).unwrap();
        let (receiver, r) = on_tape(&coins.x.concat(), |tape| {
            simplest::Receiver::new(*session, &s, n, &choices, tape).unwrap()
        });
        assert_eq!((&s[..], &r), (&run.s[..], &run.r.concat()));
        (sender, receiver, r)
    };
    let (sender, receiver, r) = parties();
    let e = sender.transfer(&r, n, length, &messages.concat().concat()).unwrap();
    assert_eq!(e, run.e.concat().concat());
    assert_eq!(receiver.expect(length).unwrap().retrieve(&e).unwrap(), run.output.concat());

    let (sender, receiver, r) = parties();
    let all = simplest_spec::sender_keys(&P, name, &coins.y, &run.r, n, length);
    let own = simplest_spec::receiver_keys(&P, name, &run.s, &choices, &coins.x, length);
    assert_eq!(*sender.keys(&r, n, length).unwrap(), all.concat().concat());
    assert_eq!(*receiver.keys(length).unwrap(), own.concat());
}

fn compare_endemic(seed: u64, (codes, suite): ((u8, u8), Suite), count: usize, length: usize) {
    let mut source = Source::new(seed);
    let (batch, choices, a) = (source.batch(codes), source.bits(count), source.bytes(32));
    let (coins, tape) = source.endemic_coins(batch.agreement, count);
    assert!(endemic_spec::valid_choose(&P, &batch, &choices, &coins));
    let run = endemic_spec::run(&P, &batch, &choices, length, &a, &coins).unwrap();
    assert_eq!(run.keys, chosen(&run.pairs, &choices));
    assert!(run.pairs.iter().all(|(first, second)| length < 8 || first != second));

    let session = source.session;
    let (sender, m_1) = on_tape(&a, |tape| endemic::Sender::new(suite, session, tape)).unwrap();
    let (receiver, phis) =
        on_tape(&tape, |tape| endemic::Receiver::new(suite, session, &choices, tape)).unwrap();
    assert_eq!((&m_1, &phis), (&run.m_1, &run.phis.concat()), "{suite:?}");
    assert_eq!((m_1.len(), phis.len()), (suite.sender_len(), count * suite.receiver_len()));
    assert_eq!(*sender.keys(&phis, length).unwrap(), flat(&run.pairs), "{suite:?}");
    assert_eq!(*receiver.keys(&m_1, length).unwrap(), run.keys.concat(), "{suite:?}");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn simplest_matches(seed: u64, count in 1..5usize, n in 1..10usize, length in 1..100usize) {
        compare_simplest(seed, count, n, length);
    }

    #[test]
    fn endemic_matches(seed: u64, count in 1..4usize, length in 1..100usize) {
        suites().for_each(|suite| compare_endemic(seed, suite, count, length));
    }
}

/// The library changes its method at 64 instances, and encodes 256 points at a time.
#[test]
fn simplest_matches_around_its_batch_sizes() {
    for (count, n) in [(63, 2), (64, 2), (127, 2), (128, 2), (129, 2), (257, 1), (2, 257)] {
        compare_simplest(count as u64, count, n, 16);
    }
}

#[test]
fn endemic_matches_around_128() {
    for (count, suite) in [127, 128, 129].into_iter().zip(suites().step_by(4)) {
        compare_endemic(count as u64, suite, count, 32);
    }
}

#[test]
fn the_same_ten_suites_exist() {
    for (codes, suite) in combinations() {
        assert_eq!(endemic_spec::valid_batch(&Source::new(0).batch(codes)), suite.is_some());
    }
    assert_eq!(suites().count(), 10);
}
