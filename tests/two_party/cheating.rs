//! Messages that no honest party sends. The spec and the library must refuse the same ones.

use std::collections::HashSet;

use ot_spec::bytes::{pack, widen};
use ot_spec::key_agreement::{DIFFIE_HELLMAN, accepts_message_1};
use ot_spec::{endemic as endemic_spec, extension, group, naive, popf, two_round as spec};
use verified_ot_two_party::endemic::Suite;
use verified_ot_two_party::iknp::two_round;
use verified_ot_two_party::pairs::{self, Protocol, Terms};
use verified_ot_two_party::{Error, endemic, simplest};
use vot_adapter::{PRIMITIVES as P, Tape};

use crate::coins::{DEFAULT, Source, on_tape, suites};

/// p + `excess`, which encodes `excess` a second time.
fn past_the_modulus(excess: i8) -> Vec<u8> {
    [&[0xedu8.wrapping_add_signed(excess)][..], &[0xff; 30], &[0x7f]].concat()
}

fn with_top_bit(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes[31] |= 0x80;
    bytes
}

fn bad_elements() -> [(Vec<u8>, Error); 6] {
    [
        (widen(0), Error::IdentityPoint),
        (widen(2), Error::InvalidPoint),
        (widen(1), Error::NonCanonicalPoint),
        (past_the_modulus(0), Error::NonCanonicalPoint),
        (past_the_modulus(5), Error::NonCanonicalPoint),
        (with_top_bit((P.mul_base)(&widen(1))), Error::NonCanonicalPoint),
    ]
}

fn bad_abscissas() -> [(Vec<u8>, Error); 7] {
    let order_8 = hex::decode("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800");
    [
        (widen(0), Error::IdentityPoint),
        (widen(1), Error::IdentityPoint),
        (past_the_modulus(-1), Error::IdentityPoint),
        (order_8.unwrap(), Error::IdentityPoint),
        (past_the_modulus(0), Error::NonCanonicalPoint),
        (past_the_modulus(9), Error::NonCanonicalPoint),
        (with_top_bit(widen(9)), Error::NonCanonicalPoint),
    ]
}

fn distinct(keys: &[u8]) -> usize {
    HashSet::<&[u8]>::from_iter(keys.chunks(16)).len()
}

#[test]
fn simplest_refuses_bad_points() {
    let mut source = Source::new(1);
    let session = source.session;
    for (point, error) in bad_elements() {
        assert!(!group::accepts_element(&P, &point));
        let receiver =
            source.with_coins(|tape| simplest::Receiver::new(session, &point, 2, &[1], tape));
        assert_eq!(receiver.err(), Some(error.clone()));
        let (sender, s) = source.with_coins(|tape| simplest::Sender::new(session, tape)).unwrap();
        assert_eq!(sender.keys(&[&s[..], &point].concat(), 2, 16).err(), Some(error));
    }
}

/// R = S makes one shared element the identity, which a batched encoding might trip over.
#[test]
fn simplest_survives_its_own_point() {
    let mut source = Source::new(2);
    let y = source.bytes(32);
    let (sender, s) = on_tape(&y, |tape| simplest::Sender::new(source.session, tape)).unwrap();
    let r = [s.to_vec(), (P.mul_base)(&source.bytes(32))];
    let expected = ot_spec::simplest::sender_keys(&P, &source.name, &y, &r, 3, 16);
    assert_eq!(*sender.keys(&r.concat(), 3, 16).unwrap(), expected.concat().concat());
}

#[test]
fn simplest_notices_a_wrong_tag_on_the_chosen_ciphertext() {
    for (spoilt, expected) in [(0, Ok(b"bee".to_vec())), (1, Err(Error::WrongTag))] {
        let mut source = Source::new(3);
        let session = source.session;
        let (sender, s) = source.with_coins(|tape| simplest::Sender::new(session, tape)).unwrap();
        let (receiver, r) =
            source.with_coins(|tape| simplest::Receiver::new(session, &s, 2, &[1], tape)).unwrap();
        let mut e = sender.transfer(&r, 2, 3, b"antbee").unwrap();
        e[19 * spoilt + 18] ^= 1;
        assert_eq!(receiver.expect(3).unwrap().retrieve(&e), expected);
    }
}

