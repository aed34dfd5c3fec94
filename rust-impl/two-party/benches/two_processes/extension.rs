//! Chosen-message OTs by extension. The time includes the base OTs.

use anyhow::{Result, ensure};
use verified_ot::DefaultRng;
use verified_ot_two_party::endemic::Suite;
use verified_ot_two_party::iknp::{self, Delta, Plan, Segment, two_round};
use verified_ot_two_party::simplest;

use crate::link::{Link, Role, are_chosen, medians};

const COUNT: usize = 1 << 24;
const RUNS: usize = 5;

/// The receiver runs this many segments ahead. The socket's buffers must hold that many requests.
const AHEAD: usize = 2;

pub fn table(link: &mut Link) -> Result<()> {
    link.print("\n| 2^24 OTs | bytes | million OTs a second |\n|---|--:|--:|");
    for (name, kappa, active) in [
        ("κ = 128", 128, false),
        ("κ = 128, two rounds, active", 128, true),
        ("κ = 256", 256, false),
    ] {
        let (length, mut seeded) = (kappa / 8, fastrand::Rng::with_seed(1));
        let mut messages = vec![0; 2 * COUNT * length];
        seeded.fill(&mut messages);
        let choices = Vec::from_iter((0..COUNT).map(|_| seeded.bool()));
        let mut output = vec![0; if link.role == Role::Receiver { COUNT * length } else { 0 }];
        let [_, seconds] = medians(RUNS, || {
            output.fill(1);
            let ((), times) = link.time(|link| match link.role {
                Role::Sender => send(link, kappa, active, &messages),
                Role::Receiver => receive(link, kappa, active, &choices, &mut output),
            })?;
            ensure!(link.role == Role::Sender || are_chosen(&output, &messages, &choices));
            Ok(times)
        })?;
        link.print(&format!("| {name} | {length} | {:.1} |", COUNT as f64 / seconds / 1e6));
    }
    Ok(())
}

enum Either<Passive, Active> {
    Passive(Passive),
    Active(Active),
}

type Sender = Either<iknp::Sender, two_round::Sender>;
type Receiver = Either<iknp::Receiver, two_round::Receiver>;

macro_rules! next_segment {
    ($party:expr) => {
        match &$party {
            Either::Passive(party) => party.next_segment(),
            Either::Active(party) => party.next_segment(),
        }
    };
}

fn send(link: &mut Link, kappa: usize, active: bool, messages: &[u8]) -> Result<()> {
    let (session, rng, length) = (link.session(), &mut DefaultRng::new()?, kappa / 8);
    let mut sender = if active {
        let (setup, phis) = two_round::Setup::new(Suite::default(), session, rng)?;
        link.send(&phis)?;
        Sender::Active(setup.finish(
            &link.receive(Suite::default().sender_len())?,
            COUNT,
            length,
        )?)
    } else {
        let delta = Delta::random(kappa, rng)?;
        let bits = Vec::from_iter(delta.bits().iter().map(|&bit| usize::from(bit)));
        let (base, r) = simplest::Receiver::new(session, &link.receive(32)?, 2, &bits, rng)?;
        link.send(&r)?;
        Sender::Passive(iknp::Sender::new(
            Plan::new(session, COUNT, length)?,
            delta,
            &base.keys(32)?,
        )?)
    };
    let (mut request, mut pairs) = (Vec::new(), Vec::new());
    while let Some(segment) = next_segment!(sender) {
        request.resize(segment.request_len(), 0);
        link.receive_into(&mut request)?;
        messages[bytes(&segment, 2 * length)].clone_into(&mut pairs);
        match &mut sender {
            Either::Passive(sender) => sender.encrypt(&request, &mut pairs)?,
            Either::Active(sender) => sender.encrypt(&request, &mut pairs)?,
        }
        link.send(&pairs)?;
    }
    Ok(())
}

fn receive(
    link: &mut Link,
    kappa: usize,
    active: bool,
    choices: &[bool],
    output: &mut [u8],
) -> Result<()> {
    let (session, rng, length) = (link.session(), &mut DefaultRng::new()?, kappa / 8);
    let plan = Plan::new(session, COUNT, length)?;
    let mut receiver = if active {
        let phis = link.receive(kappa * Suite::default().receiver_len())?;
        let (receiver, m_1) = two_round::Receiver::new(Suite::default(), plan, &phis, rng)?;
        link.send(&m_1)?;
        Receiver::Active(receiver)
    } else {
        let (base, s) = simplest::Sender::new(session, rng)?;
        link.send(&s)?;
        Receiver::Passive(iknp::Receiver::new(
            plan,
            &base.keys(&link.receive(32 * kappa)?, 2, 32)?,
        )?)
    };
    let (mut waiting, mut pairs) = (std::collections::VecDeque::new(), Vec::new());
    loop {
        if waiting.len() <= AHEAD
            && let Some(segment) = next_segment!(receiver)
        {
            let (choices, keys) = (&choices[segment.ots()], &mut output[bytes(&segment, length)]);
            link.send(match &mut receiver {
                Either::Passive(receiver) => receiver.choose(choices, keys)?,
                Either::Active(receiver) => receiver.choose(choices, keys, rng)?,
            })?;
            waiting.push_back(segment);
        } else if let Some(segment) = waiting.pop_front() {
            pairs.resize(2 * length * segment.ots().len(), 0);
            link.receive_into(&mut pairs)?;
            iknp::decrypt(&choices[segment.ots()], &pairs, &mut output[bytes(&segment, length)])?;
        } else {
            return Ok(());
        }
    }
}

fn bytes(segment: &Segment, unit: usize) -> std::ops::Range<usize> {
    segment.ots().start * unit..segment.ots().end * unit
}
