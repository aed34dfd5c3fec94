//! Short messages and sizes out of range are typed errors. Secrets cannot be copied or printed.

use std::fmt::{Debug, Display};

use static_assertions::assert_not_impl_any;
use verified_ot::{Database, Error as Common, Shape};
use verified_ot_two_party::endemic::{Agreement, Popf, Suite};
use verified_ot_two_party::iknp::{Delta, Plan, two_round};
use verified_ot_two_party::records::{Protocol, Terms};
use verified_ot_two_party::{Error, endemic, iknp, pairs, records, rlwe, simplest};
use vot_adapter::Tape;

use crate::coins::Source;

macro_rules! assert_secret {
    ($($secret:ty),+) => { $(assert_not_impl_any!($secret: Clone, Debug, Display);)+ };
}

assert_secret!(simplest::Sender, simplest::Receiver, simplest::Retriever);
assert_secret!(endemic::Sender, endemic::Receiver, Delta, iknp::Sender, iknp::Receiver);
assert_secret!(two_round::Setup, two_round::Sender, two_round::Receiver);
assert_secret!(records::Sender<'static>, records::Ciphertexts<'static>, records::Receiver);
assert_secret!(pairs::Sender, pairs::Receiver, rlwe::Sender, rlwe::Receiver);

macro_rules! assert_refused {
    ($result:expr, $error:pat) => {
        let error = $result.err();
        assert!(matches!(error, Some($error)), "{error:?}");
    };
}

#[test]
fn a_message_of_a_transfer_must_have_its_exact_length() {
    let mut source = Source::new(1);
    let (session, tape) = (source.session, &mut Tape { unread: &source.bytes(1 << 17) });
    let database = Database::fixed(b"antbeecat", 3).unwrap();
    for protocol in [Protocol::Simplest, Protocol::Popf, Protocol::Iknp] {
        let terms = Terms::new(protocol, database.shape(), 2).unwrap();
        let spoil = |message: &[u8]| [vec![], message[1..].to_vec(), [message, &[0; 32]].concat()];
        let (_, offer) = records::Sender::new(terms, session, database, tape).unwrap();
        for offer in spoil(&offer) {
            assert_refused!(
                records::Receiver::new(terms, session, &[0, 1], &offer, tape),
                Error::WrongLength { .. }
            );
        }
        let (mut receiver, query) =
            records::Receiver::new(terms, session, &[0, 1], &offer, tape).unwrap();
        for query in spoil(&query) {
            let (sender, _) = records::Sender::new(terms, session, database, tape).unwrap();
            assert_refused!(sender.answer(&query), Error::WrongLength { .. });
        }
        let unit = terms.ciphertext_len();
        assert_refused!(receiver.absorb(&vec![0; unit + 1]), Error::Common(Common::Ragged { .. }));
        assert_refused!(receiver.absorb(&vec![0; 7 * unit]), Error::Common(Common::TooMuchData));
        receiver.absorb(&vec![0; 5 * unit]).unwrap();
        assert_refused!(receiver.finish(), Error::Common(Common::Incomplete));
    }
}

#[test]
fn terms_have_limits() {
    let terms = |n, length, t| Terms::new(Protocol::Popf, Shape::new(n, length).unwrap(), t);
    assert_refused!(terms(3, 1, 0), Error::Common(Common::NoPicks));
    assert_refused!(terms(3, 1, usize::MAX), Error::MorePicksThanMessages { .. });
    assert_refused!(terms(64, 1 << 26, 33), Error::Common(Common::ReplyTooLarge { .. }));
    assert_refused!(terms(1 << 28, 1, 257), Error::DownloadTooLarge { .. });
    assert!(terms(1 << 28, 1, 256).is_ok());
}

