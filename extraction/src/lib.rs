//! Translates the subset of Rust in `spec/README.md` for proof assistants, and for Coq also the
//! wider one in `rust-impl/kernel/README.md`.
//!
//! [`read_crate`] parses, types and lowers a crate to a [`tree`], which [`coq`] and [`easycrypt`]
//! print. This is trusted code. It knows the language and nothing of what is written in it. It
//! refuses all that it does not understand, and leaves the rest to `rustc`: see [`type_check`].

pub mod coq;
pub mod easycrypt;
pub mod tree;

mod call;
mod expression;
mod flow;
mod function;
mod integer;
mod item;
mod layout;
mod macros;
mod method;
mod operator;
mod path;
mod pattern;
mod place;
mod printer;
mod rustc;
mod scope;
mod shell;
mod source;
mod statement;
mod types;

use std::path::{Path, PathBuf};
use std::{fs, io};

use syn::spanned::Spanned;

pub use crate::rustc::type_check;
use crate::tree::Module;

/// Why a crate was not translated.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be read or written.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// Something is outside the subset.
    #[error("{}:{}: {}", .0.display(), .1.span().start().line, .1)]
    Refused(PathBuf, syn::Error),
    /// What `rustc` has against the crate, or against a precondition in it.
    #[error("{0}")]
    Rejected(String),
    /// A list of modules names one that the crate does not have.
    #[error("{}: there is no module {:?}", .0.display(), .1)]
    Unknown(PathBuf, String),
}

/// Reads the modules of the crate in `folder`. Each comes after those that it imports.
///
/// # Errors
/// If a file cannot be read or is outside the subset.
pub fn read_crate(folder: &Path) -> Result<Vec<Module>, Error> {
    lower_all(source::read_all(folder, false)?)
}

/// The same in the kernel's language, which only [`coq`] prints. It leaves out the module `shell`,
/// whose meaning is written by hand.
///
/// # Errors
/// If a file cannot be read or is outside that language.
pub fn read_kernel(folder: &Path) -> Result<Vec<Module>, Error> {
    let mut modules = lower_all(source::read_all(folder, true)?)?;
    modules.retain(|module| module.name != shell::MODULE);
    modules.iter_mut().for_each(|module| module.imports.retain(|name| name != shell::MODULE));
    Ok(modules)
}

fn lower_all(mut pending: Vec<source::Source>) -> Result<Vec<Module>, Error> {
    pending.retain(|source| source.is_translated);
    let mut modules: Vec<Module> = Vec::new();
    while !pending.is_empty() {
        let lower = |k: usize| (k, item::module(&pending[k], &modules, &pending));
        let waits = |error: &syn::Error| error.to_string() == path::WAITS;
        let ready = (0..pending.len()).map(lower).find(|(_, m)| !m.as_ref().is_err_and(waits));
        // With a cycle nothing is ready, and the first module's import is refused.
        let (k, module) = ready.unwrap_or_else(|| lower(0));
        modules.push(pending.remove(k).locate(module)?);
    }
    Ok(modules)
}

/// Of a crate's `modules`, keeps those that the file `list` names, and all that these import.
///
/// # Errors
/// If the file cannot be read, or one of its words is no module.
pub fn select(mut modules: Vec<Module>, list: &Path) -> Result<Vec<Module>, Error> {
    let text = fs::read_to_string(list).map_err(|error| Error::Io(list.to_owned(), error))?;
    let mut wanted: Vec<_> = text.split_whitespace().map(str::to_owned).collect();
    if let Some(name) = wanted.iter().find(|&name| modules.iter().all(|m| m.name != *name)) {
        return Err(Error::Unknown(list.to_owned(), name.clone()));
    }
    for module in modules.iter().rev() {
        if wanted.contains(&module.name) {
            wanted.extend_from_slice(&module.imports);
        }
    }
    modules.retain(|module| wanted.contains(&module.name));
    Ok(modules)
}

fn path_text(path: &syn::Path) -> String {
    let segments: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
    format!("{}{}", path.leading_colon.map_or("", |_| "::"), segments.join("::"))
}

fn refuse<T>(node: impl Spanned, reason: impl std::fmt::Display) -> syn::Result<T> {
    Err(syn::Error::new(node.span(), reason))
}
