//! Checks the Coq proofs, and finds the lemma that broke.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, Result, bail};

use crate::command::{run, run_limited};
use crate::prover::{Change, Prover, Verdict};
use crate::sources::{Crate, KERNEL};

const STATEMENTS: [&str; 6] = ["Lemma", "Theorem", "Corollary", "Fact", "Example", "Let"];
const ENDS_OF_PROOF: [&str; 2] = ["Qed.", "Defined."];
/// Errors in which Coq gives up, and does not judge the proof.
const BREAKDOWNS: [&str; 4] = ["Stack overflow", "Out of memory", "Timeout", "Anomaly"];

pub struct Coq;

impl Prover for Coq {
    fn name(&self) -> &'static str {
        "coq"
    }

    fn translation(&self, of: &Crate) -> Option<&'static str> {
        Some(if *of == KERNEL { "coq-kernel" } else { "coq" })
    }

    fn generated(&self) -> &'static str {
        "Generated"
    }

    fn check(&self, proofs: &Path, theorems: &[&str], change: Option<Change>) -> Result<Verdict> {
        let files = theorems.iter().map(|theorem| file_of(proofs, theorem));
        let files = files.collect::<Result<Vec<_>>>()?;
        let Some(change) = change else {
            let targets = Vec::from_iter(files.iter().map(|file| format!("{file}o")));
            return verdict(proofs, &make(proofs, &targets, crate::cores())?);
        };
        // To make a `.vok` checks the proofs of one file, and only the statements of those that it
        // needs. A file that names a changed definition is the likeliest to break.
        let changed = changed_definitions(&proofs.join(self.generated()), change.original)?;
        let mut ranked = Vec::new();
        for file in needed_by(proofs, &files)? {
            let text = fs::read_to_string(proofs.join(&file))?;
            let names = |name: &str| mentions(&text, name);
            let by_path = changed.iter().any(|(module, name)| names(&format!("{module}.{name}")));
            let by_name = changed.iter().any(|(_, name)| names(name));
            let by_module = changed.iter().any(|(module, _)| names(module));
            if ENDS_OF_PROOF.iter().any(|end| text.contains(end)) {
                ranked.push(((!by_path, !by_module, !by_name), format!("{file}ok")));
            }
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let targets = Vec::from_iter(ranked.into_iter().map(|(_, target)| target));
        // A mutant gets one job, so that the same lemma breaks first in every run.
        verdict(proofs, &make(proofs, &targets, 1)?)
    }
}

pub fn make(proofs: &Path, targets: &[String], jobs: usize) -> Result<Output> {
    let arguments = [format!("--jobs={jobs}"), format!("ONLY={}", targets.join(" "))];
    run_limited(
        Command::new("make").arg("--no-print-directory").args(arguments).current_dir(proofs),
    )
}

/// The file that states this theorem, among those that `Theorems.v` exports.
pub fn file_of(proofs: &Path, theorem: &str) -> Result<String> {
    let exports = fs::read_to_string(proofs.join("Theorems.v"))?;
    for module in exports.lines().filter_map(|line| line.strip_prefix("Include ")) {
        let file = format!("Theorems/{module}v");
        if mentions(&fs::read_to_string(proofs.join(&file))?, &format!("\nTheorem {theorem}")) {
            return Ok(file);
        }
    }
    bail!("Theorems.v exports no theorem {theorem}")
}

/// Whether the text has this name, and not just a longer one that starts with it.
fn mentions(text: &str, name: &str) -> bool {
    let goes_on = |next: char| next.is_alphanumeric() || "_'".contains(next);
    text.split(name).skip(1).any(|rest| !rest.starts_with(goes_on))
}

/// These files and all that they need, each after those that it needs.
fn needed_by(proofs: &Path, files: &[String]) -> Result<Vec<String>> {
    let mut coqdep = Command::new("coqdep");
    let sorted =
        run(coqdep.args(["-Q", ".", "VerifiedOT", "-sort"]).args(files).current_dir(proofs))?;
    Ok(sorted.split_whitespace().map(|file| file.trim_start_matches("./").to_owned()).collect())
}

/// The module and the name of each generated definition that the `original` proofs do not have.
fn changed_definitions(generated: &Path, original: &Path) -> Result<Vec<(String, String)>> {
    let mut changed = Vec::new();
    for entry in fs::read_dir(generated)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        let Some(module) = file.strip_suffix(".v") else { continue };
        let old = fs::read_to_string(original.join(Coq.generated()).join(&file))?;
        let new = fs::read_to_string(generated.join(&file))?;
        let definitions = new.split("Definition ").filter(|definition| !old.contains(definition));
        let names = definitions.filter_map(|definition| definition.split_whitespace().next());
        changed.extend(names.map(|name| (module.to_owned(), name.to_owned())));
    }
    Ok(changed)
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
    use std::collections::BTreeSet;

    use super::*;

    /// Checks a project whose theorem needs one generated file and one file of proofs. Another file
    /// is false, and must be left alone.
    fn check(generated: &str, proofs: &str) -> Result<Verdict> {
        let folder = tempfile::tempdir()?;
        let path = |name| folder.path().join(name);
        for file in ["Makefile", "_CoqProject"] {
            fs::copy(Path::new(PROOFS).join(file), path(file))?;
        }
        fs::create_dir(path("Generated"))?;
        fs::create_dir(path("Theorems"))?;
        fs::write(path("Generated/Model.v"), generated)?;
        fs::write(path("About.v"), format!("Require VerifiedOT.Generated.Model.\n{proofs}"))?;
        fs::write(path("Unrelated.v"), FALSE)?;
        let theorem = "Require VerifiedOT.About.\nTheorem main : True.\nProof. exact I. Qed.";
        fs::write(path("Theorems/Main.v"), theorem)?;
        fs::write(path("Theorems.v"), "Require VerifiedOT.Theorems.Main.\nInclude Main.")?;
        let change = Change { module: "model", original: folder.path() };
        Coq.check(folder.path(), &["main"], Some(change))
    }

    const PROOFS: &str = "../../proofs/coq";
    const MODEL: &str = "Definition one := 1.";
    const TRUE: &str = "Lemma right : 1 = 1.\nProof. reflexivity. Qed.\n";
    const FALSE: &str =
        "Local Lemma wrong :\n  1 = 2.\nProof.\n(* Theorem 1 *)\nreflexivity.\nQed.\n";

    #[test]
    fn every_mutant_names_an_exported_theorem() {
        let mut missing = BTreeSet::from_iter(crate::table::all().map(|mutant| mutant.falsifies));
        missing.retain(|theorem| file_of(PROOFS.as_ref(), theorem).is_err());
        assert!(missing.is_empty(), "Theorems.v does not export {missing:?}");
        assert!(file_of(PROOFS.as_ref(), "helix_corr").is_err());
    }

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
