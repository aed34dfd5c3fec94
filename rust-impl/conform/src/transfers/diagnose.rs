//! Finds out, by further requests, what kind of bug a failure shows.

use fastrand::Rng;

use super::generate::{Fill, Pattern, Target};
use super::mistakes::{CIRCUMSTANCES, MISTAKES, Mistake, Trial};
use super::shape::Shape;
use super::shrink::shrink;
use super::transfer::Transfer;
use crate::check::Finding;
use crate::peer::{Outcome, Peer};
use crate::symptom::{Symptom, symptom};

/// A flag, and why.
type Diagnosis = (&'static str, String);

const PROBES: usize = 96;
/// A mistake is named only if it accounts for at least this many failed probes.
const MIN_EVIDENCE: usize = 3;
/// How often an experiment on the contents of byte strings is repeated.
const REFILLS: usize = 6;

/// A protocol's own mistakes, which come before the shared ones.
pub struct Suspects {
    /// To fit one of these is evidence enough, even if no probe fails, as to match a keystream is.
    pub conclusive: &'static [Mistake],
    pub others: &'static [Mistake],
}

impl Suspects {
    /// Names the bug in `finding`, and gives that the smallest request that shows it.
    pub fn diagnose(
        &self,
        peer: &mut dyn Peer,
        mut trial: Trial,
        finding: &mut Finding,
    ) -> Outcome<()> {
        if matches!(trial.symptom(), Some(Symptom::Accepted | Symptom::UpperCase)) {
            shrink(peer, &mut trial, &|_| true)?;
            if let Some((flag, why)) = wrapped_index(&trial.case) {
                finding.rename(flag, &why);
            }
            trial.show_in(finding);
            return Ok(());
        }
        let mut rng = Rng::with_seed(0);
        let probes = probes(peer, trial.case.op, &mut rng)?;
        let known = (self.conclusive.iter())
            .find(|mistake| [&trial].into_iter().chain(&probes).all(mistake.fits))
            .or_else(|| accounting_for(self.others, &trial, &probes))
            .or_else(|| accounting_for(MISTAKES, &trial, &probes));
        let line = finding.request.clone().unwrap_or_default();
        if let Some(mistake) = known {
            shrink(peer, &mut trial, &mistake.fits)?;
            finding.rename(mistake.flag, mistake.explanation);
        } else if let Some((flag, why)) = not_the_case_itself(peer, &trial, &line)? {
            // It takes the very line to show this.
            finding.rename(flag, &why);
            return Ok(());
        } else {
            shrink(peer, &mut trial, &|_| true)?;
            let circumstance = accounting_for(CIRCUMSTANCES, &trial, &probes);
            let cause = by_contents(peer, &trial.case, &mut rng)?
                .or_else(|| by_size(&trial.case))
                .or_else(|| circumstance.map(|found| (found.flag, found.explanation.into())));
            if let Some((flag, why)) = cause {
                finding.rename(flag, &format!("{} {why}", finding.explanation));
            }
        }
        trial.show_in(finding);
        Ok(())
    }
}

/// Small cases of all shapes, on which the known mistakes give different replies.
fn probes(peer: &mut dyn Peer, op: Shape, rng: &mut Rng) -> Outcome<Vec<Trial>> {
    let probe = |i: usize| {
        let (n, length) = ([1, 2, 3, 4, 5, 8, 8, 16][i % 8], [1, 3, 4, 7, 32][i % 5]);
        Trial::run(peer, Transfer::new(op, n, length, Fill::any(rng), rng))
    };
    (0..PROBES).map(probe).collect()
}

fn accounting_for<'a>(list: &'a [Mistake], trial: &Trial, probes: &[Trial]) -> Option<&'a Mistake> {
    let evident = probes.iter().filter(|probe| probe.failed()).count() >= MIN_EVIDENCE;
    list.iter().find(|mistake| evident && probes.iter().chain([trial]).all(mistake.fits))
}

