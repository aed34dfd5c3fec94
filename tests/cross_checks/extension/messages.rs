//! The extension sends the spec's messages, and delivers at the counts where its blocks end.

use ot_spec::bytes::pack;
use ot_spec::extension::{self as spec, SEGMENT};
use ot_spec::pairs::{Pair, chosen, encrypt_pairs};
use ot_spec::{iknp as ideal, two_round as two_round_spec};
use proptest::prelude::*;
use test_support::around;
use test_support::coins::{DEFAULT, Source, any_coins, flat, on_tape, seeded, suites};
use verified_ot_two_party::endemic::Suite;
use verified_ot_two_party::iknp::{self, Delta, Plan, two_round};
use verified_ot_two_party::simplest;
use vot_adapter::PRIMITIVES as P;

/// What the receiver sent, the sender's buffer with the keys added, and the receiver's keys.
#[derive(Debug, PartialEq)]
struct Outcome {
    requests: Vec<u8>,
    pairs: Vec<u8>,
    keys: Vec<u8>,
}

/// Takes either kind of sender and receiver through all segments.
macro_rules! drive {
    ($sender:ident, $receiver:ident, $choices:expr, $pairs:expr $(, $tape:expr)?) => {{
        let (choices, mut pairs): (&[bool], Vec<u8>) = ($choices, $pairs);
        let length = pairs.len() / choices.len() / 2;
        let (mut requests, mut keys) = (Vec::new(), vec![0xff; choices.len() * length]);
        while let Some(segment) = $receiver.next_segment() {
            assert_eq!($sender.next_segment().as_ref(), Some(&segment));
            let (from, to) = (segment.ots().start * length, segment.ots().end * length);
            let request = $receiver.choose(&choices[segment.ots()], &mut keys[from..to] $(, $tape)?);
            let request = request.unwrap();
            $sender.encrypt(request, &mut pairs[2 * from..2 * to]).unwrap();
            requests.extend(request);
        }
        assert_eq!($sender.next_segment(), None);
        Outcome { requests, pairs, keys }
    }};
}

fn passive(plan: Plan, s: &[bool], seeds: &[Pair], choices: &[bool], pairs: Vec<u8>) -> Outcome {
    let delta = on_tape(&pack(s, s.len() / 8), |tape| Delta::random(s.len(), tape)).unwrap();
    let mut sender = iknp::Sender::new(plan, delta, &chosen(seeds, s).concat()).unwrap();
    let (mut receiver, _) =
        on_tape(&flat(seeds), |tape| iknp::Receiver::with_fresh_seeds(plan, s.len(), tape))
            .unwrap();
    drive!(sender, receiver, choices, pairs)
}

fn compare_passive(seed: u64, kappa: usize, count: usize, length: usize) {
    let mut source = Source::new(seed);
    let (s, seeds, choices) = (source.bits(kappa), source.pairs(kappa, 32), source.bits(count));
    let plan = spec::Plan { session: source.name.clone(), count, length };
    assert!(spec::valid_receive(&plan, &seeds, &choices));
    let run = spec::run(&P, &plan, &choices, &s, &seeds);
    assert_eq!(run.keys, chosen(&run.pairs, &choices));

    let messages = source.pairs(count, length);
    let y = encrypt_pairs(&messages, &run.pairs);
    let expected =
        Outcome { requests: run.u.concat().concat(), pairs: flat(&y), keys: run.keys.concat() };
    let plan = Plan::new(source.session, count, length).unwrap();
    assert!(passive(plan, &s, &seeds, &choices, flat(&messages)) == expected, "{count} OTs");

    // One segment is the protocol of the privacy theorem, with keystreams for its masks.
    if count <= SEGMENT {
        let masks = spec::stretch_pairs(&P, &seeds, 0, ideal::column_bytes(count));
        assert!(ideal::valid_run(&messages, &choices, &s, &masks));
        let ideal = ideal::run(&P, &source.name, &messages, &choices, &s, &masks);
        assert!(ideal.sender.u == run.u[0] && ideal.receiver.y == y);
    }
}

