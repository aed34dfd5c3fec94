//! Judges the replies to one op, and turns failures into findings.

mod diagnose;
mod expansion;
mod garbling;
mod mistakes;
mod packing;
mod shrink;
mod symptom;
mod trial;
mod two_party;

use fastrand::Rng;
use serde_json::Value;

use self::diagnose::{Diagnosis, diagnose, undiagnosed};
pub(crate) use self::symptom::is_error;
use self::symptom::{Symptom, symptom};
use self::trial::Trial;
use crate::cases::{Case, Fill, Op, Rule};
use crate::check::{Check, Finding, Stage};
use crate::peer::{Answer, Misbehaviour, Peer, is_unsupported};

pub struct Examiner {
    pub check: Check,
    op: Option<&'static Op>,
    two_party: Option<&'static crate::two_party::Op>,
    /// Whether the adapter has the op, once that is known.
    supported: Option<bool>,
    /// Each way of failing is investigated once, which bounds the work on a broken adapter.
    investigated: Vec<(Symptom, Option<Rule>)>,
}

impl Examiner {
    pub fn new(stage: Stage, op: &str) -> Self {
        let check =
            Check { stage, op: op.into(), cases: 0, findings: Vec::new(), too_slow_for: None };
        let (op, two_party) = (Op::named(op), crate::two_party::Op::named(op));
        Self { check, op, two_party, supported: None, investigated: Vec::new() }
    }

    /// Whether more requests could tell anything.
    pub fn is_open(&self) -> bool {
        self.supported != Some(false)
    }

    /// Sends `line`, which may come from the vector `id`, and judges the reply.
    pub fn examine(
        &mut self,
        peer: &mut dyn Peer,
        line: &str,
        expected: &Answer,
        id: Option<&str>,
    ) -> Result<(), Misbehaviour> {
        if self.two_party.is_some() {
            return self.examine_two_party(peer, line, expected, id);
        }
        // An adapter that lacks an op owes no error for it, so none is asked of it.
        if !self.is_open() || is_error(expected) && !self.has_op(peer)? {
            return Ok(());
        }
        let actual = self.ask(peer, line, expected, id, || {
            (undiagnosed(Symptom::Accepted), Some(broken_rule(Case::parse(line).as_ref(), line)))
        })?;
        if !is_error(&actual) && !is_unsupported(&actual) {
            self.supported = Some(true);
        } else if !self.has_op(peer)? || self.op.is_none() && is_unsupported(&actual) {
            return Ok(());
        }
        self.check.cases += 1;
        let Some(seen) = symptom(expected, &actual) else { return Ok(()) };

        let case = Case::parse(line);
        let rule = (seen == Symptom::Accepted).then(|| broken_rule(case.as_ref(), line));
        let spec_agrees = match &case {
            Some(case) => symptom(expected, &case.expected()).is_none(),
            None => self.op.is_none() || is_error(expected),
        };
        let mut finding = self.finding(undiagnosed(seen), line, expected, Some(&actual));
        finding.vector = id.map(Into::into);
        if !spec_agrees {
            self.record(disputed(finding), None);
        } else if !self.investigated.contains(&(seen, rule)) {
            self.investigated.push((seen, rule));
            let trial = case.map(|case| Trial { case, expected: expected.clone(), actual });
            // Should the adapter crash on the way, what is known so far is still reported.
            let outcome = trial.map_or(Ok(()), |trial| refine(peer, &mut finding, trial, seen));
            self.record(finding, rule);
            outcome?;
        }
        Ok(())
    }

    /// A crash on an invalid request also gets a finding, for the check that is `lacking`.
    fn ask(
        &mut self,
        peer: &mut dyn Peer,
        line: &str,
        expected: &Answer,
        id: Option<&str>,
        lacking: impl FnOnce() -> (Diagnosis, Option<Rule>),
    ) -> Result<Answer, Misbehaviour> {
        peer.ask(line).inspect_err(|misbehaviour| {
            // Only if it happens again is the request to blame.
            if is_error(expected)
                && misbehaviour.flag == "crash"
                && peer.ask_copies(1, &[line.into()]).is_err()
            {
                let (diagnosis, rule) = lacking();
                let finding = self.finding(diagnosis, line, expected, None);
                self.record(Finding { vector: id.map(Into::into), ..finding }, rule);
            }
        })
    }

