//! The RLWE OT and its extension send the spec's bytes, and refuse what is no ciphertext.

use ot_spec::pairs::{chosen, encrypt_pairs};
use ot_spec::{extension, rlwe as spec, rlwe_extension};
use proptest::prelude::*;
use test_support::coins::{Source, any_coins, flat, on_tape, seeded};
use verified_ot_two_party::pairs::{self, Protocol, Terms};
use verified_ot_two_party::{Error, rlwe};
use vot_adapter::{PRIMITIVES, Tape};

use super::bfv::{BFV, ENCRYPT_COINS, PRIMES, SANITIZE_COINS, SECRET_COINS};

pub fn coins(source: &mut Source, batches: usize) -> spec::Coins {
    spec::Coins {
        secret: source.bytes(SECRET_COINS),
        encrypt: source.strings(batches, ENCRYPT_COINS),
        sanitize: source.strings(batches, SANITIZE_COINS),
    }
}

/// Returns the spec's run, having checked each of the library's messages against it.
fn compare(seed: u64, count: usize, length: usize) -> spec::Run {
    let mut source = Source::new(seed);
    let (messages, choices) = (source.pairs(count, length), source.bits(count));
    let coins = coins(&mut source, spec::batches(&spec::layout_of(&BFV, length), count));
    assert!(spec::valid_run(&BFV, &messages, &choices, &coins));
    let run = spec::run(&BFV, &messages, &choices, &coins);
    assert!(run.output == chosen(&messages, &choices));

    let (terms, session) = (Terms::new(Protocol::Rlwe, count, length).unwrap(), source.session);
    let (sender, offer) = on_tape(&[], |rng| pairs::Sender::new(terms, session, rng)).unwrap();
    let tape = [coins.secret, coins.encrypt.concat()].concat();
    let (receiver, query) =
        on_tape(&tape, |rng| pairs::Receiver::new(terms, session, &choices, &offer, rng)).unwrap();
    assert!(query == [&run.sender.public_key[..], &run.sender.queries.concat()].concat());
    let answer =
        on_tape(&coins.sanitize.concat(), |rng| sender.answer(&query, &flat(&messages), rng));
    assert!(answer == Ok(run.receiver.replies.concat()));
    assert!(*receiver.finish(&answer.unwrap()).unwrap() == run.output.concat());
    run
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn rlwe_sends_the_spec_s_bytes(seed: u64, count in 1..600usize, length in 1..200usize) {
        compare(seed, count, length);
    }
}

#[test]
fn rlwe_sends_the_spec_s_bytes_at_the_edges_of_a_batch() {
    for (count, length) in [(1, 1), (16384, 2), (1024, 32), (1025, 31), (2, 32768), (2, 16385)] {
        compare(1, count, length);
    }
}

/// A new release of `fhe` or of what it uses may order slots or expand seeds in another way.
#[test]
fn the_bytes_of_a_run_do_not_change() {
    let spec::Run { sender, receiver, .. } = compare(1, 3, 32);
    let sent = [sender.public_key, sender.queries.concat(), receiver.replies.concat()].concat();
    assert_eq!(
        hex::encode((PRIMITIVES.sha256)(&sent)),
        "905b62ae3a133f2d4270ed5f7c2f3dfe19b622b9486912860da83b4e62f0cc97"
    );
}

