//! A batch of 128 base OTs, as in Table 2 of the batching paper.

use anyhow::{Result, ensure};
use test_support::bench::percentile;
use verified_ot::DefaultRng;
use verified_ot_two_party::endemic::{self, Agreement, Popf, Suite};
use verified_ot_two_party::simplest;

use crate::link::{Link, Role};
use crate::transfers::are_chosen;

const COUNT: usize = 128;
const LENGTH: usize = 16;
const RUNS: usize = 21;

pub fn table(link: &mut Link, title: &str) -> Result<()> {
    link.print(&format!("\n| {title} | sender, ms | receiver, ms |\n|---|--:|--:|"));
    row(link, "Simplest, chosen messages", simplest)?;
    let endemic_ot = Suite::new(Popf::MasnyRindal, Agreement::DiffieHellman)?;
    row(link, "MasnyRindal, DiffieHellman, no reuse", |link, c| endemic(link, c, endemic_ot, 1))?;
    for agreement in [Agreement::DiffieHellman, Agreement::Moeller, Agreement::Elligator] {
        for popf in [Popf::MasnyRindal, Popf::Feistel, Popf::IdealCipher, Popf::EvenMansour] {
            let Ok(suite) = Suite::new(popf, agreement) else { continue };
            row(link, &format!("{popf:?}, {agreement:?}"), |link, c| {
                endemic(link, c, suite, COUNT)
            })?;
        }
    }
    Ok(())
}

/// `party` returns the sender's pairs, or what the receiver obtains.
fn row(
    link: &mut Link,
    name: &str,
    party: impl Fn(&mut Link, &[bool]) -> Result<Vec<u8>>,
) -> Result<()> {
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let choices = [(); COUNT].map(|()| fastrand::bool());
        let (own, times) = link.time(|link| party(link, &choices))?;
        match link.role {
            Role::Sender => link.send_at_once(&own)?,
            Role::Receiver => {
                ensure!(are_chosen(&own, &link.receive(2 * COUNT * LENGTH)?, &choices))
            }
        }
        runs.push(times);
    }
    let [sender, receiver] = [0, 1].map(|k| percentile(runs.iter().map(|times| times[k]), 50));
    link.print(&format!("| {name} | {:.1} | {:.1} |", 1e3 * sender, 1e3 * receiver));
    Ok(())
}

fn simplest(link: &mut Link, choices: &[bool]) -> Result<Vec<u8>> {
    let (session, rng) = (link.session(), &mut DefaultRng::new()?);
    if link.role == Role::Sender {
        let (sender, s) = simplest::Sender::new(session, rng)?;
        link.send(&s)?;
        let mut messages = vec![0; 2 * COUNT * LENGTH];
        fastrand::fill(&mut messages);
        let e = sender.transfer(&link.receive(32 * COUNT)?, 2, LENGTH, &messages)?;
        link.send(&e).map(|()| messages)
    } else {
        let choices = Vec::from_iter(choices.iter().map(|&c| usize::from(c)));
        let (receiver, r) = simplest::Receiver::new(session, &link.receive(32)?, 2, &choices, rng)?;
        link.send(&r)?;
        let retriever = receiver.expect(LENGTH)?;
        Ok(retriever.retrieve(&link.receive(2 * COUNT * (LENGTH + simplest::TAG_BYTES))?)?)
    }
}

/// Each `batch` instances share a message of the sender. Both parties send at once.
fn endemic(link: &mut Link, choices: &[bool], suite: Suite, batch: usize) -> Result<Vec<u8>> {
    let (rng, mut own, mut keys) = (&mut DefaultRng::new()?, Vec::new(), Vec::new());
    let (mut senders, mut receivers) = (Vec::new(), Vec::new());
    for choices in choices.chunks(batch) {
        if link.role == Role::Sender {
            let (sender, m_1) = endemic::Sender::new(suite, link.session(), rng)?;
            senders.push(sender);
            own.extend(m_1);
        } else {
            let (receiver, phis) = endemic::Receiver::new(suite, link.session(), choices, rng)?;
            receivers.push(receiver);
            own.extend(phis);
        }
    }
    link.send(&own)?;
    for sender in senders {
        keys.extend(&*sender.keys(&link.receive(batch * suite.receiver_len())?, LENGTH)?);
    }
    for receiver in receivers {
        keys.extend(&*receiver.keys(&link.receive(suite.sender_len())?, LENGTH)?);
    }
    Ok(keys)
}
