//! Checks the EasyCrypt proofs, and finds the lemma that broke.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};

use crate::command::{run, run_limited};
use crate::prover::{Change, Prover, Verdict};
use crate::sources::{Crate, SPEC};

/// It holds results of the unchanged spec, which would catch a mutant without any theorem.
const SAMPLES: &str = "./Agreement/";
const STATEMENTS: [&str; 5] = ["lemma", "equiv", "hoare", "phoare", "realize"];
/// Errors in which EasyCrypt gives up, and does not judge the proof.
const BREAKDOWNS: [&str; 3] = ["anomaly", "Stack overflow", "Out of memory"];

pub struct EasyCrypt;

impl Prover for EasyCrypt {
    fn name(&self) -> &'static str {
        "easycrypt"
    }

    fn translation(&self, of: &Crate) -> Option<&'static str> {
        (*of == SPEC).then_some("easycrypt")
    }

    fn generated(&self) -> &'static str {
        "Generated"
    }

    fn module_list(&self) -> Option<&'static str> {
        Some("proofs/easycrypt/modules.txt")
    }

    fn takes_part(&self) -> bool {
        let path = env::var_os("PATH").unwrap_or_default();
        if env::split_paths(&path).any(|folder| folder.join("easycrypt").is_file()) {
            return true;
        }
        let is_required = env::var_os("REQUIRE_EASYCRYPT").is_some_and(|value| value == "1");
        assert!(!is_required, "REQUIRE_EASYCRYPT=1, but EasyCrypt is not installed");
        eprintln!("SKIPPED, as EasyCrypt is not installed: its part of this run");
        false
    }

    fn check(&self, proofs: &Path, _: &[&str], change: Option<Change>) -> Result<Verdict> {
        // EasyCrypt trusts these, even under -no-eco.
        run(Command::new("find").args([".", "-name", "*.eco", "-delete"]).current_dir(proofs))?;
        let sources = Source::all(proofs)?;
        let mut pending: Vec<_> = sources.iter().collect();
        pending.retain(|source| !source.file.starts_with(self.generated()));
        if let Some(module) = change.map(|change| change.module.replace('_', "")) {
            let is_changed = |theory: &&str| theory.eq_ignore_ascii_case(&module);
            pending.retain(|source| source.needs(&sources).iter().any(is_changed));
            // The proofs that are named after the module come first, and each after those it needs.
            pending.sort_by_cached_key(|source| {
                (!source.file.to_lowercase().contains(&module), source.needs(&sources).len())
            });
        }
        // A mutant gets one job, so that the same lemma breaks first in every run.
        first_broken(proofs, &pending, if change.is_some() { 1 } else { crate::cores() })
    }
}

struct Source {
    file: String,
    theory: String,
    text: String,
}

impl Source {
    fn all(proofs: &Path) -> Result<Vec<Self>> {
        let found = run(Command::new("find").args([".", "-name", "*.ec"]).current_dir(proofs))?;
        let files = BTreeSet::from_iter(found.lines().filter(|file| !file.starts_with(SAMPLES)));
        let read = |file: &str| {
            let theory = file.rsplit('/').next().unwrap_or(file).trim_end_matches(".ec").to_owned();
            Ok(Self {
                file: file[2..].to_owned(),
                theory,
                text: fs::read_to_string(proofs.join(file))?,
            })
        };
        files.into_iter().map(read).collect()
    }

    /// The theories that it requires, directly or not. A comment may add some, which only costs time.
    fn needs<'a>(&'a self, all: &'a [Self]) -> BTreeSet<&'a str> {
        let (mut needed, mut unread) = (BTreeSet::new(), vec![self]);
        while let Some(source) = unread.pop() {
            let lists =
                source.text.split("require").skip(1).filter_map(|rest| rest.split_once('.'));
            for word in lists.flat_map(|(list, _)| list.split_whitespace()) {
                let other = all.iter().find(|other| other.theory == word);
                unread.extend(other.filter(|_| needed.insert(word)));
            }
        }
        needed
    }

    /// The lemma that was stated last before the end of this line.
    fn lemma_at(&self, line: usize) -> Option<&str> {
        let stated = self.text.lines().take(line).filter_map(|text| {
            let mut words = text.split_whitespace().skip_while(|&word| word == "local");
            let name = words.next().filter(|word| STATEMENTS.contains(word)).and(words.next())?;
            name.starts_with(char::is_alphabetic).then(|| name.trim_end_matches([':', '.']))
        });
        stated.last()
    }
}