#[test]
fn the_endemic_receiver_refuses_a_bad_point_in_either_place() {
    let mut source = Source::new(4);
    let session = source.session;
    for ((_, agreement), suite) in suites() {
        let bad = if agreement == DIFFIE_HELLMAN { &bad_elements()[..] } else { &bad_abscissas() };
        for (point, error) in bad {
            for place in (0..suite.sender_len()).step_by(32) {
                let (_, mut m_1) =
                    source.with_coins(|tape| endemic::Sender::new(suite, session, tape)).unwrap();
                m_1[place..][..32].copy_from_slice(point);
                assert!(!accepts_message_1(&P, agreement, &m_1));
                let receiver =
                    source.with_coins(|tape| endemic::Receiver::new(suite, session, &[true], tape));
                assert_eq!(receiver.unwrap().0.keys(&m_1, 16).err().as_ref(), Some(error));
            }
        }
    }
}

#[test]
fn the_endemic_sender_refuses_bad_elements_and_no_string() {
    let mut source = Source::new(5);
    let (session, a) = (source.session, source.bytes(32));
    for (codes, suite) in suites() {
        let batch = source.batch(codes);
        let judge = |phi: Vec<u8>, error: Option<Error>| {
            let phis = [phi];
            assert_eq!(endemic_spec::accepts_phis(&P, &batch, &phis), error.is_none());
            let (sender, _) =
                on_tape(&a, |tape| endemic::Sender::new(suite, session, tape)).unwrap();
            let expected = error.map_or_else(
                || Ok(crate::coins::flat(&endemic_spec::sender_keys(&P, &batch, &a, &phis, 16))),
                Err,
            );
            assert_eq!(sender.keys(&phis[0], 16).map(|keys| keys.to_vec()), expected, "{suite:?}");
        };
        let on_elements = batch.agreement == DIFFIE_HELLMAN;
        for (point, error) in bad_elements() {
            for place in (0..suite.receiver_len()).step_by(32) {
                let mut phi = (P.mul_base)(&a).repeat(suite.receiver_len() / 32);
                phi[place..][..32].copy_from_slice(&point);
                let is_point = on_elements && (batch.popf, place) != (popf::FEISTEL, 0);
                judge(phi, is_point.then_some(error.clone()));
            }
        }
        // A well-formed φ can still be programmed to any of them.
        let values =
            if on_elements { vec![widen(0)] } else { bad_abscissas().map(|bad| bad.0).to_vec() };
        for value in values {
            let phi = popf::program(&P, &endemic_spec::popf_of(&batch), true, &value, &[7; 64]);
            judge(phi, on_elements.then_some(Error::IdentityPoint));
        }
    }
}

#[test]
fn a_repeated_message_repeats_only_the_naive_keys() {
    let mut source = Source::new(6);
    let (session, a) = (source.session, source.bytes(32));
    let r = vec![(P.mul_base)(&source.bytes(32)); 3];
    let (sender, _) = on_tape(&a, |tape| simplest::Sender::new(session, tape)).unwrap();
    assert_eq!(distinct(&sender.keys(&r.concat(), 2, 16).unwrap()), 6);
    assert_eq!(
        distinct(&naive::simplest_keys(&P, &source.name, &a, &r, 2, 16).concat().concat()),
        2
    );

    for (codes, suite) in suites() {
        let (_, phi) = source
            .with_coins(|tape| endemic::Receiver::new(suite, session, &[false], tape))
            .unwrap();
        let (sender, _) = on_tape(&a, |tape| endemic::Sender::new(suite, session, tape)).unwrap();
        assert_eq!(distinct(&sender.keys(&phi.repeat(3), 16).unwrap()), 6);
        let pairs = naive::endemic_keys(&P, &source.batch(codes), &a, &vec![phi; 3], 16);
        assert_eq!(distinct(&crate::coins::flat(&pairs)), 2);
    }
}

