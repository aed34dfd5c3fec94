//! The randomness audit: looks through the `sample` ops for the bugs that keep every output right
//! and destroy privacy. `docs/randomness.md` bounds its false alarms.

mod pads;
mod seeds;
mod shares;
mod shuffles;
mod tally;

use vot_adapter::{Kind, OPS};

use self::pads::Pads;
use self::shares::Shares;
use self::shuffles::Shuffles;
use crate::check::{Check, Stage};
use crate::ops;
use crate::peer::{Outcome, Peer, is_unsupported};
use crate::sample::Audited;

fn audited() -> impl Iterator<Item = Audited> {
    let samples = OPS.iter().filter(|op| op.is_sample());
    samples.map(|op| (op, ops::kit(op).sampler().expect("a sample op has a sampler")))
}

pub fn run(peer: &mut dyn Peer, checks: &mut Vec<Check>) -> Outcome<()> {
    let mut sound = Vec::new();
    for op in audited() {
        let mut check = Check::new(Stage::Randomness, op.0.name);
        if audit(peer, op, &mut check)? {
            sound.push((op, checks.len()));
        }
        checks.push(check);
    }
    let ops: Vec<_> = sound.iter().map(|&(op, _)| op).collect();
    for (finding, (_, check)) in seeds::audit(peer, &ops)?.into_iter().zip(sound) {
        checks[check].findings.extend(finding);
    }
    Ok(())
}

/// Returns whether the op gave well-formed replies throughout.
fn audit(peer: &mut dyn Peer, (op, sampler): Audited, check: &mut Check) -> Outcome<bool> {
    // The picks are fixed in advance, so the adapter's coins are all that is random.
    let mut picker = fastrand::Rng::with_seed(0);
    let (mut pads, mut shares, mut shuffles) =
        (Pads::default(), Shares::default(), Shuffles::default());
    for round in sampler.rounds {
        let mut earlier = None;
        for _ in 0..round.samples {
            let question = round.question((op, sampler), &mut picker);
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
            match op.has(Kind::Index) {
                true => shares.observe(&sample, partner.as_ref()),
                false => shuffles.observe(&sample, partner.as_ref()),
            }
            earlier = partner.is_none().then_some(sample);
        }
    }
    check
        .findings
        .extend([pads.verdict(), shares.verdict(), shuffles.verdict()].into_iter().flatten());
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample::Round;

    /// The bound on false alarms counts on this.
    #[test]
    fn each_op_is_asked_for_at_most_a_million_windows() {
        for (_, sampler) in audited() {
            let windows = |round: &Round| {
                round.samples * round.n * (round.size + 1).saturating_sub(pads::WINDOW)
            };
            assert!(sampler.rounds.iter().map(windows).sum::<usize>() <= 1 << 20);
        }
    }
}
