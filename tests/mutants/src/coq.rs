//! Checks the Coq proofs, and finds the lemma that broke.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, Result};

use crate::command::{run, run_limited};
use crate::prover::{Prover, Verdict};

const STATEMENTS: [&str; 5] = ["Lemma", "Theorem", "Corollary", "Fact", "Example"];
const ENDS_OF_PROOF: [&str; 2] = ["Qed.", "Defined."];
/// Errors in which Coq gives up, and does not judge the proof.
const BREAKDOWNS: [&str; 4] = ["Stack overflow", "Out of memory", "Timeout", "Anomaly"];

pub struct Coq;

impl Prover for Coq {
    fn name(&self) -> &'static str {
        "coq"
    }

    fn generated(&self) -> &'static str {
        "Generated"
    }

    fn check(&self, proofs: &Path, changed: Option<&str>) -> Result<Verdict> {
        let sources = run(Command::new("find").args([".", "-name", "*.v"]).current_dir(proofs))?;
        let mut targets: Vec<_> = sources.lines().map(|file| format!("{}o", &file[2..])).collect();
        // All generated code comes first, as it must compile. The proofs that are named after the
        // changed module come next, which only saves time.
        targets.sort_by_key(|target| {
            let named = changed.is_some_and(|module| target.to_lowercase().contains(module));
            (!target.starts_with(self.generated()), !named, target.clone())
        });
        // A mutant gets one job, so that the same lemma breaks first in every run.
        let jobs = if changed.is_some() { 1 } else { crate::cores() };
        let arguments = [format!("--jobs={jobs}"), format!("ONLY={}", targets.join(" "))];
        let output = run_limited(Command::new("make").args(arguments).current_dir(proofs))?;
        verdict(proofs, &output)
    }
}

fn verdict(proofs: &Path, make: &Output) -> Result<Verdict> {
    if make.status.success() {
        return Ok(Verdict::Proved);
    }
    let log = String::from_utf8_lossy(&make.stderr);
    broken_lemma(proofs, &log).with_context(|| format!("Coq failed, but not on a proof:\n{log}"))
}

fn broken_lemma(proofs: &Path, log: &str) -> Option<Verdict> {
    let (before, error) = log.split_once("\nError:")?;
    if BREAKDOWNS.iter().any(|breakdown| error.contains(breakdown)) {
        return None;
    }
    let (file, place) =
        before.lines().last()?.strip_prefix("File \"./")?.split_once("\", line ")?;
    let line: usize = place.split_once(',')?.0.parse().ok()?;
    let source = fs::read_to_string(proofs.join(file)).ok()?;
    let lemma = lemma_proved_at(&source, line)?;
    Some(Verdict::Broken { file: file.to_owned(), lemma: lemma.to_owned() })
}

/// The lemma whose proof, and not just whose statement, is at this line.
fn lemma_proved_at(source: &str, line: usize) -> Option<&str> {
    let (mut lemma, mut in_proof) = (None, false);
    for (number, text) in (1..).zip(source.lines()) {
        let mut words = text.split_whitespace().skip_while(|&word| word == "Local");
        if words.next().is_some_and(|word| STATEMENTS.contains(&word)) {
            lemma = words.next();
        }
        in_proof |= text.split_whitespace().any(|word| word.trim_end_matches('.') == "Proof");
        if number == line {
            return lemma.filter(|_| in_proof);
        }
        if ENDS_OF_PROOF.iter().any(|end| text.contains(end)) {
            (lemma, in_proof) = (None, false);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks a project of one generated file and one file of proofs.
    fn check(generated: &str, proofs: &str) -> Result<Verdict> {
        let folder = tempfile::tempdir()?;
        let path = |name| folder.path().join(name);
        for file in ["Makefile", "_CoqProject"] {
            fs::copy(Path::new("../../proofs/coq").join(file), path(file))?;
        }
        fs::create_dir(path("Generated"))?;
        fs::write(path("Generated/Model.v"), generated)?;
        fs::write(path("About.v"), proofs)?;
        Coq.check(folder.path(), Some("model"))
    }

    const MODEL: &str = "Definition one := 1.";
    const TRUE: &str = "Lemma right : 1 = 1.\nProof. reflexivity. Qed.\n";
    const FALSE: &str =
        "Local Lemma wrong :\n  1 = 2.\nProof.\n(* Theorem 1 *)\nreflexivity.\nQed.\n";

    #[test]
    fn a_rejected_proof_is_named() {
        assert_eq!(check(MODEL, TRUE).unwrap(), Verdict::Proved);
        let broken = Verdict::Broken { file: "About.v".into(), lemma: "wrong".into() };
        assert_eq!(check(MODEL, &format!("{TRUE}{FALSE}")).unwrap(), broken);
    }

    #[test]
    fn ill_typed_code_is_not_a_broken_proof() {
        let ill_typed = "Definition one : bool := 1.";
        assert!(check(ill_typed, FALSE).is_err());
        assert!(check(MODEL, &format!("{TRUE}{ill_typed}")).is_err());
        assert!(check(MODEL, "Lemma statement : 1 = true.\nProof. Qed.").is_err());
    }

    #[test]
    fn giving_up_is_not_a_broken_proof() {
        let endless = "Lemma slow : True.\nProof. Timeout 1 do 1000000000 idtac. Qed.";
        assert!(check(MODEL, endless).is_err());
    }
}
