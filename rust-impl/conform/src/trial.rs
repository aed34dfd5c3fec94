//! A case, what the adapter made of it, and the mistakes that could account for that.

use std::fmt::Display;

use serde_json::json;

use crate::case::expected;
use crate::check::Finding;
use crate::peer::{Answer, Outcome, Peer};
use crate::symptom::{Symptom, symptom};

pub struct Trial<C> {
    pub case: C,
    pub expected: Answer,
    pub actual: Answer,
}

impl<C: Display> Trial<C> {
    pub fn run(peer: &mut dyn Peer, case: C) -> Outcome<Self> {
        let line = case.to_string();
        Ok(Self { actual: peer.ask(&line)?, expected: expected(&line), case })
    }

    pub fn symptom(&self) -> Option<Symptom> {
        symptom(&self.expected, &self.actual)
    }

    pub fn failed(&self) -> bool {
        self.symptom().is_some()
    }

    /// Whether the adapter's reply is `mistaken`.
    pub fn gives(&self, mistaken: &Answer) -> bool {
        symptom(mistaken, &self.actual).is_none()
    }

    /// Makes this the example of `finding`.
    pub fn show_in(&self, finding: &mut Finding) {
        finding.request = Some(self.case.to_string());
        finding.expected = Some(json!(self.expected).to_string());
        finding.actual = Some(json!(self.actual).to_string());
    }
}

/// A well-known mistake, as a test of whether it would have given the adapter's reply.
pub struct Mistake<C> {
    pub flag: &'static str,
    pub explanation: &'static str,
    /// Also true of a right reply, where the mistake does no harm.
    pub fits: fn(&Trial<C>) -> bool,
}

pub const fn mistake<C>(
    flag: &'static str,
    why: &'static str,
    fits: fn(&Trial<C>) -> bool,
) -> Mistake<C> {
    Mistake { flag, explanation: why, fits }
}