/// The receiver flips one choice in some columns only, and otherwise answers the challenge as it
/// should. That passes exactly if it has guessed that the sender's bit is 0 in each of them.
#[test]
fn the_check_catches_columns_that_disagree() {
    const COUNT: usize = 200;
    let mut source = Source::new(7);
    let (batch, s) = (source.batch(DEFAULT), source.bits(128));
    let (coins, tape) = source.endemic_coins(batch.agreement, 128);
    let (tape, phis) =
        ([pack(&s, 16), tape].concat(), endemic_spec::choose(&P, &batch, &s, &coins));
    let plan = extension::Plan { session: source.name.clone(), count: COUNT, length: 16 };
    let own = spec::ReceiverCoins { a: source.bytes(32), blinds: source.strings(1, 16) };
    let choices = source.bits(COUNT);
    let (honest, _) = spec::reply(&P, &batch, &plan, &phis, &choices, &own);
    let seeds = endemic_spec::sender_keys(&P, &batch, &own.a, &phis, 32);
    let masks = extension::stretch_pairs(&P, &seeds, 0, 48);
    let r = [pack(&choices, 32), own.blinds[0].clone()].concat();
    let digest = spec::transcript(&P, &plan, &phis, &honest.m_1);

    let judge = |proof: spec::Proof, passes: bool| {
        let request = [proof.u.concat(), proof.x.clone(), proof.t.concat()].concat();
        let sent = spec::Reply { m_1: honest.m_1.clone(), proofs: vec![proof] };
        assert_eq!(spec::finish(&P, &batch, &plan, &s, &coins, &sent).0, passes);
        let (setup, _) =
            on_tape(&tape, |tape| two_round::Setup::new(Suite::default(), source.session, tape))
                .unwrap();
        let (mut sender, mut pairs) =
            (setup.finish(&sent.m_1, COUNT, 16).unwrap(), [0; COUNT * 32]);
        assert_eq!(
            sender.encrypt(&request, &mut pairs).err(),
            (!passes).then_some(Error::Inconsistent)
        );
        assert_eq!(pairs == [0; COUNT * 32], !passes, "keys are released exactly if it passes");
        if !passes {
            assert_eq!(sender.encrypt(&request, &mut pairs), Err(Error::Inconsistent));
        }
    };
    let with_bit = |bit| Vec::from_iter((0..128).filter(|&i| s[i] == bit));
    let (zeros, ones) = (with_bit(false), with_bit(true));
    for (columns, passes) in
        [(&zeros[..3], true), (&ones[..1], false), (&[zeros[0], ones[40]], false)]
    {
        let mut masks = masks.clone();
        columns.iter().for_each(|&i| masks[i].1[20] ^= 4);
        judge(spec::prove(&P, &digest, 0, &masks, &r), passes);
    }
    let spoilers: [fn(&mut spec::Proof); 3] =
        [|proof| proof.u[127][47] ^= 1, |proof| proof.x[0] ^= 1, |proof| proof.t[127][15] ^= 1];
    for spoil in spoilers {
        let mut proof = honest.proofs[0].clone();
        spoil(&mut proof);
        judge(proof, false);
    }
}

/// `pairs` is all or nothing, as the spec's run is. `two_round` leaves that to its caller.
#[test]
fn a_late_failed_check_comes_after_the_keys_of_earlier_segments() {
    const COUNT: usize = extension::SEGMENT + 1;
    let mut source = Source::new(8);
    let (session, coins) = (source.session, source.bytes(1 << 14));
    let (terms, suite) = (Terms::new(Protocol::Iknp, COUNT, 1).unwrap(), Suite::default());
    let (whole, offer) = pairs::Sender::new(terms, session, &mut Tape { unread: &coins }).unwrap();
    let (_, mut query) = source
        .with_coins(|tape| pairs::Receiver::new(terms, session, &[true; COUNT], &offer, tape))
        .unwrap();
    *query.last_mut().unwrap() ^= 1;
    let answer = source.with_coins(|tape| whole.answer(&query, &[0; 2 * COUNT], tape));
    assert_eq!(answer, Err(Error::Inconsistent));

    let (setup, _) = two_round::Setup::new(suite, session, &mut Tape { unread: &coins }).unwrap();
    let (m_1, requests) = query.split_at(suite.sender_len());
    let mut streaming = setup.finish(m_1, COUNT, 1).unwrap();
    let (first, last) = requests.split_at(streaming.next_segment().unwrap().request_len());
    let (mut early, mut late) = ([0; 2 * extension::SEGMENT], [0; 2]);
    assert_eq!(streaming.encrypt(first, &mut early), Ok(()));
    assert_eq!(streaming.encrypt(last, &mut late), Err(Error::Inconsistent));
    assert!(early != [0; 2 * extension::SEGMENT] && late == [0; 2]);
}
