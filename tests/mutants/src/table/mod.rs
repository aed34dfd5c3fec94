//! The mutants. Each keeps every type, so that what breaks is a proof and not a definition.

mod coins;
mod kernel;
mod three_party;
mod two_party;

use anyhow::{Result, ensure};

/// Wrong code.
pub struct Mutant {
    pub name: &'static str,
    /// The mistake that it models.
    pub models: &'static str,
    /// The Coq theorem that it makes false. The census has a search of that name, unless the mutant
    /// has a file in `refutations/`.
    pub falsifies: &'static str,
    /// The file that it changes.
    pub file: &'static str,
    /// Texts, each of which occurs exactly once in the file, and their replacements.
    pub edits: &'static [(&'static str, &'static str)],
}

pub fn all() -> impl Iterator<Item = &'static Mutant> {
    [
        three_party::PRIVACY,
        three_party::CORRECTNESS,
        coins::TAPE,
        coins::SEED_MODE,
        two_party::TWO_PARTY,
        kernel::PARTIES,
        kernel::SELECTION,
        kernel::CHECKS,
    ]
    .into_iter()
    .flatten()
}

impl Mutant {
    /// Whether the spec's runs must keep every output right.
    pub fn breaks_only_privacy(&self) -> bool {
        three_party::PRIVACY.iter().any(|other| other.name == self.name)
    }

    /// The name of its file's module, which a prover knows without its family.
    pub fn module(&self) -> &'static str {
        self.file.rsplit('/').next().unwrap_or(self.file).trim_end_matches(".rs")
    }

    /// What it makes of the text of its file.
    pub fn apply(&self, text: &str) -> Result<String> {
        let mut text = text.to_owned();
        for (old, new) in self.edits {
            let matches = text.matches(old).count();
            ensure!(matches == 1, "{old:?} occurs {matches} times, not once");
            text = text.replace(old, new);
        }
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_edit_must_match_exactly_once() {
        let apply = |edits| Mutant { edits, ..three_party::PRIVACY[0] }.apply("a b b");
        assert_eq!(apply(&[("a", "c")]).unwrap(), "c b b");
        assert!(apply(&[("b", "c")]).is_err());
        assert!(apply(&[("d", "c")]).is_err());
    }

    #[test]
    fn every_mutant_has_a_name_of_its_own_and_changes_its_file() {
        for mutant in all() {
            assert_eq!(all().filter(|other| other.name == mutant.name).count(), 1);
            let text = fs::read_to_string(format!("../../{}", mutant.file)).expect(mutant.name);
            assert_ne!(mutant.apply(&text).expect(mutant.name), text);
        }
    }
}
