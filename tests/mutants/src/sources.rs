//! A copy of the spec or the kernel: mutates, compiles, searches and extracts it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::command::{copy, run, run_limited};
use crate::prover::Prover;
use crate::table::Mutant;

const CENSUS: &str = "tests/mutants/census";
const TOYS: &str = "extraction/tests/toys";

/// A crate that is translated, and so can be mutated.
#[derive(PartialEq)]
pub struct Crate {
    name: &'static str,
    source: &'static str,
}

pub const SPEC: Crate = Crate { name: "ot_spec", source: "spec/src" };
pub const KERNEL: Crate = Crate { name: "verified_ot_kernel", source: "rust-impl/kernel/src" };
const CRATES: [&Crate; 2] = [&SPEC, &KERNEL];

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

/// Sources that compile.
pub struct Sources<'a> {
    tools: &'a Tools,
    pub folder: &'a Path,
    /// The crates that were copied and compiled here.
    own: Vec<&'static Crate>,
    /// Where the others were.
    original: &'a Path,
}

impl<'a> Sources<'a> {
    /// Compiles an unchanged copy in the empty `folder`.
    pub fn unchanged(tools: &'a Tools, folder: &'a Path) -> Result<Self> {
        Self { tools, folder, own: CRATES.into(), original: folder }.compile(None)
    }

    /// Compiles the mutant's crate in the empty `folder`.
    pub fn mutated(&self, folder: &'a Path, mutant: &Mutant) -> Result<Self> {
        let own = CRATES.into_iter().filter(|own| mutant.file.starts_with(own.source)).collect();
        Self { tools: self.tools, folder, own, original: self.folder }.compile(Some(mutant))
    }

    fn compile(self, mutant: Option<&Mutant>) -> Result<Self> {
        for source in self.own.iter().map(|own| own.source).chain([CENSUS, TOYS]) {
            fs::create_dir_all(self.folder.join(source))?;
            copy(&Path::new(source).join("."), &self.folder.join(source))?;
        }
        if let Some(mutant) = mutant {
            let text = mutant.apply(&fs::read_to_string(mutant.file)?)?;
            fs::write(self.folder.join(mutant.file), text)?;
        }
        let hax_lib = format!("--extern=hax_lib={}", self.tools.hax_lib.display());
        for Crate { name, source } in &self.own {
            run(self.rustc(source, name).args(["--crate-type=lib", &hax_lib]))
                .with_context(|| format!("{source} does not compile"))?;
        }
        Ok(self)
    }

    /// For each theorem, the counterexample that the census finds, if any.
    pub fn counterexamples(&self, theorems: &[&str]) -> Result<Vec<Option<String>>> {
        // Code is generated only for the searches that `main` calls. Each prints one line.
        let calls = theorems.iter().map(|theorem| format!("report({theorem}());"));
        let main = format!("fn main() {{ {} }}", String::from_iter(calls));
        let root = Path::new(CENSUS).join("lib.rs");
        fs::write(self.folder.join(&root), fs::read_to_string(&root)? + &main)?;
        let libraries = CRATES.map(|library| {
            let folder = if self.own.contains(&library) { self.folder } else { self.original };
            format!("--extern={0}={1}/lib{0}.rlib", library.name, folder.display())
        });
        run(self.rustc(CENSUS, "census").args(libraries)).context("the census does not compile")?;
        let output = run_limited(&Command::new(self.folder.join("census")))?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let lines = String::from_utf8(output.stdout)?;
        let found = lines.lines().map(|line| (!line.is_empty()).then(|| line.to_owned()));
        Ok(found.collect())
    }

    /// Copies a prover's proofs from within `from` to this folder, and gives them this model.
    pub fn extract(&self, prover: &dyn Prover, from: &Path) -> Result<()> {
        let proofs = self.folder.join(prover.name());
        copy(&from.join(prover.name()), &proofs)?;
        for own in &self.own {
            let Some(translation) = prover.translation(own) else { continue };
            // A file that comes out the same keeps its date, so what needs it is not built again.
            let mut extractor = Command::new(&self.tools.extractor);
            extractor.arg(translation).arg(self.folder.join(own.source));
            run(extractor.arg(proofs.join(prover.generated())).args(prover.module_list()))
                .with_context(|| format!("{} does not extract", own.source))?;
        }
        Ok(())
    }

    /// An overflow panics, as it fails in the model.
    fn rustc(&self, source: &str, name: &str) -> Command {
        let mut rustc = Command::new("rustc");
        rustc.current_dir(self.folder).arg(format!("{source}/lib.rs")).args(["--crate-name", name]);
        rustc.args(["--edition=2024", "--cap-lints=allow", "-Coverflow-checks", "-L"]);
        rustc.arg(self.tools.hax_lib.with_file_name(""));
        rustc
    }
}
