//! Base seeds serve one extension. The deprecated constructor lets them serve two, and no other does.

use ot_spec::message::xor;
use test_support::coins::{Source, any_coins, any_session, flat, on_tape};
use verified_ot::Error as Common;
use verified_ot_two_party::endemic::Suite;
use verified_ot_two_party::iknp::{self, Delta, Plan, Receiver};
use verified_ot_two_party::pairs::{self, Protocol, Terms};
use verified_ot_two_party::{Error, Session, endemic, simplest};
use vot_adapter::Tape;

/// One block in each column.
const COUNT: usize = 128;

type Made = Result<Receiver, Error>;

/// These take their base party by value, and `common::secrets` shows that it cannot be copied.
type UsesUp<Base> = fn(Plan, usize, Base, &[u8]) -> Made;
const _: UsesUp<simplest::Sender> = Receiver::on_simplest;
const _: UsesUp<endemic::Sender> = Receiver::on_endemic;

#[expect(deprecated, reason = "the lint must keep warning of it")]
fn on_bare_seeds(plan: Plan, seeds: &[u8]) -> Receiver {
    Receiver::new(plan, seeds).unwrap()
}

fn plan(session: Session) -> Plan {
    Plan::new(session, COUNT, 16).unwrap()
}

/// The request and the keys.
fn choose(mut receiver: Receiver, choice: bool) -> (Vec<u8>, Vec<u8>) {
    let mut keys = vec![0; COUNT * 16];
    (receiver.choose(&[choice; COUNT], &mut keys).unwrap().to_vec(), keys)
}

/// In how many columns the requests for all zeros and for all ones add up to all ones.
fn leaking_columns(mut request: impl FnMut(bool) -> Vec<u8>) -> usize {
    let sum = xor(&request(false), &request(true));
    sum.chunks(16).filter(|&column| column == [0xff; 16]).count()
}

#[test]
fn bare_seeds_that_are_used_twice_leak_the_choices_even_in_a_fresh_session() {
    let (seeds, tape) = (Source::new(2).bytes(128 * 64), &mut any_coins());
    let leaking = leaking_columns(|choice| {
        let session = Session::random(tape).unwrap();
        choose(on_bare_seeds(plan(session), &seeds), choice).0
    });
    assert_eq!(leaking, 128);
}

#[test]
fn a_sender_that_replays_its_base_ots_and_the_session_gets_unrelated_requests() {
    let (session, tape) = (any_session(), &mut any_coins());
    let (plan, suite) = (plan(session), Suite::default());
    let r = simplest::Sender::new(session, tape).unwrap().1.repeat(128);
    let (_, phis) = endemic::Receiver::new(suite, session, &[true; 128], tape).unwrap();
    let ways: [&dyn Fn(&mut Tape) -> Made; 3] = [
        &|tape| Receiver::on_simplest(plan, 128, simplest::Sender::new(session, tape)?.0, &r),
        &|tape| {
            Receiver::on_endemic(plan, 128, endemic::Sender::new(suite, session, tape)?.0, &phis)
        },
        &|tape| Ok(Receiver::with_fresh_seeds(plan, 128, tape)?.0),
    ];
    for way in ways {
        assert_eq!(leaking_columns(|choice| choose(way(tape).unwrap(), choice).0), 0);
    }
}

#[test]
fn a_replayed_offer_gets_unrelated_queries() {
    let (session, tape) = (any_session(), &mut any_coins());
    for protocol in [Protocol::Iknp, Protocol::RlweIknp] {
        let terms = Terms::new(protocol, COUNT, 16).unwrap();
        let (_, offer) = pairs::Sender::new(terms, session, tape).unwrap();
        let query = |c| pairs::Receiver::new(terms, session, &[c; COUNT], &offer, tape).unwrap().1;
        assert_eq!(leaking_columns(query), 0, "{protocol:?}");
    }
}

#[test]
fn each_safe_way_sends_the_bytes_of_the_deprecated_one() {
    let mut source = Source::new(4);
    let (session, coins, suite) = (source.session, source.bytes(32), Suite::default());
    let plan = plan(session);
    let assert_same = |safe, seeds: &[u8]| {
        assert!(choose(safe, true) == choose(on_bare_seeds(plan, seeds), true));
    };
    for kappa in [128, 256] {
        let base = || on_tape(&coins, |tape| simplest::Sender::new(session, tape)).unwrap();
        let r = base().1.repeat(kappa);
        let safe = Receiver::on_simplest(plan, kappa, base().0, &r).unwrap();
        assert_same(safe, &base().0.keys(&r, 2, 32).unwrap());

        let base = || on_tape(&coins, |tape| endemic::Sender::new(suite, session, tape)).unwrap();
        let phis = source.bytes(kappa * suite.receiver_len());
        let safe = Receiver::on_endemic(plan, kappa, base().0, &phis).unwrap();
        assert_same(safe, &base().0.keys(&phis, 32).unwrap());

        let drawn = source.bytes(kappa * 64);
        let (safe, seeds) =
            on_tape(&drawn, |tape| Receiver::with_fresh_seeds(plan, kappa, tape)).unwrap();
        assert!(*seeds == drawn);
        assert_same(safe, &drawn);
    }
}

/// A sender's seeds go with the one `Delta` that chose them, which it uses up.
#[test]
fn a_sender_s_old_seeds_give_keys_that_the_receiver_lacks() {
    let (mut source, tape) = (Source::new(5), &mut any_coins());
    let (plan, seeds) = (plan(source.session), source.pairs(128, 32));
    let [first, second] = [(); 2].map(|()| Delta::random(128, tape).unwrap());
    let chosen = ot_spec::pairs::chosen(&seeds, first.bits()).concat();
    let (request, keys) = choose(on_bare_seeds(plan, &flat(&seeds)), true);
    let known_keys = |delta| {
        let mut pairs = [0; COUNT * 32];
        iknp::Sender::new(plan, delta, &chosen).unwrap().encrypt(&request, &mut pairs).unwrap();
        pairs.chunks(16).filter(|&key| keys.chunks(16).any(|own| own == key)).count()
    };
    assert_eq!([first, second].map(known_keys), [COUNT, 0]);
}

#[test]
fn a_random_session_is_named_by_its_coins() {
    let coins = Source::new(6).bytes(32);
    let session = on_tape(&coins, |tape| Session::random(tape)).unwrap();
    assert_eq!(session.name()[..], coins);
    assert_eq!(Session::new(session.name()), session);
    let dry = Session::random(&mut Tape { unread: &coins[1..] });
    assert!(matches!(dry, Err(Error::Common(Common::Randomness(_)))));
}

#[test]
fn neither_party_can_repeat_a_joint_session() {
    let shares = [1, 2].map(|seed| Source::new(seed).session);
    let mut names = std::collections::HashSet::from(shares.map(Session::name));
    for (sender, receiver) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        assert!(names.insert(Session::joint(shares[sender], shares[receiver]).name()));
    }
}
