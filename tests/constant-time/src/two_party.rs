//! Two-party runs in which the choices and all coins are secret, and only what is sent is not.

use verified_ot_two_party::endemic::{self, Agreement, Popf, Suite};
use verified_ot_two_party::iknp::{self, Delta, Plan, two_round};
use verified_ot_two_party::{Error, Session};

use crate::Outcome;
use crate::coins::SecretCoins;
use crate::secrets::{expect, secret, sent};

const COUNT: usize = 300;

/// Elligator is left out: it branches on whether a point, which it then discards, can be hidden.
pub fn check() -> Outcome<()> {
    let (session, coins) = (Session::new([1; 32]), &mut SecretCoins(fastrand::Rng::with_seed(1)));
    for agreement in [Agreement::DiffieHellman, Agreement::Moeller] {
        for popf in [Popf::IdealCipher, Popf::EvenMansour, Popf::MasnyRindal, Popf::Feistel] {
            let Ok(suite) = Suite::new(popf, agreement) else { continue };
            expect(0, &format!("{suite:?}"), || base(suite, session, coins))?;
        }
    }
    for (kappa, length) in [(128, 16), (128, 21), (256, 32), (256, 50)] {
        let plan = Plan::new(session, COUNT, length)?;
        expect(0, &format!("IKNP at {kappa}"), || passive(plan, kappa, length, coins))?;
    }
    // The sender branches on whether the check passed, which it makes known anyway.
    expect(1, "the two-round extension", || active(session, coins))?;
    println!(
        "endemic OT and extension: no secret branch or address, but for the consistency check"
    );
    Ok(())
}

fn base(suite: Suite, session: Session, coins: &mut SecretCoins) -> Result<(), Error> {
    let (sender, m_1) = endemic::Sender::new(suite, session, coins)?;
    let (receiver, phis) = endemic::Receiver::new(suite, session, &secret(&[false, true]), coins)?;
    sender.keys(&sent(&phis), 32).and(receiver.keys(&sent(&m_1), 32)).map(drop)
}

fn passive(plan: Plan, kappa: usize, length: usize, coins: &mut SecretCoins) -> Result<(), Error> {
    let (mut receiver, seeds) = iknp::Receiver::with_fresh_seeds(plan, kappa, coins)?;
    let choices = secret(&[true; COUNT]);
    let mut sender = iknp::Sender::new(plan, Delta::random(kappa, coins)?, &seeds[..32 * kappa])?;
    let (mut keys, mut pairs) = (vec![0; COUNT * length], secret(&vec![0; 2 * COUNT * length]));
    let request = sent(receiver.choose(&choices, &mut keys)?);
    sender.encrypt(&request, &mut pairs)?;
    iknp::decrypt(&choices, &sent(&pairs), &mut keys)
}

fn active(session: Session, coins: &mut SecretCoins) -> Result<(), Error> {
    let (suite, plan) = (Suite::default(), Plan::new(session, COUNT, 16)?);
    let (setup, phis) = two_round::Setup::new(suite, session, coins)?;
    let (mut receiver, m_1) = two_round::Receiver::new(suite, plan, &sent(&phis), coins)?;
    let request = sent(receiver.choose(&secret(&[true; COUNT]), &mut [0; COUNT * 16], coins)?);
    setup.finish(&sent(&m_1), COUNT, 16)?.encrypt(&request, &mut [0; COUNT * 32])
}
