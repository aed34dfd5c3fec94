//! Do two adapters that start together, or apart, draw the same coins?

use std::collections::HashSet;
use std::thread;
use std::time::Duration;

use crate::check::Finding;
use crate::peer::{Answer, Outcome, Peer};
use crate::sample::{Audited, Question, Round, round};

/// Of several copies that start at once, two see the same second, and often the same millisecond.
const COPIES: usize = 8;
const WAVES: usize = 3;

/// Long enough for a clock that counts seconds to move on.
const TICK: Duration = Duration::from_millis(1100);

/// What each copy is asked, for each protocol: 70 bits of shares, or permutations of 128.
const SCRIPT: Round = round(128, 16, 1, 10);

/// A copy's first pads, and its queries. They may come from different generators.
type Coins = [Vec<usize>; 2];

/// A finding, or none, for each of `ops`.
pub fn audit(peer: &mut dyn Peer, ops: &[Audited]) -> Outcome<Vec<Option<Finding>>> {
    let ask = |&op| SCRIPT.question(op, &mut fastrand::Rng::with_seed(0));
    let questions: Vec<_> = ops.iter().map(ask).collect();
    let script: Vec<_> =
        questions.iter().flat_map(|question| vec![question.line.clone(); SCRIPT.samples]).collect();
    if script.is_empty() {
        return Ok(Vec::new());
    }
    let mut together = Vec::new();
    for _ in 0..WAVES {
        together.extend(peer.ask_copies(COPIES, &script)?);
    }

    let mut later = None;
    let mut findings = Vec::new();
    for (k, question) in questions.into_iter().enumerate() {
        let coins = |copies: &[Vec<Answer>]| -> Vec<Coins> {
            copies
                .iter()
                .filter_map(|copy| coins(&question, copy.chunks(SCRIPT.samples).nth(k)?))
                .collect()
        };
        let early = coins(&together);
        let Some(part) = (0..2).find(|&part| has_twins(&early, part)) else {
            findings.push(None);
            continue;
        };
        if later.is_none() {
            thread::sleep(TICK);
            later = Some(peer.ask_copies(1, &script)?);
        }
        let late = coins(later.as_deref().unwrap_or_default());
        findings.push(Some(name(
            &question,
            part,
            early.iter().chain(&late).all(|copy| copy[part] == early[0][part]),
        )));
    }
    Ok(findings)
}

/// Nothing if a reply is inconsistent, which is for the main audit to report. A part is left empty
/// if it hardly varies within the copy: that is a bug of another kind, and makes twins by chance.
fn coins(question: &Question, answers: &[Answer]) -> Option<Coins> {
    let samples: Vec<_> =
        answers.iter().map(|answer| question.clone().read(answer).ok()).collect::<Option<_>>()?;
    let pads: Vec<Vec<usize>> = samples
        .first()?
        .pads
        .iter()
        .map(|pad| pad.iter().map(|&byte| byte.into()).collect())
        .collect();
    let queries: Vec<_> = samples.into_iter().map(|sample| sample.q_s).collect();
    Some([pads, queries].map(|part| {
        let distinct = part.iter().collect::<HashSet<_>>().len();
        if 2 * distinct < part.len() { Vec::new() } else { part.concat() }
    }))
}

fn has_twins(copies: &[Coins], part: usize) -> bool {
    let mut seen = HashSet::new();
    copies.iter().any(|copy| !copy[part].is_empty() && !seen.insert(&copy[part]))
}

fn name(question: &Question, part: usize, always: bool) -> Finding {
    let sampler = question.sampler;
    let (coins, step) = [("pads", sampler.pads_step), ("queries", sampler.query_step)][part];
    let (flag, what) = match always {
        true => ("constant-seed", "Every start of the adapter draws the same"),
        false => ("clock-seed", "Two adapters that start at about the same time draw the same"),
    };
    let explanation = format!(
        "{what} {coins}. Anyone can repeat that: seed the generator from the operating system."
    );
    question.finding(flag, &explanation, step)
}
