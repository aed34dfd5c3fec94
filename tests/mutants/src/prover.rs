//! What the mutation run needs of a proof assistant.

use std::path::Path;

use anyhow::Result;

use crate::sources::Crate;

pub trait Prover: Sync {
    /// Its folder in `proofs/`.
    fn name(&self) -> &'static str;

    /// The extractor's name for the translation of this crate, if it has a model of that.
    fn translation(&self, of: &Crate) -> Option<&'static str>;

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

    /// Checks a copy of the proofs: at least those of the Coq `theorems`, or of their likes.
    ///
    /// Only a lemma that the prover rejects is `Broken`. Generated code or a definition that does
    /// not compile, a crash and a timeout are errors. An SMT solver that finds no proof rejects.
    fn check(&self, proofs: &Path, theorems: &[&str], change: Option<Change>) -> Result<Verdict>;
}

/// How the copy differs from proofs that pass. It tells where to look for a broken one.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    /// The mutated module.
    pub module: &'a str,
    /// The folder of the proofs that pass.
    pub original: &'a Path,
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Proved,
    Broken { file: String, lemma: String },
}
