//! The randomness audit: looks through the `sample` ops for the bugs that keep every output right
//! and destroy privacy. `docs/randomness.md` bounds its false alarms.

mod pads;
mod sample;
mod seeds;
mod shares;
mod shuffles;
mod tally;

use self::pads::Pads;
use self::sample::{Protocol, Round};
use self::shares::Shares;
use self::shuffles::Shuffles;
use crate::check::{Check, Finding, Stage};
use crate::peer::{Misbehaviour, Peer, is_unsupported};

const fn round(n: usize, size: usize, t: usize, samples: usize) -> Round {
    Round { n, size, t, samples }
}

/// Small n for the whole distribution of a share, large n for its high bits, and odd and long pads.
const HELIX: [Round; 8] = [
    round(2, 16, 1, 1200),
    round(1, 16, 1, 20),
    round(4, 16, 1, 1000),
    round(4, 33, 1, 100),
    round(16, 1, 1, 1200),
    round(256, 16, 1, 96),
    round(4096, 1, 1, 56),
    round(64, 4100, 1, 1),
];

/// Small n for the whole distribution of a shuffle; 201 and 50001 for draws from 8, 15 or 16 bits.
const PRIORITY: [Round; 10] = [
    round(2, 16, 1, 200),
    round(1, 16, 1, 20),
    round(3, 1, 2, 800),
    round(4, 16, 2, 2400),
    round(4, 33, 4, 100),
    round(51, 1, 3, 800),
    round(201, 16, 5, 120),
    round(201, 1, 1, 480),
    round(50001, 1, 2, 2),
    round(64, 4100, 1, 1),
];

pub fn run(peer: &mut dyn Peer, checks: &mut Vec<Check>) -> Result<(), Misbehaviour> {
    let mut sound = Vec::new();
    for (protocol, rounds) in [(Protocol::Helix, &HELIX[..]), (Protocol::Priority, &PRIORITY)] {
        let op = protocol.op().to_owned();
        let mut check = Check {
            stage: Stage::Randomness,
            op,
            cases: 0,
            findings: Vec::new(),
            too_slow_for: None,
        };
        if audit(peer, protocol, rounds, &mut check)? {
            sound.push((protocol, checks.len()));
        }
        checks.push(check);
    }
    let protocols: Vec<_> = sound.iter().map(|&(protocol, _)| protocol).collect();
    for (finding, (_, check)) in seeds::audit(peer, &protocols)?.into_iter().zip(sound) {
        checks[check].findings.extend(finding);
    }
    Ok(())
}

/// Returns whether the op gave well-formed replies throughout.
fn audit(
    peer: &mut dyn Peer,
    protocol: Protocol,
    rounds: &[Round],
    check: &mut Check,
) -> Result<bool, Misbehaviour> {
    // The picks are fixed in advance, so the adapter's coins are all that is random.
    let mut picker = fastrand::Rng::with_seed(0);
    let (mut pads, mut shares, mut shuffles) =
        (Pads::default(), Shares::default(), Shuffles::default());
    for round in rounds {
        let mut earlier = None;
        for _ in 0..round.samples {
            let question = round.question(protocol, &mut picker);
            let answer = peer.ask(&question.line)?;
            if check.cases == 0 && is_unsupported(&answer) {
                return Ok(false);
            }
            check.cases += 1;
            let sample = match question.read(&answer) {
                Ok(sample) => sample,
                Err(finding) => {
                    check.findings.push(*finding);
                    return Ok(false);
                }
            };
            // Samples are compared in disjoint pairs, which keeps the comparisons independent.
            let partner = earlier.take();
            pads.observe(&sample);
            match protocol {
                Protocol::Helix => shares.observe(&sample, partner.as_ref()),
                Protocol::Priority => shuffles.observe(&sample, partner.as_ref()),
            }
            earlier = partner.is_none().then_some(sample);
        }
    }
    check
        .findings
        .extend([pads.verdict(), shares.verdict(), shuffles.verdict()].into_iter().flatten());
    Ok(true)
}

fn finding(flag: &str, explanation: String, step: &str, request: &str) -> Finding {
    Finding {
        flag: flag.to_owned(),
        explanation,
        step: Some(step.to_owned()),
        request: Some(request.to_owned()),
        ..Finding::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bound on false alarms counts on this.
    #[test]
    fn each_op_is_asked_for_at_most_a_million_windows() {
        for rounds in [&HELIX[..], &PRIORITY] {
            let windows = |round: &Round| {
                round.samples * round.n * (round.size + 1).saturating_sub(pads::WINDOW)
            };
            assert!(rounds.iter().map(windows).sum::<usize>() <= 1 << 20);
        }
    }
}