#[test]
fn the_extension_over_rlwe_sends_the_spec_s_bytes() {
    let (mut source, count, length) = (Source::new(1), 300, 32);
    let (messages, choices) = (source.pairs(count, length), source.bits(count));
    let (s, seeds) = (source.bits(256), source.pairs(256, 32));
    let base = rlwe_extension::Base { s, seeds, coins: coins(&mut source, 1) };
    let plan = extension::Plan { session: source.name.clone(), count, length };
    assert!(rlwe_extension::valid_extend(&BFV, &plan, &choices, &base));
    let run = rlwe_extension::extend(&PRIMITIVES, &BFV, &plan, &choices, &base);

    let (terms, session) = (Terms::new(Protocol::RlweIknp, count, length).unwrap(), source.session);
    let spec::Coins { secret, encrypt, sanitize } = base.coins;
    let tape = [ot_spec::bytes::pack(&base.s, 32), secret, encrypt.concat()].concat();
    let (sender, offer) = on_tape(&tape, |rng| pairs::Sender::new(terms, session, rng)).unwrap();
    assert!(offer == [run.public_key, run.queries.concat()].concat());
    let tape = [flat(&base.seeds), sanitize.concat()].concat();
    let (receiver, query) =
        on_tape(&tape, |rng| pairs::Receiver::new(terms, session, &choices, &offer, rng)).unwrap();
    assert!(query == [run.replies.concat(), run.u.concat().concat()].concat());
    let answer = on_tape(&[], |rng| sender.answer(&query, &flat(&messages), rng)).unwrap();
    assert_eq!(answer, flat(&encrypt_pairs(&messages, &run.pairs)));
    assert_eq!(*receiver.finish(&answer).unwrap(), chosen(&messages, &choices).concat());
}

#[test]
fn what_is_no_ciphertext_is_refused() {
    let rng = &mut any_coins();
    let (receiver, key) = rlwe::Receiver::new(4, rng).unwrap();
    let query = receiver.choose(&[true], rng).unwrap();
    let mut sender = rlwe::Sender::new(4, &key).unwrap();
    let reply = sender.transfer(&query, b"leftrite", rng).unwrap();

    let ending_in =
        |bytes: &[u8], residue: u64| [&bytes[..bytes.len() - 8], &residue.to_le_bytes()].concat();
    let invalid = Some(Error::InvalidCiphertext);
    assert_eq!(rlwe::Sender::new(4, &ending_in(&key, PRIMES[1])).err(), invalid);
    assert_eq!(sender.transfer(&ending_in(&query, u64::MAX), b"leftrite", rng).err(), invalid);
    assert_eq!(receiver.retrieve(&ending_in(&reply, PRIMES[0]), &mut [0; 4]).err(), invalid);
    assert_eq!(receiver.retrieve(&ending_in(&reply, PRIMES[0] - 1), &mut [0; 4]), Ok(()));

    let is_wrong_length = |error| matches!(error, Some(Error::WrongLength { .. }));
    assert!(is_wrong_length(rlwe::Sender::new(4, &[]).err()));
    assert!(is_wrong_length(sender.transfer(&query[1..], b"leftrite", rng).err()));
    assert!(is_wrong_length(receiver.retrieve(&query, &mut [0; 4]).err()));
}

#[test]
fn what_is_no_batch_is_refused() {
    assert_eq!(rlwe::batch_size(32), Ok(1024));
    assert_eq!(rlwe::batch_size(0), Err(verified_ot::Error::EmptyMessage.into()));
    assert_eq!(rlwe::batch_size(32769), Err(Error::MessageTooLong { length: 32769, limit: 32768 }));

    let rng = &mut Tape { unread: &Source::new(1).bytes(SECRET_COINS) };
    let (receiver, key) = rlwe::Receiver::new(32, rng).unwrap();
    let mut sender = rlwe::Sender::new(32, &key).unwrap();
    let too_large = Some(Error::BatchTooLarge { count: 1025, limit: 1024 });
    assert_eq!(receiver.choose(&[false; 1025], rng).err(), too_large);
    assert_eq!(sender.transfer(&key, &vec![0; 64 * 1025], rng).err(), too_large);
    assert_eq!(receiver.choose(&[], rng), Err(verified_ot::Error::NoPicks.into()));
    let ragged = verified_ot::Error::Ragged { bytes: 65, unit: 64 };
    assert_eq!(sender.transfer(&key, &[0; 65], rng), Err(ragged.into()));
    let dry = receiver.choose(&[true], rng);
    assert!(matches!(dry, Err(Error::Common(verified_ot::Error::Randomness(_)))));
}
