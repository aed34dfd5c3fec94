//! Judges the replies to a two-party op. A hash leaves nothing to shrink towards or to read off a
//! wrong reply, so a mistake is named if the spec gives the same reply when it makes that mistake.

use ot_spec::bytes::{WIDTH, is_zero, widen};
use ot_spec::key_agreement::CURVE_GENERATOR;
use ot_spec::oracle::{AGREED_KEY, SIMPLEST_KEY};
use ot_spec::primitives::Primitives;
use vot_adapter::two_party::{Abort, abort, answer_with};
use vot_adapter::{PRIMITIVES, Reply, Request};

use super::diagnose::{Diagnosis, undiagnosed};
use super::symptom::{Symptom, is_error, symptom};
use super::{Examiner, disputed, error_for_unsupported, garbling, packing};
use crate::cases::Rule;
use crate::check::Finding;
use crate::peer::{Answer, Misbehaviour, Peer, is_unsupported};
use crate::two_party::{Case, Protocol, answer};

/// A flag, why, and the reply to a valid request if the mistake is made and bears on its op.
pub type Known = (&'static str, &'static str, fn(&Request) -> Option<Reply>);

const NAIVE_BATCHING: &str = "A key does not depend on the number of its instance. So a receiver \
    that repeats its message makes the sender's keys repeat, which breaks OT extension. Hash the \
    number into each key.";
const CLAMPED: &str = "Scalars are clamped, as in X25519. That keeps a point in the subgroup of \
    prime order, so a message does not look uniform and the sender can tell the choice. Use all \
    256 bits as they are.";
const PRIME_ORDER: &str = "The base point is X25519's, u = 9. It spans only the subgroup of prime \
    order, so a message does not look uniform and the sender can tell the choice. Use u = 6.";

const MISTAKES: [(&str, &str, Primitives); 4] = [
    ("naive-batching", NAIVE_BATCHING, Primitives { hash: without_instance, ..PRIMITIVES }),
    ("clamped-scalar", CLAMPED, with_ladder(|k, u| (PRIMITIVES.ladder)(&clamped(k), u))),
    ("prime-order-base", PRIME_ORDER, with_ladder(|k, u| (PRIMITIVES.ladder)(k, &usual_base(u)))),
    (
        "prime-order-base",
        PRIME_ORDER,
        with_ladder(|k, u| (PRIMITIVES.ladder)(&clamped(k), &usual_base(u))),
    ),
];

