//! A transfer of records is the spec's protocols, put together. It refuses wrong sizes.

use ot_spec::bytes::pack;
use ot_spec::pairs::Pair;
use ot_spec::records::pad_records;
use ot_spec::{endemic, extension, key_tree, simplest, two_round};
use proptest::prelude::*;
use test_support::assert_refused;
use test_support::coins::{DEFAULT, Source, any_coins, any_session, on_tape, seeded};
use verified_ot::Error::*;
use verified_ot::{Database, Shape};
use verified_ot_two_party::Error::{self, Common, WrongLength};
use verified_ot_two_party::records::{Protocol, Receiver, Sender, Terms};
use vot_adapter::PRIMITIVES as P;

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
    let (bytes, session, tape) = (Source::new(1).bytes(1024), any_session(), &mut any_coins());
    let (database, picks) = (Database::fixed(&bytes, 1).unwrap(), Vec::from_iter(200..1024));
    let terms = Terms::new(Protocol::Iknp, database.shape(), picks.len()).unwrap();
    let (sender, offer) = Sender::new(terms, session, database, tape).unwrap();
    let (mut receiver, query) = Receiver::new(terms, session, &picks, &offer, tape).unwrap();
    let (mut stream, mut buffer) = (sender.answer(&query).unwrap(), [0; 5000]);
    while let Some(chunk) = stream.next_chunk(&mut buffer).unwrap() {
        receiver.absorb(chunk).unwrap();
    }
    assert_eq!(receiver.finish().unwrap(), bytes[200..]);
}

#[test]
fn records_come_by_the_post_quantum_extension() -> Result<(), Error> {
    let (session, rng) = (any_session(), &mut any_coins());
    let database = Database::fixed(b"antbeecatdogeel", 3)?;
    let terms = Terms::new(Protocol::RlweIknp, database.shape(), 2)?;
    let (sender, offer) = Sender::new(terms, session, database, rng)?;
    let (mut receiver, query) = Receiver::new(terms, session, &[4, 1], &offer, rng)?;
    assert_eq!((offer.len(), query.len()), (terms.offer_len(), terms.query_len()));
    receiver.absorb(sender.answer(&query)?.next_chunk(&mut [0; 30])?.unwrap())?;
    assert_eq!(receiver.finish()?, b"eelbee");
    Ok(())
}

#[test]
fn a_message_of_a_transfer_must_have_its_exact_length() {
    let (session, tape) = (any_session(), &mut any_coins());
    let database = Database::fixed(b"antbeecat", 3).unwrap();
    for protocol in [Protocol::Simplest, Protocol::Popf, Protocol::Iknp] {
        let terms = Terms::new(protocol, database.shape(), 2).unwrap();
        let spoil = |message: &[u8]| [vec![], message[1..].to_vec(), [message, &[0; 32]].concat()];
        let (_, offer) = Sender::new(terms, session, database, tape).unwrap();
        for offer in spoil(&offer) {
            assert_refused!(
                Receiver::new(terms, session, &[0, 1], &offer, tape),
                WrongLength { .. }
            );
        }
        let (mut receiver, query) = Receiver::new(terms, session, &[0, 1], &offer, tape).unwrap();
        for query in spoil(&query) {
            let (sender, _) = Sender::new(terms, session, database, tape).unwrap();
            assert_refused!(sender.answer(&query), WrongLength { .. });
        }
        let unit = terms.ciphertext_len();
        assert_refused!(receiver.absorb(&vec![0; unit + 1]), Common(Ragged { .. }));
        assert_refused!(receiver.absorb(&vec![0; 7 * unit]), Common(TooMuchData));
        receiver.absorb(&vec![0; 5 * unit]).unwrap();
        assert_refused!(receiver.finish(), Common(Incomplete));
    }
}

#[test]
fn terms_have_limits() {
    let terms = |n, length, t| Terms::new(Protocol::Popf, Shape::new(n, length).unwrap(), t);
    assert_refused!(terms(3, 1, 0), Common(NoPicks));
    assert_refused!(terms(3, 1, usize::MAX), Error::MorePicksThanMessages { .. });
    assert_refused!(terms(64, 1 << 26, 33), Common(ReplyTooLarge { .. }));
    assert_refused!(terms(1 << 28, 1, 257), Error::DownloadTooLarge { .. });
    assert!(terms(1 << 28, 1, 256).is_ok());
}
