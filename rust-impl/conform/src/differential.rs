//! Differential testing: seeded random requests, answered by the adapter and by the spec.

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::cases::{Case, DEFECTS, Family, Fill, OPS, Op, Slot};
use crate::check::{Check, Stage};
use crate::examiner::{Examiner, with_examiners};
use crate::peer::{Answer, Misbehaviour, Peer};
use crate::two_party;

/// Each is just past a power of two, and four times the one before.
const LARGE_COUNTS: [usize; 5] = [257, 1025, 4097, 16_385, 65_537];
const LARGE_LENGTHS: [usize; 3] = [1025, 4097, 65_537];
/// A larger request is not sent if it looks set to take longer than this.
const PATIENCE: Duration = Duration::from_secs(2);

/// Sends `cases` small requests for each op, and then a few large ones.
pub fn run(
    peer: &mut dyn Peer,
    cases: usize,
    seed: u64,
    checks: &mut Vec<Check>,
) -> Result<(), Misbehaviour> {
    if cases == 0 {
        return Ok(());
    }
    let mut rng = Rng::with_seed(seed);
    with_examiners(checks, |examiners| {
        examiners.extend(OPS.iter().map(|op| Examiner::new(Stage::Differential, op.name)));
        // An op has a generator of its own, so that its cases do not depend on the other ops.
        let mut sources: Vec<_> = OPS.iter().map(|op| Source::new(op, rng.fork())).collect();
        // The ops take turns, in bursts, to expose state that one leaves for itself or another.
        for done in (0..cases).step_by(8) {
            for (examiner, source) in examiners.iter_mut().zip(&mut sources) {
                for _ in done..cases.min(done + 8) {
                    if examiner.is_open() {
                        let (line, expected) = source.next_request();
                        examiner.examine(peer, &line, &expected, None)?;
                    }
                }
            }
        }
        let mut pairs = examiners.iter_mut().zip(&mut sources);
        pairs.try_for_each(|(examiner, source)| source.try_large(peer, examiner))
    })?;
    run_two_party(peer, cases, rng, checks)
}

/// Even making these requests is slow, so an op that answered none of its vectors gets none.
fn run_two_party(
    peer: &mut dyn Peer,
    cases: usize,
    mut rng: Rng,
    checks: &mut Vec<Check>,
) -> Result<(), Misbehaviour> {
    for op in &two_party::OPS {
        let rng = rng.fork();
        if checks.iter().any(|check| check.op == op.name && check.cases == 0) {
            continue;
        }
        with_examiners(checks, |examiners| {
            examiners.push(Examiner::new(Stage::Differential, op.name));
            two_party::requests(op, cases, rng).try_for_each(|case| {
                examiners[0].examine(peer, &case.to_string(), &case.expected(), None)
            })
        })?;
    }
    Ok(())
}

/// The requests for one op.
struct Source {
    last: Case,
    rng: Rng,
}

impl Source {
    fn new(op: &'static Op, mut rng: Rng) -> Self {
        Self { last: Case::any(op, &mut rng), rng }
    }

    fn next_request(&mut self) -> (String, Answer) {
        let Self { last, rng } = self;
        // A request that shares a part with the one before finds caches with too short a key.
        match rng.u8(..10) {
            0 => last.refill(Fill::any(rng), rng),
            1 => last.reselect(rng),
            2 => last.pads.iter_mut().chain([&mut last.seed]).for_each(|pad| rng.fill(pad)),
            _ => *last = Case::any(last.op, rng),
        }
        // Valid samples are for the randomness audit.
        if last.op.is_sample() || rng.u8(..4) == 0 {
            loop {
                if let Some(line) = DEFECTS[rng.usize(..DEFECTS.len())].apply(last, rng) {
                    return (line, Answer::from_iter([("error".into(), "invalid".into())]));
                }
            }
        }
        let line = if rng.u8(..16) == 0 { last.in_upper_case() } else { last.to_string() };
        (line, last.expected())
    }

    fn try_large(
        &mut self,
        peer: &mut dyn Peer,
        examiner: &mut Examiner,
    ) -> Result<(), Misbehaviour> {
        let (op, rng) = (self.last.op, &mut self.rng);
        // An op that fails already would only fail more slowly.
        let mut send = |case: Case| {
            if !examiner.is_open() || !examiner.check.findings.is_empty() {
                return Ok(None);
            }
            let (line, expected, start) = (case.to_string(), case.expected(), Instant::now());
            examiner.examine(peer, &line, &expected, None).map(|()| Some(start.elapsed()))
        };
        if op.has_strings() || op.has(Slot::Size) && !op.is_sample() {
            for length in LARGE_LENGTHS {
                send(Case::new(op, 2, length, Fill::RANDOM, rng))?;
            }
        }
        if op.has(Slot::Pad) {
            send(every_pair_of_bytes(op, rng))?;
        }
        if op.is_sample() || op.takes_huge_n() || op.fit(4) < 4 || op.family == Family::Records {
            return Ok(());
        }
        let mut before = Duration::MAX;
        for (step, n) in LARGE_COUNTS.into_iter().enumerate() {
            let Some(took) = send(Case::large(op, n, 2, rng))? else { break };
            // The time grows between fourfold, if it is linear, and sixteenfold, if quadratic.
            let growth = took.div_duration_f64(before).clamp(4.0, 16.0);
            if took.as_secs_f64() * growth > PATIENCE.as_secs_f64() {
                examiner.check.too_slow_for = LARGE_COUNTS.get(step + 1).map(|&next| op.fit(next));
                break;
            }
            before = took;
        }
        Ok(())
    }
}

fn every_pair_of_bytes(op: &'static Op, rng: &mut Rng) -> Case {
    let (message, pad) = (0..=u16::MAX).map(|pair| pair.to_be_bytes().into()).unzip();
    Case { messages: vec![message], pads: vec![pad], ..Case::new(op, 1, 1, Fill::PLAIN, rng) }
}

#[cfg(test)]
mod tests {
    use vot_adapter::{Model, Reply};

    use super::*;
    use crate::examiner::is_error;

    #[test]
    fn a_request_is_meant_to_be_invalid_exactly_if_the_spec_refuses_it() {
        for op in &OPS {
            let mut source = Source::new(op, Rng::with_seed(1));
            for _ in 0..2000 {
                let (line, expected) = source.next_request();
                let reply = serde_json::from_str(&line).map(|request| Model::Spec.answer(&request));
                let refused = matches!(reply, Ok(Reply::Error { .. }) | Err(_));
                assert_eq!(is_error(&expected), refused, "{line}");
                let named = Case::parse(&line).is_none_or(|case| case.violation().is_some());
                assert_eq!(named, refused, "{line}");
            }
        }
    }
}