/// Failures that come from the adapter's past or from the way that the line is written.
fn not_the_case_itself(
    peer: &mut dyn Peer,
    trial: &Trial,
    line: &str,
) -> Outcome<Option<Diagnosis>> {
    let plain = trial.case.to_string();
    let mut lines = vec![line.to_owned(), plain];
    lines.dedup();
    let copies = peer.ask_copies(2, &lines)?;
    let verdicts = |at: usize| {
        let replies = copies.iter().filter_map(move |replies| replies.get(at));
        replies.map(|reply| symptom(&trial.expected, reply))
    };
    let (flag, text) = if verdicts(0).all(|verdict| verdict.is_none()) {
        let text = "A newly started adapter gets this request right. Is something kept from an \
                    earlier request, such as a buffer, a cache or a counter? If not, the fault \
                    comes and goes.";
        ("carried-state", text)
    } else if verdicts(0).any(|verdict| verdict.is_none()) {
        ("carried-state", "Of two newly started adapters, one gets this request right.")
    } else if lines.len() == 1 || verdicts(1).any(|verdict| verdict.is_some()) {
        return Ok(None);
    } else if line.bytes().any(|byte| byte.is_ascii_uppercase()) {
        ("hex-case", "The same request passes in lower case. Hex is read in either case.")
    } else {
        let text = "The same request passes with other spacing or its fields in another order.";
        ("json-layout", text)
    };
    Ok(Some((flag, text.into())))
}

/// An index that is still far out of range after shrinking: n in its place was refused.
fn wrapped_index(case: &Transfer) -> Option<Diagnosis> {
    let index = case.picks.iter().chain(&case.permutation).max()?;
    let text = format!("The index {index} is accepted, though n is not. Is it cut to fewer bits?");
    (*index >= 1 << 8 && *index > case.count()).then_some(("narrow-index", text))
}

/// In how many of [`REFILLS`] tries the case fails with other bytes.
fn failures(peer: &mut dyn Peer, case: &Transfer, fill: Fill, rng: &mut Rng) -> Outcome<usize> {
    let mut failed = 0;
    for _ in 0..REFILLS {
        failed += usize::from(Trial::run(peer, case.with(|c| c.refill(fill, rng)))?.failed());
    }
    Ok(failed)
}

fn by_contents(peer: &mut dyn Peer, case: &Transfer, rng: &mut Rng) -> Outcome<Option<Diagnosis>> {
    // Any entry of a long list could have been to blame, and then it would have shrunk.
    let few = case.op.has_strings() && case.count() < 1 << 7;
    if !few || failures(peer, case, Fill::PLAIN, rng)? > REFILLS / 2 {
        return Ok(None);
    }
    let roomy = case.with(|c| c.strings_mut().for_each(|s| s.resize(s.len().max(3), 0)));
    let zero = "It happens with a zero byte inside a string. Are bytes handled as a C string?";
    let lost = "It happens with zeros at one end of a string. Are bytes kept as a number?";
    let high = "It happens with bytes from 80 up. Are they signed, or handled as text?";
    if failures(peer, &roomy, Fill::PLAIN, rng)? == 0 {
        for (pattern, flag, text) in [
            (Pattern::InnerZero, "zero-byte", zero),
            (Pattern::LeadingZeros, "leading-zeros", lost),
            (Pattern::TrailingZeros, "leading-zeros", lost),
            (Pattern::HighBytes, "high-byte", high),
        ] {
            for target in Target::ALL {
                if failures(peer, &roomy, Fill(pattern, target), rng)? == REFILLS {
                    return Ok(Some((flag, text.into())));
                }
            }
        }
    }
    let text = "It depends on the values of the bytes: the same request passes with others.";
    Ok(Some(("data-dependent", text.into())))
}

/// A smallest failing request that is not small points at the type or buffer that it outgrows.
fn by_size(case: &Transfer) -> Option<Diagnosis> {
    let (n, length) = (case.count(), case.length());
    let just_past = |bits: &u32| match n.checked_sub(1 << bits) {
        Some(excess) => excess <= 2 || case.op.is_tree() && excess == 1 << bits,
        None => false,
    };
    let smallest = format!("The smallest failing request found has n = {n}");
    if [7, 8, 15, 16].iter().any(just_past) || case.op.takes_huge_n() && n >= 1 << 7 {
        Some(("narrow-index", format!("{smallest}. Is an index or a count kept in too few bits?")))
    } else if n > 16 || case.picks.len() > 4 {
        Some(("large-n", format!("{smallest}. Is there a fixed buffer, or a path for long lists?")))
    } else if length > 4 {
        let text = format!(
            "The smallest failing request found has strings of {length} bytes. Are they kept in \
             an integer or a buffer of fixed size?"
        );
        Some(("narrow-message", text))
    } else {
        None
    }
}