impl Examiner {
    pub(super) fn examine_two_party(
        &mut self,
        peer: &mut dyn Peer,
        line: &str,
        expected: &Answer,
        id: Option<&str>,
    ) -> Result<(), Misbehaviour> {
        // An adapter owes no error for an op until it has shown that it has it.
        if !self.is_open() || is_error(expected) && self.supported.is_none() {
            return Ok(());
        }
        let actual =
            self.ask(peer, line, expected, id, || unchecked(Case::parse(line).as_ref()))?;
        // It may have the op for only some suites, or for one κ.
        if is_unsupported(&actual) {
            return Ok(());
        }
        // Wrong keys make a tag or a check fail, so an error does not show that it lacks the op.
        if self.supported.is_none()
            && is_error(&actual)
            && !is_unsupported(&peer.ask(r#"{"op":"unknown"}"#)?)
        {
            let (diagnosis, expected) = error_for_unsupported();
            self.record(self.finding(diagnosis, line, &expected, Some(&actual)), None);
            self.supported = Some(false);
            return Ok(());
        }
        self.supported = Some(true);
        self.check.cases += 1;
        let Some(seen) = symptom(expected, &actual) else { return Ok(()) };

        let case = Case::parse(line);
        let (diagnosis, rule) = match seen {
            Symptom::Accepted => unchecked(case.as_ref()),
            _ => (undiagnosed(seen), None),
        };
        let mut finding = self.finding(diagnosis, line, expected, Some(&actual));
        finding.vector = id.map(Into::into);
        if self.investigated.contains(&(seen, rule)) {
            return Ok(());
        }
        let spec_agrees = case
            .as_ref()
            .map_or(is_error(expected), |it| symptom(expected, &it.expected()).is_none());
        if !spec_agrees {
            self.record(disputed(finding), None);
            return Ok(());
        }
        self.investigated.push((seen, rule));
        // Should the adapter crash on the way, what is known so far is still reported.
        let outcome = match case.filter(|_| seen == Symptom::Wrong) {
            Some(case) => self.name_mistake(peer, &case, &actual, &mut finding),
            None => Ok(()),
        };
        self.record(finding, rule);
        outcome
    }

    fn name_mistake(
        &self,
        peer: &mut dyn Peer,
        case: &Case,
        actual: &Answer,
        finding: &mut Finding,
    ) -> Result<(), Misbehaviour> {
        match case.op.protocol {
            Protocol::Yao => {
                return self.name_by_probe(peer, &garbling::MISTAKES, case, actual, finding);
            }
            Protocol::Packing => {
                return self.name_by_probe(peer, &packing::MISTAKES, case, actual, finding);
            }
            _ => {}
        }
        // The attack itself needs no knowledge of the adapter's hash.
        if let Some(attack) = case.repeated().map(|case| case.with("size", 16)) {
            let (line, expected) = (attack.to_string(), attack.expected());
            let actual = peer.ask(&line)?;
            let keys = actual.get("keys").and_then(|keys| keys.as_array());
            let halves = keys.map(|keys| keys.split_at(keys.len() / 2));
            if halves.is_some_and(|(first, second)| !first.is_empty() && first == second) {
                let diagnosis = ("naive-batching", NAIVE_BATCHING.into());
                *finding = self.finding(diagnosis, &line, &expected, Some(&actual));
                return Ok(());
            }
        }
        let fits = |primitives| {
            let reply = case.request().map(|request| answer(&answer_with(primitives, &request)));
            reply.is_some_and(|reply| symptom(&reply, actual).is_none())
        };
        if let Some((flag, why, _)) = MISTAKES.iter().find(|mistake| fits(&mistake.2)) {
            (finding.flag, finding.explanation) = ((*flag).into(), (*why).into());
        }
        Ok(())
    }

    /// A small request can fit several mistakes, so a large one is asked first.
    fn name_by_probe(
        &self,
        peer: &mut dyn Peer,
        mistakes: &[Known],
        case: &Case,
        actual: &Answer,
        finding: &mut Finding,
    ) -> Result<(), Misbehaviour> {
        let fits = |mistake: &Known, case: &Case, actual: &Answer| {
            let reply = case.request().as_ref().and_then(mistake.2);
            reply.is_some_and(|reply| symptom(&answer(&reply), actual).is_none())
        };
        let probe = Case::probe(case.op);
        let (line, expected) = (probe.to_string(), probe.expected());
        let probed = peer.ask(&line)?;
        let found = match symptom(&expected, &probed) {
            Some(_) => mistakes.iter().find(|it| fits(it, &probe, &probed)),
            // An evaluator's few bits would fit some mistake by chance.
            None if case.op.has("tables") => None,
            None => mistakes.iter().find(|it| fits(it, case, actual)),
        };
        if let Some(mistake @ &(flag, why, _)) = found {
            match fits(mistake, case, actual) {
                true => (finding.flag, finding.explanation) = (flag.into(), why.into()),
                false => {
                    *finding = self.finding((flag, why.into()), &line, &expected, Some(&probed))
                }
            }
        }
        Ok(())
    }
}

/// Which check an adapter lacks if it answers this invalid request, and the rule that it breaks.
fn unchecked(case: Option<&Case>) -> (Diagnosis, Option<Rule>) {
    let points = "missing-point-validation";
    let (flag, rule) = match case.and_then(Case::request).as_ref().and_then(abort) {
        Some(Abort::InvalidPoint) => (points, "a point that is not in the group"),
        Some(Abort::NonCanonicalPoint) => (points, "a point that is not in its canonical encoding"),
        Some(Abort::IdentityPoint) => (points, "the identity or a point of small order"),
        Some(Abort::WrongTag) => ("unchecked-tag", "a wrong tag on a chosen ciphertext"),
        Some(Abort::Inconsistent) => ("skipped-check", "a reply that fails the consistency check"),
        Some(Abort::IncompatibleSuite) => ("missing-validation", "a suite that does not exist"),
        _ if case.is_some_and(|it| it.op.protocol == Protocol::Yao) => {
            ("missing-validation", "an ill-formed circuit or a field of the wrong length")
        }
        _ => ("missing-validation", "a field of the wrong length or out of range"),
    };
    ((flag, String::new()), Some(rule))
}

/// An oracle's input ends with the instance, in eight bytes, and the purpose.
fn without_instance(input: &[u8], length: usize) -> Vec<u8> {
    let mut input = input.to_vec();
    if let Some([instance @ .., SIMPLEST_KEY | AGREED_KEY]) = input.last_chunk_mut::<9>() {
        instance.fill(0);
    }
    (PRIMITIVES.hash)(&input, length)
}

const fn with_ladder(ladder: fn(&[u8], &[u8]) -> Vec<u8>) -> Primitives {
    Primitives { ladder, ..PRIMITIVES }
}

/// The small factors with which the spec validates a point are left as they are.
fn clamped(scalar: &[u8]) -> Vec<u8> {
    let mut scalar = scalar.to_vec();
    if !is_zero(&scalar[1..]) {
        scalar[0] &= 0xf8;
        scalar[WIDTH - 1] = scalar[WIDTH - 1] & 0x7f | 0x40;
    }
    scalar
}

fn usual_base(abscissa: &[u8]) -> Vec<u8> {
    if abscissa == widen(CURVE_GENERATOR) { widen(9) } else { abscissa.to_vec() }
}
