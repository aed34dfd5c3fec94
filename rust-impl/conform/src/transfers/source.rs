//! Random transfers, for differential testing.

use std::time::{Duration, Instant};

use fastrand::Rng;
use vot_adapter::{Kind, Protocol};

use super::defect::DEFECTS;
use super::generate::Fill;
use super::shape::Shape;
use super::transfer::Transfer;
use crate::case::answer;
use crate::examiner::Examiner;
use crate::kit::Source;
use crate::peer::{Answer, Outcome, Peer};

/// Each is just past a power of two, and four times the one before.
const LARGE_COUNTS: [usize; 5] = [257, 1025, 4097, 16_385, 65_537];
const LARGE_LENGTHS: [usize; 3] = [1025, 4097, 65_537];
/// A larger request is not sent if it looks set to take longer than this.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Requests {
    last: Transfer,
    rng: Rng,
}

impl Requests {
    pub fn new(op: Shape, mut rng: Rng) -> Self {
        Self { last: Transfer::any(op, &mut rng), rng }
    }

    pub fn next_request(&mut self) -> (String, Answer) {
        let Self { last, rng } = self;
        // A request that shares a part with the one before finds caches with too short a key.
        match rng.u8(..10) {
            0 => last.refill(Fill::any(rng), rng),
            1 => last.reselect(rng),
            2 => last.pads.iter_mut().chain([&mut last.seed]).for_each(|pad| rng.fill(pad)),
            _ => *last = Transfer::any(last.op, rng),
        }
        // Valid samples are for the randomness audit.
        if last.op.is_sample() || rng.u8(..4) == 0 {
            loop {
                if let Some(line) = (DEFECTS[rng.usize(..DEFECTS.len())].damage)(last, rng) {
                    return (line, answer("error", "invalid"));
                }
            }
        }
        let line =
            if rng.u8(..16) == 0 { last.in_upper_case().to_string() } else { last.to_string() };
        (line, last.expected())
    }
}

impl Source for Requests {
    fn send_small(
        &mut self,
        peer: &mut dyn Peer,
        examiner: &mut Examiner,
        _: usize,
    ) -> Outcome<()> {
        let (line, expected) = self.next_request();
        examiner.examine(peer, &line, &expected, None)
    }

    fn send_large(&mut self, peer: &mut dyn Peer, examiner: &mut Examiner) -> Outcome<()> {
        let (op, rng) = (self.last.op, &mut self.rng);
        // An op that fails already would only fail more slowly.
        let mut send = |case: Transfer| {
            if !examiner.is_open() || !examiner.check.findings.is_empty() {
                return Ok(None);
            }
            let (line, expected, start) = (case.to_string(), case.expected(), Instant::now());
            examiner.examine(peer, &line, &expected, None).map(|()| Some(start.elapsed()))
        };
        if op.has_strings() || op.has(Kind::Size) && !op.is_sample() {
            for length in LARGE_LENGTHS {
                send(Transfer::new(op, 2, length, Fill::RANDOM, rng))?;
            }
        }
        if op.has(Kind::Pad) {
            send(every_pair_of_bytes(op, rng))?;
        }
        if op.is_sample() || op.takes_huge_n() || op.fit(4) < 4 || op.protocol == Protocol::Records
        {
            return Ok(());
        }
        let mut before = Duration::MAX;
        for (step, n) in LARGE_COUNTS.into_iter().enumerate() {
            let Some(took) = send(Transfer::large(op, n, 2, rng))? else { break };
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

fn every_pair_of_bytes(op: Shape, rng: &mut Rng) -> Transfer {
    let (message, pad) = (0..=u16::MAX).map(|pair| pair.to_be_bytes().into()).unzip();
    Transfer {
        messages: vec![message],
        pads: vec![pad],
        ..Transfer::new(op, 1, 1, Fill::PLAIN, rng)
    }
}