fn compare_active(seed: u64, (codes, suite): ((u8, u8), Suite), count: usize, length: usize) {
    let mut source = Source::new(seed);
    let (batch, s, choices) = (source.batch(codes), source.bits(128), source.bits(count));
    let (coins, tape) = source.endemic_coins(batch.agreement, 128);
    let plan = spec::Plan { session: source.name.clone(), count, length };
    let (a, blinds) = (source.bytes(32), source.strings(spec::segments(&plan), 16));
    let own = two_round_spec::ReceiverCoins { a, blinds };
    assert!(two_round_spec::valid_bits(&P, &batch, &plan, &s, &coins));
    assert!(two_round_spec::valid_choices(&batch, &plan, &choices, &own));
    let run = two_round_spec::run(&P, &batch, &plan, &choices, &s, &coins, &own).unwrap();
    assert_eq!(run.keys, chosen(&run.pairs, &choices));

    let (setup, phis) = on_tape(&[pack(&s, 16), tape].concat(), |tape| {
        two_round::Setup::new(suite, source.session, tape).unwrap()
    });
    let plan = Plan::new(source.session, count, length).unwrap();
    let (mut receiver, m_1) =
        on_tape(&own.a, |tape| two_round::Receiver::new(suite, plan, &phis, tape)).unwrap();
    assert!(phis == run.phis.concat() && m_1 == run.sent.m_1);
    let mut sender = setup.finish(&m_1, count, length).unwrap();
    let outcome = on_tape(&own.blinds.concat(), |tape| {
        drive!(sender, receiver, &choices, vec![0; 2 * count * length], tape)
    });
    let proofs = run.sent.proofs.iter();
    let requests = proofs.flat_map(|proof| [proof.u.concat(), proof.x.clone(), proof.t.concat()]);
    let expected = Outcome {
        requests: requests.flatten().collect(),
        pairs: flat(&run.pairs),
        keys: run.keys.concat(),
    };
    assert!(outcome == expected, "{count} OTs, {suite:?}");
}

fn assert_delivers(mut outcome: Outcome, messages: &[Pair], choices: &[bool]) {
    let hidden = outcome.pairs.iter().zip(flat(messages)).filter(|(y, m)| *y != m).count();
    assert!(hidden > outcome.pairs.len() / 2, "the messages were not encrypted");
    iknp::decrypt(choices, &outcome.pairs, &mut outcome.keys).unwrap();
    assert!(outcome.keys == chosen(messages, choices).concat(), "{} OTs", choices.len());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn passive_matches(
        seed: u64,
        kappa in prop_oneof![Just(128usize), Just(256)],
        count in 1..300usize,
        length in 1..70usize,
    ) {
        compare_passive(seed, kappa, count, length);
    }
}

#[test]
fn passive_matches_where_blocks_and_segments_end() {
    for count in around([128, 256, 1024]).into_iter().chain([1, SEGMENT, SEGMENT + 1]) {
        compare_passive(count as u64, 128, count, 16);
        compare_passive(count as u64, 256, count, 32);
    }
}

#[test]
fn active_matches() {
    let counts = around([128, 1024]).into_iter().chain([1, 2, 300, SEGMENT + 1]);
    for (count, suite) in counts.zip(suites()) {
        compare_active(count as u64, suite, count, 1 + count % 40);
    }
}

#[test]
fn passive_delivers_around_every_multiple_of_128() {
    let counts = around((1..=17).map(|k| 128 * k).chain((3..=17).map(|k| 1024 * k)));
    for (count, round) in counts.into_iter().flat_map(|count| (0..8).map(move |k| (count, k))) {
        let mut source = Source::new((count << 8 | round) as u64);
        let (kappa, length) = (128 << (round % 2), [16, 32, 5, 33][round / 2]);
        let (s, seeds, choices) = (source.bits(kappa), source.pairs(kappa, 32), source.bits(count));
        let messages = source.pairs(count, length);
        let plan = Plan::new(source.session, count, length).unwrap();
        assert_delivers(passive(plan, &s, &seeds, &choices, flat(&messages)), &messages, &choices);
    }
}

#[test]
fn active_delivers_around_multiples_of_128_and_1024() {
    for count in around([128, 256, 384, 1024, 2048, 3072, 8192, 16384]) {
        let mut source = Source::new(count as u64);
        let (choices, messages) = (source.bits(count), source.pairs(count, 16));
        let plan = Plan::new(source.session, count, 16).unwrap();
        let (suite, tape) = (Suite::default(), &mut any_coins());
        let (setup, phis) = two_round::Setup::new(suite, source.session, tape).unwrap();
        let (mut receiver, m_1) = two_round::Receiver::new(suite, plan, &phis, tape).unwrap();
        let mut sender = setup.finish(&m_1, count, 16).unwrap();
        let outcome = drive!(sender, receiver, &choices, flat(&messages), tape);
        assert_delivers(outcome, &messages, &choices);
    }
    assert_eq!(suites().find(|&(codes, _)| codes == DEFAULT).unwrap().1, Suite::default());
}

#[test]
fn simplest_serves_as_the_base_at_256() {
    let mut source = Source::new(1);
    let (choices, messages) = (source.bits(1000), source.pairs(1000, 100));
    let (session, tape) = (source.session, &mut any_coins());
    let delta = Delta::random(256, tape).unwrap();
    let bits = Vec::from_iter(delta.bits().iter().map(|&bit| usize::from(bit)));
    let (base_sender, s) = simplest::Sender::new(session, tape).unwrap();
    let (base_receiver, r) = simplest::Receiver::new(session, &s, 2, &bits, tape).unwrap();
    let plan = Plan::new(session, 1000, 100).unwrap();
    let mut sender = iknp::Sender::new(plan, delta, &base_receiver.keys(32).unwrap()).unwrap();
    let mut receiver = iknp::Receiver::on_simplest(plan, 256, base_sender, &r).unwrap();
    assert_delivers(drive!(sender, receiver, &choices, flat(&messages)), &messages, &choices);
}
