//! Proofs in Coq that a theorem is false of a mutant, where no run or count is small enough.
//!
//! `refutations/MUTANT.v` defines the theorem's `statement` again, since the theorem's own file
//! does not compile on the mutant. After `DIVIDE` it proves `refuted : ~ statement`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::coq::{file_of, make};
use crate::table::Mutant;

const DIVIDE: &str = "(** * The counterexample";

pub struct Refutation {
    theorem: &'static str,
    file: String,
}

impl Refutation {
    pub fn of(mutant: &Mutant) -> Option<Self> {
        let file = format!("tests/mutants/refutations/{}.v", mutant.name);
        Path::new(&file).exists().then_some(Self { theorem: mutant.falsifies, file })
    }

    /// On the unchanged proofs: the theorem proves the statement, so nothing refutes it there.
    pub fn control(&self, proofs: &Path) -> Result<()> {
        let text = fs::read_to_string(&self.file)?;
        let (statement, _) =
            text.split_once(DIVIDE).context("a refutation has no counterexample")?;
        let module = file_of(proofs, self.theorem)?.trim_end_matches(".v").replace('/', ".");
        let term = format!("@VerifiedOT.{module}.{}", self.theorem);
        prove(proofs, &format!("{statement}Require VerifiedOT.{module}."), &term, "statement")
            .with_context(|| format!("{} does not state {}", self.file, self.theorem))
    }

    /// On the mutant's model. Returns where the counterexample is.
    pub fn check(&self, proofs: &Path) -> Result<String> {
        prove(proofs, &fs::read_to_string(&self.file)?, "refuted", "~ statement")?;
        Ok(format!("Coq proves its negation, in {}", self.file))
    }
}

/// Requires that after `text`, `term` proves `claim` from no axiom.
fn prove(proofs: &Path, text: &str, term: &str, claim: &str) -> Result<()> {
    let checks = format!("Definition checked : {claim} := {term}. Print Assumptions checked.");
    let file = proofs.join("Refutation.v");
    fs::write(&file, format!("{text}\n{checks}\n"))?;
    let output = make(proofs, &["Refutation.vo".into()], 1)?;
    fs::remove_file(file)?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let said = String::from_utf8_lossy(&output.stdout);
    ensure!(said.trim_end().ends_with("Closed under the global context"), "{said}");
    Ok(())
}

#[test]
fn only_a_complete_proof_of_the_claim_passes() {
    let passes = |text| {
        let folder = tempfile::tempdir().unwrap();
        for file in ["Makefile", "_CoqProject"] {
            fs::copy(Path::new("../../proofs/coq").join(file), folder.path().join(file)).unwrap();
        }
        prove(folder.path(), text, "refuted", "~ False").is_ok()
    };
    assert!(passes("Lemma refuted : ~ False. Proof. auto. Qed."));
    assert!(!passes("Lemma refuted : ~ False. Admitted."));
    assert!(!passes("Lemma refuted : True. Proof. auto. Qed."));
}
