//! A transfer of records is the spec's protocols, put together.

use ot_spec::bytes::pack;
use ot_spec::pairs::Pair;
use ot_spec::records::pad_records;
use ot_spec::{endemic, extension, key_tree, simplest, two_round};
use proptest::prelude::*;
use verified_ot::Database;
use verified_ot_two_party::records::{Protocol, Receiver, Sender, Terms};
use vot_adapter::PRIMITIVES as P;

use crate::coins::{DEFAULT, Source, on_tape, seeded};

/// The coins of each party, and the three messages.
struct Expected {
    tapes: [Vec<u8>; 2],
    offer: Vec<u8>,
    query: Vec<u8>,
    ciphertexts: Vec<u8>,
}

fn by_simplest(source: &mut Source, messages: &[Vec<u8>], picks: &[usize]) -> Expected {
    let coins = simplest::Coins { y: source.bytes(32), x: source.strings(picks.len(), 32) };
    let copies = vec![messages.to_vec(); picks.len()];
    let run = simplest::run(&P, &source.name, &copies, picks, &coins).unwrap();
    let (tapes, ciphertexts) = ([coins.y, coins.x.concat()], run.e.concat().concat());
    Expected { tapes, offer: run.s, query: run.r.concat(), ciphertexts }
}

fn paths(n: usize, picks: &[usize]) -> Vec<bool> {
    picks.iter().flat_map(|&pick| key_tree::path(n, pick)).collect()
}

fn trees(
    session: &[u8],
    pairs: &[Pair],
    keys: &[Vec<u8>],
    messages: &[Vec<u8>],
    picks: &[usize],
) -> Vec<u8> {
    let levels = pairs.len() / picks.len();
    let each = pairs.chunks(levels).zip(keys.chunks(levels)).enumerate();
    let encrypted = each.map(|(tree, (pairs, keys))| {
        assert!(key_tree::valid_encrypt(session, pairs, messages));
        let e = key_tree::encrypt(&P, session, tree, pairs, messages);
        assert_eq!(
            key_tree::decrypt(&P, session, tree, keys, picks[tree], &e),
            messages[picks[tree]]
        );
        e.concat()
    });
    encrypted.flatten().collect()
}

fn by_popf(source: &mut Source, messages: &[Vec<u8>], picks: &[usize]) -> Expected {
    let (choices, a) = (paths(messages.len(), picks), source.bytes(32));
    let (coins, tape) = source.endemic_coins(DEFAULT.1, choices.len());
    let run = endemic::run(&P, &source.batch(DEFAULT), &choices, 32, &a, &coins).unwrap();
    let ciphertexts = trees(&source.name, &run.pairs, &run.keys, messages, picks);
    Expected { tapes: [a, tape], offer: run.m_1, query: run.phis.concat(), ciphertexts }
}

fn by_iknp(source: &mut Source, messages: &[Vec<u8>], picks: &[usize]) -> Expected {
    let (choices, s) = (paths(messages.len(), picks), source.bits(128));
    let (coins, tape) = source.endemic_coins(DEFAULT.1, 128);
    let own = two_round::ReceiverCoins { a: source.bytes(32), blinds: source.strings(1, 16) };
    let plan = extension::Plan { session: source.name.clone(), count: choices.len(), length: 32 };
    let run =
        two_round::run(&P, &source.batch(DEFAULT), &plan, &choices, &s, &coins, &own).unwrap();
    let proof = &run.sent.proofs[0];
    Expected {
        tapes: [[pack(&s, 16), tape].concat(), [own.a, own.blinds.concat()].concat()],
        offer: run.phis.concat(),
        query: [&run.sent.m_1[..], &proof.u.concat(), &proof.x, &proof.t.concat()].concat(),
        ciphertexts: trees(&source.name, &run.pairs, &run.keys, messages, picks),
    }
}

fn compare(protocol: Protocol, seed: u64, n: usize, t: usize) {
    let mut source = Source::new(seed);
    let lengths = Vec::from_iter((0..n).map(|_| source.rng.usize(..40)));
    let records = Vec::from_iter(lengths.iter().map(|&length| source.bytes(length)));
    let picks = Vec::from_iter((0..t.min(n)).map(|_| source.rng.usize(..n)));
    let messages = pad_records(&records);
    let expected = match protocol {
        Protocol::Simplest => by_simplest(&mut source, &messages, &picks),
        Protocol::Popf => by_popf(&mut source, &messages, &picks),
        _ => by_iknp(&mut source, &messages, &picks),
    };

    let (bytes, ends) =
        (records.concat(), Vec::from_iter((1..=n).map(|k| lengths[..k].iter().sum())));
    let database = Database::records(&bytes, &ends).unwrap();
    let (terms, session) =
        (Terms::new(protocol, database.shape(), picks.len()).unwrap(), source.session);
    let (sender, offer) =
        on_tape(&expected.tapes[0], |tape| Sender::new(terms, session, database, tape)).unwrap();
    let (mut receiver, query) =
        on_tape(&expected.tapes[1], |tape| Receiver::new(terms, session, &picks, &offer, tape))
            .unwrap();
    assert!(offer == expected.offer && query == expected.query);
    assert_eq!((offer.len(), query.len()), (terms.offer_len(), terms.query_len()));

    let (mut stream, mut ciphertexts) = (sender.answer(&query).unwrap(), Vec::<u8>::new());
    let mut buffer = vec![0; terms.ciphertext_len() * source.rng.usize(1..=2 * n) + 1];
    while let Some(chunk) = stream.next_chunk(&mut buffer).unwrap() {
        receiver.absorb(chunk).unwrap();
        ciphertexts.extend(chunk);
    }
    assert_eq!(ciphertexts, expected.ciphertexts);
    assert!(receiver.finish().unwrap().iter().eq(picks.iter().flat_map(|&pick| &messages[pick])));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn simplest_and_popf_match(seed: u64, n in 1..20usize, t in 1..4usize) {
        compare(Protocol::Simplest, seed, n, t);
        compare(Protocol::Popf, seed, n, t);
    }
}

#[test]
fn every_protocol_matches_where_the_tree_grows() {
    for n in [1, 2, 3, 8, 9] {
        for protocol in [Protocol::Simplest, Protocol::Popf, Protocol::Iknp] {
            compare(protocol, n as u64, n, 3);
        }
    }
}

#[test]
fn a_query_of_several_segments_delivers() {
    let mut source = Source::new(1);
    let (bytes, session) = (source.bytes(1024), source.session);
    let (database, picks) = (Database::fixed(&bytes, 1).unwrap(), Vec::from_iter(200..1024));
    let terms = Terms::new(Protocol::Iknp, database.shape(), picks.len()).unwrap();
    let (sender, offer) =
        source.with_coins(|tape| Sender::new(terms, session, database, tape)).unwrap();
    let (mut receiver, query) =
        source.with_coins(|tape| Receiver::new(terms, session, &picks, &offer, tape)).unwrap();
    let (mut stream, mut buffer) = (sender.answer(&query).unwrap(), [0; 5000]);
    while let Some(chunk) = stream.next_chunk(&mut buffer).unwrap() {
        receiver.absorb(chunk).unwrap();
    }
    assert_eq!(receiver.finish().unwrap(), bytes[200..]);
}
