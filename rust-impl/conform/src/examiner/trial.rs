//! A case, and what the adapter made of it.

use super::symptom::{Symptom, symptom};
use crate::cases::Case;
use crate::peer::{Answer, Misbehaviour, Peer};

#[derive(Clone)]
pub struct Trial {
    pub case: Case,
    pub expected: Answer,
    pub actual: Answer,
}

impl Trial {
    pub fn run(peer: &mut dyn Peer, case: Case) -> Result<Self, Misbehaviour> {
        Ok(Self { actual: peer.ask(&case.to_string())?, expected: case.expected(), case })
    }

    pub fn symptom(&self) -> Option<Symptom> {
        symptom(&self.expected, &self.actual)
    }

    pub fn failed(&self) -> bool {
        self.symptom().is_some()
    }
}