/// `require` checks every definition and statement, and no proof. So what else failed is a proof.
fn load(proofs: &Path, source: &Source) -> Result<()> {
    let top = tempfile::Builder::new().suffix(".ec").tempfile_in(proofs)?;
    fs::write(&top, format!("require {}.\n", source.theory))?;
    match compile(proofs, top.path())? {
        Some(error) => bail!("EasyCrypt failed, but not on a proof:\n{error}"),
        None => Ok(()),
    }
}

fn first_broken(proofs: &Path, sources: &[&Source], jobs: usize) -> Result<Verdict> {
    let queue = Mutex::new(sources.iter());
    let next = || queue.lock().unwrap().next();
    let work = || {
        while let Some(source) = next() {
            if let Some(error) = compile(proofs, source.file.as_ref())? {
                load(proofs, source)?;
                return broken_lemma(source, &error)
                    .with_context(|| format!("EasyCrypt failed, but not on a proof:\n{error}"));
            }
        }
        Ok(Verdict::Proved)
    };
    thread::scope(|scope| {
        let workers = Vec::from_iter((0..jobs).map(|_| scope.spawn(work)));
        let mut verdicts = workers.into_iter().map(|worker| worker.join().unwrap());
        verdicts.find(|found| !matches!(found, Ok(Verdict::Proved))).unwrap_or(Ok(Verdict::Proved))
    })
}

/// EasyCrypt's complaint about the file, if it has one.
fn compile(proofs: &Path, file: &Path) -> Result<Option<String>> {
    let mut easycrypt = Command::new("easycrypt");
    easycrypt.args(["compile", "-no-eco", "-script"]).arg(file).current_dir(proofs);
    let output = run_limited(&easycrypt)?;
    if output.status.success() {
        return Ok(None);
    }
    let log = String::from_utf8_lossy(&output.stderr);
    let error = log.lines().find(|line| line.starts_with("E critical "));
    ensure!(error.is_some(), "EasyCrypt ended with {}:\n{log}", output.status);
    Ok(error.map(str::to_owned))
}

fn broken_lemma(source: &Source, error: &str) -> Option<Verdict> {
    if BREAKDOWNS.iter().any(|breakdown| error.contains(breakdown)) {
        return None;
    }
    let line = error.split_once(": line ")?.1.split_once(' ')?.0.parse().ok()?;
    Some(Verdict::Broken { file: source.file.clone(), lemma: source.lemma_at(line)?.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks a project in which `About` needs the model through `Middle`. The other two files are
    /// false, and must be left alone.
    fn check(model: &str, proofs: &str) -> Result<Verdict> {
        let folder = tempfile::tempdir()?;
        let path = |name| folder.path().join(name);
        fs::copy("../../proofs/easycrypt/easycrypt.project", path("easycrypt.project"))?;
        fs::create_dir(path("Generated"))?;
        fs::create_dir(path("Agreement"))?;
        fs::write(path("Generated/TheModel.ec"), model)?;
        fs::write(path("Middle.ec"), "require export TheModel.")?;
        fs::write(path("About.ec"), format!("require import\n  Middle.\n{proofs}"))?;
        fs::write(path("Unrelated.ec"), FALSE)?;
        fs::write(path("Agreement/Samples.ec"), format!("require TheModel.\n{FALSE}"))?;
        let change = Change { module: "the_model", original: folder.path() };
        EasyCrypt.check(folder.path(), &[], Some(change))
    }

    const MODEL: &str = "op one = 1.";
    const TRUE: &str = "lemma sound : one = 1 by done.\n";
    const FALSE: &str = "lemma wrong:\n  1 = 2.\nproof.\ndone.\nqed.\n";

    #[test]
    #[ignore = "needs EasyCrypt; `make test` runs it if that is on the PATH"]
    fn a_rejected_proof_is_named() {
        assert_eq!(check(MODEL, TRUE).unwrap(), Verdict::Proved);
        let broken = Verdict::Broken { file: "About.ec".into(), lemma: "wrong".into() };
        assert_eq!(check(MODEL, &format!("{TRUE}{FALSE}")).unwrap(), broken);
    }

    #[test]
    #[ignore = "needs EasyCrypt; `make test` runs it if that is on the PATH"]
    fn ill_typed_code_is_not_a_broken_proof() {
        assert!(check("op one : bool = 1.", FALSE).is_err());
        assert!(check("op one = true.", TRUE).is_err());
    }

    #[test]
    fn a_crash_is_not_a_broken_proof() {
        let source = Source { file: "A.ec".into(), theory: "A".into(), text: FALSE.into() };
        let error = |message| format!("E critical A.ec: line 4 (0-5) {message}");
        assert!(broken_lemma(&source, &error("[by]: cannot close goals")).is_some());
        assert!(broken_lemma(&source, &error("anomaly: Stack overflow")).is_none());
    }
}