#[test]
fn base_ots_refuse_wrong_sizes() {
    let mut source = Source::new(2);
    let (session, tape) = (source.session, &mut Tape { unread: &source.bytes(1 << 12) });
    let sender = |tape: &mut Tape| simplest::Sender::new(session, tape).unwrap();
    let (_, s) = sender(tape);
    let receiver = |n, choices: &[usize], tape: &mut Tape| {
        simplest::Receiver::new(session, &s, n, choices, tape)
    };
    assert_refused!(receiver(2, &[], tape), Error::Common(Common::NoPicks));
    assert_refused!(
        receiver(2, &[0, 2], tape),
        Error::Common(Common::PickOutOfRange { index: 2, .. })
    );
    assert_refused!(
        receiver(usize::MAX, &[0], tape),
        Error::Common(Common::TooManyMessages { .. })
    );
    assert_refused!(
        receiver(2, &[0], &mut Tape { unread: &[] }),
        Error::Common(Common::Randomness(_))
    );
    let retriever = receiver(2, &[0], tape).unwrap().0.expect(4).unwrap();
    assert_refused!(
        retriever.retrieve(&[0; 39]),
        Error::WrongLength { given: 39, expected: 40, .. }
    );
    assert_refused!(sender(tape).0.keys(&s[1..], 2, 16), Error::Common(Common::Ragged { .. }));
    assert_refused!(sender(tape).0.keys(&s, 2, 0), Error::Common(Common::EmptyMessage));
    assert_refused!(
        sender(tape).0.keys(&s, 1 << 28, 16),
        Error::Common(Common::ReplyTooLarge { .. })
    );
    assert_refused!(sender(tape).0.transfer(&s, 2, 1, b"abcd"), Error::WrongLength { .. });

    let suite = Suite::default();
    assert_refused!(
        endemic::Receiver::new(suite, session, &[], tape),
        Error::Common(Common::NoMessages)
    );
    let (sender, _) = endemic::Sender::new(suite, session, tape).unwrap();
    assert_refused!(sender.keys(&[0; 33], 16), Error::Common(Common::Ragged { .. }));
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
    let receiver = endemic::Receiver::new(suite, Source::new(3).session, &[true], &mut tape);
    assert_refused!(receiver, Error::Common(Common::Randomness(_)));
    assert!(!tape.unread.is_empty());
}

#[test]
fn a_sender_cannot_choose_kappa_by_the_length_of_its_base_ots() {
    let mut source = Source::new(5);
    let (session, tape) = (source.session, &mut Tape { unread: &source.bytes(64) });
    let plan = Plan::new(session, 2, 3).unwrap();
    let (base, s) = simplest::Sender::new(session, tape).unwrap();
    let short = s.repeat(128);
    assert_refused!(
        iknp::Receiver::on_simplest(plan, 256, base, &short),
        Error::WrongLength { .. }
    );
    let (base, _) = endemic::Sender::new(Suite::default(), session, tape).unwrap();
    assert_refused!(iknp::Receiver::on_endemic(plan, 256, base, &short), Error::WrongLength { .. });
}

#[test]
fn the_extension_refuses_wrong_sizes_and_then_goes_on() {
    let mut source = Source::new(4);
    let plan = Plan::new(source.session, 2, 3).unwrap();
    let mut delta = |kappa| source.with_coins(|tape| Delta::random(kappa, tape));
    assert_refused!(delta(80), Error::WrongKappa { given: 80 });
    assert_refused!(
        iknp::Sender::new(plan, delta(256).unwrap(), &[0; 4096]),
        Error::WrongLength { .. }
    );
    let fresh =
        |kappa| iknp::Receiver::with_fresh_seeds(plan, kappa, &mut Tape { unread: &[0; 8192] });
    assert_refused!(fresh(64), Error::WrongKappa { given: 64 });
    assert_refused!(fresh(256), Error::Common(Common::Randomness(_)));

    let (mut receiver, _) = fresh(128).unwrap();
    assert_refused!(receiver.choose(&[true], &mut [0; 3]), Error::WrongLength { .. });
    assert_refused!(receiver.choose(&[true; 2], &mut [0; 5]), Error::WrongLength { .. });
    let request = receiver.choose(&[true; 2], &mut [0; 6]).unwrap().to_vec();
    assert_refused!(receiver.choose(&[true; 2], &mut [0; 6]), Error::Common(Common::TooMuchData));

    let mut sender = iknp::Sender::new(plan, delta(128).unwrap(), &[0; 4096]).unwrap();
    assert_refused!(sender.encrypt(&request[1..], &mut [0; 12]), Error::WrongLength { .. });
    assert_refused!(sender.encrypt(&request, &mut [0; 11]), Error::WrongLength { .. });
    sender.encrypt(&request, &mut [0; 12]).unwrap();
    assert_refused!(sender.encrypt(&request, &mut [0; 12]), Error::Common(Common::TooMuchData));
    assert_refused!(iknp::decrypt(&[true; 2], &[0; 11], &mut [0; 6]), Error::WrongLength { .. });
    assert_refused!(iknp::decrypt(&[], &[], &mut []), Error::Common(Common::NoMessages));
}
