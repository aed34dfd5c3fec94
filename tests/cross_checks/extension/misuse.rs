//! Short messages and sizes out of range are typed errors.

use test_support::assert_refused;
use test_support::coins::{any_coins, any_session};
use verified_ot::Error::*;
use verified_ot_two_party::Error::{self, Common, WrongLength};
use verified_ot_two_party::endemic::Suite;
use verified_ot_two_party::iknp::{Delta, Plan};
use verified_ot_two_party::{endemic, iknp, simplest};
use vot_adapter::Tape;

#[test]
fn a_sender_cannot_choose_kappa_by_the_length_of_its_base_ots() {
    let (session, tape) = (any_session(), &mut any_coins());
    let plan = Plan::new(session, 2, 3).unwrap();
    let (base, s) = simplest::Sender::new(session, tape).unwrap();
    let short = s.repeat(128);
    assert_refused!(iknp::Receiver::on_simplest(plan, 256, base, &short), WrongLength { .. });
    let (base, _) = endemic::Sender::new(Suite::default(), session, tape).unwrap();
    assert_refused!(iknp::Receiver::on_endemic(plan, 256, base, &short), WrongLength { .. });
}

#[test]
fn the_extension_refuses_wrong_sizes_and_then_goes_on() {
    let plan = Plan::new(any_session(), 2, 3).unwrap();
    let delta = |kappa| Delta::random(kappa, &mut any_coins());
    assert_refused!(delta(80), Error::WrongKappa { given: 80 });
    assert_refused!(iknp::Sender::new(plan, delta(256).unwrap(), &[0; 4096]), WrongLength { .. });
    let fresh =
        |kappa| iknp::Receiver::with_fresh_seeds(plan, kappa, &mut Tape { unread: &[0; 8192] });
    assert_refused!(fresh(64), Error::WrongKappa { given: 64 });
    assert_refused!(fresh(256), Common(Randomness(_)));

    let (mut receiver, _) = fresh(128).unwrap();
    assert_refused!(receiver.choose(&[true], &mut [0; 3]), WrongLength { .. });
    assert_refused!(receiver.choose(&[true; 2], &mut [0; 5]), WrongLength { .. });
    let request = receiver.choose(&[true; 2], &mut [0; 6]).unwrap().to_vec();
    assert_refused!(receiver.choose(&[true; 2], &mut [0; 6]), Common(TooMuchData));

    let mut sender = iknp::Sender::new(plan, delta(128).unwrap(), &[0; 4096]).unwrap();
    assert_refused!(sender.encrypt(&request[1..], &mut [0; 12]), WrongLength { .. });
    assert_refused!(sender.encrypt(&request, &mut [0; 11]), WrongLength { .. });
    sender.encrypt(&request, &mut [0; 12]).unwrap();
    assert_refused!(sender.encrypt(&request, &mut [0; 12]), Common(TooMuchData));
    assert_refused!(iknp::decrypt(&[true; 2], &[0; 11], &mut [0; 6]), WrongLength { .. });
    assert_refused!(iknp::decrypt(&[], &[], &mut []), Common(NoMessages));
}
