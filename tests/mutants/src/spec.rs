//! A copy of the spec: mutates, compiles, counts and extracts it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::command::{copy, run};
use crate::prover::Prover;
use crate::table::Mutant;

/// What Cargo builds once, for all copies.
pub struct Tools {
    hax_lib: PathBuf,
    extractor: PathBuf,
}

impl Tools {
    pub fn build() -> Result<Self> {
        let build =
            "build --locked --message-format=json-render-diagnostics -p ot-spec -p ot-extract";
        let log = run(Command::new(env!("CARGO")).args(build.split(' ')))?;
        let messages: Vec<Value> =
            log.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
        let artifact = |name: &str| {
            let message = messages.iter().find(|message| message["target"]["name"] == name);
            let file = message.and_then(|message| message["filenames"][0].as_str());
            file.map(PathBuf::from).with_context(|| format!("Cargo did not build {name}"))
        };
        Ok(Self { hax_lib: artifact("hax_lib")?, extractor: artifact("ot-extract")? })
    }
}

/// A spec that compiles.
pub struct Spec<'a> {
    tools: &'a Tools,
    folder: &'a Path,
}

impl<'a> Spec<'a> {
    /// Copies the spec into the empty `folder`, applies the mutant if there is one, and compiles.
    pub fn compile(tools: &'a Tools, folder: &'a Path, mutant: Option<&Mutant>) -> Result<Self> {
        let source = folder.join("src");
        copy("spec/src".as_ref(), &source)?;
        if let Some(mutant) = mutant {
            let file = source.join(mutant.file);
            fs::write(&file, edit(fs::read_to_string(&file)?, mutant.edits)?)?;
        }
        let spec = Self { tools, folder };
        run(spec
            .rustc(&source.join("lib.rs"))
            .args(["--crate-type=lib", "--crate-name=ot_spec"])
            .arg(format!("--extern=hax_lib={}", tools.hax_lib.display())))
        .context("the spec does not compile")?;
        Ok(spec)
    }

    /// The parties whose view depends on a secret. A wrong output is an error.
    pub fn leaks(&self) -> Result<Vec<String>> {
        run(self
            .rustc("tests/mutants/census/main.rs".as_ref())
            .arg("--crate-name=census")
            .arg(format!("--extern=ot_spec={}", self.folder.join("libot_spec.rlib").display())))?;
        let leaks = run(&mut Command::new(self.folder.join("census")))?;
        Ok(leaks.lines().map(str::to_owned).collect())
    }

    pub fn extract(&self, prover: &dyn Prover, output: &Path) -> Result<()> {
        let source = self.folder.join("src");
        let mut extractor = Command::new(&self.tools.extractor);
        run(extractor.arg(prover.name()).arg(source).arg(output).args(prover.module_list()))
            .context("the spec does not extract")
            .map(drop)
    }

    fn rustc(&self, root: &Path) -> Command {
        let mut rustc = Command::new("rustc");
        rustc.arg(root).args(["--edition=2024", "--cap-lints=allow", "--out-dir"]).arg(self.folder);
        rustc.arg("-L").arg(self.tools.hax_lib.with_file_name(""));
        rustc
    }
}

fn edit(mut text: String, edits: &[(&str, &str)]) -> Result<String> {
    for (old, new) in edits {
        let matches = text.matches(old).count();
        ensure!(matches == 1, "{old:?} occurs {matches} times, not once");
        text = text.replace(old, new);
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::{CORRECTNESS, PRIVACY, SEED_MODE, TWO_PARTY};

    #[test]
    fn an_edit_must_match_exactly_once() {
        assert_eq!(edit("a b b".into(), &[("a", "c")]).unwrap(), "c b b");
        assert!(edit("a b b".into(), &[("b", "c")]).is_err());
        assert!(edit("a b b".into(), &[("d", "c")]).is_err());
    }

    #[test]
    fn every_mutant_applies_to_the_spec() {
        for mutant in PRIVACY.iter().chain(CORRECTNESS).chain(SEED_MODE).chain(TWO_PARTY) {
            let text = fs::read_to_string(format!("../../spec/src/{}", mutant.file)).unwrap();
            assert_ne!(edit(text.clone(), mutant.edits).expect(mutant.name), text);
        }
    }
}
