//! Messages that no honest party sends. The spec and the library must refuse the same ones.

use std::collections::HashSet;

use ot_spec::bytes::widen;
use ot_spec::key_agreement::{DIFFIE_HELLMAN, accepts_message_1};
use ot_spec::{endemic as endemic_spec, group, naive, popf};
use test_support::coins::{Source, any_coins, any_session, flat, on_tape, suites};
use verified_ot_two_party::{Error, endemic, simplest};
use vot_adapter::PRIMITIVES as P;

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
    let (session, tape) = (any_session(), &mut any_coins());
    for (point, error) in bad_elements() {
        assert!(!group::accepts_element(&P, &point));
        let receiver = simplest::Receiver::new(session, &point, 2, &[1], tape);
        assert_eq!(receiver.err(), Some(error.clone()));
        let (sender, s) = simplest::Sender::new(session, tape).unwrap();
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
        let (session, tape) = (any_session(), &mut any_coins());
        let (sender, s) = simplest::Sender::new(session, tape).unwrap();
        let (receiver, r) = simplest::Receiver::new(session, &s, 2, &[1], tape).unwrap();
        let mut e = sender.transfer(&r, 2, 3, b"antbee").unwrap();
        e[19 * spoilt + 18] ^= 1;
        assert_eq!(receiver.expect(3).unwrap().retrieve(&e), expected);
    }
}

#[test]
fn the_endemic_receiver_refuses_a_bad_point_in_either_place() {
    let (session, tape) = (any_session(), &mut any_coins());
    for ((_, agreement), suite) in suites() {
        let bad = if agreement == DIFFIE_HELLMAN { &bad_elements()[..] } else { &bad_abscissas() };
        for (point, error) in bad {
            for place in (0..suite.sender_len()).step_by(32) {
                let (_, mut m_1) = endemic::Sender::new(suite, session, tape).unwrap();
                m_1[place..][..32].copy_from_slice(point);
                assert!(!accepts_message_1(&P, agreement, &m_1));
                let receiver = endemic::Receiver::new(suite, session, &[true], tape);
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
                || Ok(flat(&endemic_spec::sender_keys(&P, &batch, &a, &phis, 16))),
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
    let (mut source, tape) = (Source::new(6), &mut any_coins());
    let (session, a) = (source.session, source.bytes(32));
    let r = vec![(P.mul_base)(&source.bytes(32)); 3];
    let (sender, _) = on_tape(&a, |tape| simplest::Sender::new(session, tape)).unwrap();
    assert_eq!(distinct(&sender.keys(&r.concat(), 2, 16).unwrap()), 6);
    assert_eq!(
        distinct(&naive::simplest_keys(&P, &source.name, &a, &r, 2, 16).concat().concat()),
        2
    );

    for (codes, suite) in suites() {
        let (_, phi) = endemic::Receiver::new(suite, session, &[false], tape).unwrap();
        let (sender, _) = on_tape(&a, |tape| endemic::Sender::new(suite, session, tape)).unwrap();
        assert_eq!(distinct(&sender.keys(&phi.repeat(3), 16).unwrap()), 6);
        let pairs = naive::endemic_keys(&P, &source.batch(codes), &a, &vec![phi; 3], 16);
        assert_eq!(distinct(&flat(&pairs)), 2);
    }
}