    /// Decided by a plain valid request. An op that the kit does not know is taken to be there.
    fn has_op(&mut self, peer: &mut dyn Peer) -> Result<bool, Misbehaviour> {
        if let (None, Some(op)) = (self.supported, self.op) {
            let line = Case::new(op, 4, 16, Fill::PLAIN, &mut Rng::with_seed(0)).to_string();
            let actual = peer.ask(&line)?;
            let lacks_it = op.is_optional() && is_error(&actual) && !is_unsupported(&actual);
            if lacks_it {
                let (diagnosis, expected) = error_for_unsupported();
                self.record(self.finding(diagnosis, &line, &expected, Some(&actual)), None);
            }
            self.supported = Some(!lacks_it && !is_unsupported(&actual));
        }
        Ok(self.is_open())
    }

    fn finding(
        &self,
        (flag, explanation): (&str, String),
        line: &str,
        expected: &Answer,
        actual: Option<&Answer>,
    ) -> Finding {
        Finding {
            flag: flag.into(),
            explanation,
            vector: None,
            step: self.op.map(|op| op.step).or(self.two_party.map(|op| op.step)).map(Into::into),
            request: Some(line.into()),
            expected: text(expected),
            actual: actual.and_then(text),
        }
    }

    /// Keeps one finding for each flag, which lists all the rules that go unchecked.
    fn record(&mut self, mut finding: Finding, rule: Option<Rule>) {
        // That diagnosis explains itself.
        let rule = rule.filter(|_| finding.flag != "narrow-index");
        match self.check.findings.iter_mut().find(|earlier| earlier.flag == finding.flag) {
            Some(earlier) => earlier.explanation.extend(rule.map(|r| format!(" Nor with {r}."))),
            None => {
                if let Some(rule) = rule {
                    finding.explanation = format!("There is no error for a request with {rule}.");
                }
                self.check.findings.push(finding);
            }
        }
    }
}

/// Also returns the reply that was due.
fn error_for_unsupported() -> (Diagnosis, Answer) {
    let text = "A valid request for this optional op gets an error. An adapter that lacks an op \
                answers {\"unsupported\": true}.";
    (
        ("error-for-unsupported", text.into()),
        Answer::from_iter([("unsupported".into(), true.into())]),
    )
}

fn disputed(finding: Finding) -> Finding {
    let explanation = "The spec fails this vector too. Is the vector right?".into();
    Finding { flag: "disputed-vector".into(), explanation, ..finding }
}

fn text(answer: &Answer) -> Option<String> {
    serde_json::to_string(answer).ok()
}

/// Gives the finding its diagnosis and its smallest request.
fn refine(
    peer: &mut dyn Peer,
    finding: &mut Finding,
    mut trial: Trial,
    seen: Symptom,
) -> Result<(), Misbehaviour> {
    let line = finding.request.clone().unwrap_or_default();
    let ((flag, explanation), keep_line) = diagnose(peer, &mut trial, &line, seen)?;
    (finding.flag, finding.explanation) = (flag.into(), explanation);
    if !keep_line {
        finding.request = Some(trial.case.to_string());
        (finding.expected, finding.actual) = (text(&trial.expected), text(&trial.actual));
    }
    Ok(())
}

fn broken_rule(case: Option<&Case>, line: &str) -> Rule {
    let negative = |value: &Value| value.as_i64().is_some_and(i64::is_negative);
    let has_negative = |field: &Value| {
        negative(field) || field.as_array().is_some_and(|list| list.iter().any(negative))
    };
    match (case.and_then(Case::violation), serde_json::from_str::<Answer>(line)) {
        (Some(rule), _) => rule,
        (None, Err(_)) => "malformed JSON",
        (None, Ok(request)) if request.values().any(has_negative) => "a negative index",
        (None, Ok(_)) => "malformed hex or another bad field",
    }
}

/// Runs a stage, and hands over its checks even if the adapter cuts it short.
pub fn with_examiners(
    checks: &mut Vec<Check>,
    stage: impl FnOnce(&mut Vec<Examiner>) -> Result<(), Misbehaviour>,
) -> Result<(), Misbehaviour> {
    let mut examiners = Vec::new();
    let outcome = stage(&mut examiners);
    // An op that was never reached is not one that the adapter lacks.
    examiners.retain(|examiner| outcome.is_ok() || examiner.check.cases > 0 || !examiner.is_open());
    checks.extend(examiners.into_iter().map(|examiner| examiner.check));
    outcome
}
