//! Short messages and sizes out of range are typed errors.

use test_support::assert_refused;
use test_support::coins::{any_coins, any_session};
use verified_ot::Error::*;
use verified_ot_two_party::Error::{self, Common, WrongLength};
use verified_ot_two_party::endemic::{Agreement, Popf, Suite};
use verified_ot_two_party::{endemic, simplest};
use vot_adapter::Tape;

#[test]
fn base_ots_refuse_wrong_sizes() {
    let (session, tape) = (any_session(), &mut any_coins());
    let sender = |tape: &mut Tape| simplest::Sender::new(session, tape).unwrap();
    let (_, s) = sender(tape);
    let receiver = |n, choices: &[usize], tape: &mut Tape| {
        simplest::Receiver::new(session, &s, n, choices, tape)
    };
    assert_refused!(receiver(2, &[], tape), Common(NoPicks));
    assert_refused!(receiver(2, &[0, 2], tape), Common(PickOutOfRange { index: 2, .. }));
    assert_refused!(receiver(usize::MAX, &[0], tape), Common(TooManyMessages { .. }));
    assert_refused!(receiver(2, &[0], &mut Tape { unread: &[] }), Common(Randomness(_)));
    let retriever = receiver(2, &[0], tape).unwrap().0.expect(4).unwrap();
    assert_refused!(retriever.retrieve(&[0; 39]), WrongLength { given: 39, expected: 40, .. });
    assert_refused!(sender(tape).0.keys(&s[1..], 2, 16), Common(Ragged { .. }));
    assert_refused!(sender(tape).0.keys(&s, 2, 0), Common(EmptyMessage));
    assert_refused!(sender(tape).0.keys(&s, 1 << 28, 16), Common(ReplyTooLarge { .. }));
    assert_refused!(sender(tape).0.transfer(&s, 2, 1, b"abcd"), WrongLength { .. });

    let suite = Suite::default();
    assert_refused!(endemic::Receiver::new(suite, session, &[], tape), Common(NoMessages));
    let (sender, _) = endemic::Sender::new(suite, session, tape).unwrap();
    assert_refused!(sender.keys(&[0; 33], 16), Common(Ragged { .. }));
    assert_eq!(
        Suite::new(Popf::EvenMansour, Agreement::DiffieHellman),
        Err(Error::IncompatibleSuite)
    );
}

/// A scalar of zero gives infinity, which has no representative.
#[test]
fn a_stuck_generator_does_not_hang_elligator() {
    let suite = Suite::new(Popf::Feistel, Agreement::Elligator).unwrap();
    let mut tape = Tape { unread: &[0; 1 << 16] };
    let receiver = endemic::Receiver::new(suite, any_session(), &[true], &mut tape);
    assert_refused!(receiver, Common(Randomness(_)));
    assert!(!tape.unread.is_empty());
}
