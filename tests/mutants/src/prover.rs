//! What the mutation run needs of a proof assistant.

use std::path::Path;

use anyhow::Result;

pub trait Prover: Sync {
    /// The extractor's name for it, which is also its folder in `proofs/`.
    fn name(&self) -> &'static str;

    /// The folder of generated files within that.
    fn generated(&self) -> &'static str;

    /// The file that lists the modules to extract, unless it gets all.
    fn module_list(&self) -> Option<&'static str> {
        None
    }

    /// False for an optional prover that is not installed, which then says so.
    fn takes_part(&self) -> bool {
        true
    }

    /// Checks a copy of the proofs, in which the spec's module `changed`, if any, is a mutant.
    ///
    /// Only a lemma that the prover rejects is `Broken`. Generated code or a definition that does
    /// not compile, a crash and a timeout are errors. An SMT solver that finds no proof rejects.
    fn check(&self, proofs: &Path, changed: Option<&str>) -> Result<Verdict>;
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Proved,
    Broken { file: String, lemma: String },
}
