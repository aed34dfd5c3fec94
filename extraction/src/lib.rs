//! Translates the subset of Rust in `spec/README.md` for proof assistants.
//!
//! [`read_crate`] parses, types and lowers a crate to a [`tree`], which [`coq`] and [`easycrypt`]
//! print. This is trusted code. It knows the language and nothing of what is written in it. It
//! assumes that `rustc` accepts the crate, and refuses all that it does not understand.

pub mod coq;
pub mod easycrypt;
pub mod tree;

mod expression;
mod item;
mod layout;
mod operator;
mod printer;
mod scope;
mod statement;
mod types;

use std::path::{Path, PathBuf};
use std::{fs, io};

use syn::spanned::Spanned;
use syn::visit::Visit;

use crate::scope::Style;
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
    /// A list of modules names one that the crate does not have.
    #[error("{}: there is no module {:?}", .0.display(), .1)]
    Unknown(PathBuf, String),
}

/// Reads the modules that `lib.rs` in `folder` declares. Each comes after those that it imports.
///
/// # Errors
/// If a file cannot be read or is outside the subset.
pub fn read_crate(folder: &Path) -> Result<Vec<Module>, Error> {
    let root = Source::read(folder, "lib")?;
    let mut pending = Vec::new();
    for item in &root.syntax.items {
        match item {
            syn::Item::Mod(module) if module.content.is_none() => {
                let name = root.locate(module_name(&module.ident, &pending))?;
                pending.push(Source::read(folder, &name)?);
            }
            _ => return root.locate(refuse(item, "lib.rs may only declare modules")),
        }
    }
    let mut modules: Vec<Module> = Vec::new();
    while !pending.is_empty() {
        // With a cycle nothing is ready, and the first module's import is refused.
        let ready = pending.iter().position(|source| item::is_ready(&source.syntax, &pending));
        let source = pending.remove(ready.unwrap_or(0));
        modules.push(source.locate(item::module(&source, &modules))?);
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

/// A prover may name its files without the underscores.
fn module_name(ident: &syn::Ident, others: &[Source]) -> syn::Result<String> {
    Style::Lower.require(ident)?;
    let name = ident.to_string();
    if name.starts_with('_') {
        return refuse(ident, "a module's name must start with a letter");
    }
    if others.iter().any(|other| other.name.replace('_', "") == name.replace('_', "")) {
        return refuse(ident, "the names of modules must differ in more than underscores");
    }
    Ok(name)
}

struct Source {
    name: String,
    path: PathBuf,
    text: String,
    syntax: syn::File,
}

impl Source {
    fn read(folder: &Path, name: &str) -> Result<Self, Error> {
        let path = folder.join(name).with_extension("rs");
        let text = fs::read_to_string(&path).map_err(|error| Error::Io(path.clone(), error))?;
        let syntax = syn::parse_file(&text).map_err(|error| Error::Refused(path.clone(), error))?;
        let source = Self { name: name.to_owned(), path, text, syntax };
        source.locate(screen(|screen| screen.visit_file(&source.syntax)))?;
        Ok(source)
    }

    fn locate<T>(&self, result: syn::Result<T>) -> Result<T, Error> {
        result.map_err(|error| Error::Refused(self.path.clone(), error))
    }
}

/// Refuses what can stand almost anywhere in the syntax, so that no other code must look for it.
struct Screen(syn::Result<()>);

fn screen(visit: impl FnOnce(&mut Screen)) -> syn::Result<()> {
    let mut screen = Screen(Ok(()));
    visit(&mut screen);
    screen.0
}

impl Visit<'_> for Screen {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        // Any other, such as `cfg` or `path`, could make the compiler see another program.
        let harmless = ["doc", "allow", "derive", "hax_lib::requires"];
        if !harmless.contains(&path_text(attribute.path()).as_str()) {
            self.0 = refuse(attribute, "this attribute is outside the subset");
        } else if attribute.path().is_ident("derive") {
            // Any other is a macro that could define anything.
            let standard = ["Clone", "Copy", "Debug", "PartialEq", "Eq", "Hash"];
            let checked = attribute.parse_nested_meta(|derived| {
                match standard.iter().any(|name| derived.path.is_ident(name)) {
                    true => Ok(()),
                    false => refuse(derived.path, "this derive is outside the subset"),
                }
            });
            self.0 = self.0.clone().and(checked);
        }
    }

    fn visit_ident(&mut self, ident: &syn::Ident) {
        if !ident.to_string().chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            self.0 = refuse(ident, "a name must be plain ASCII, and not raw");
        }
    }
}

fn path_text(path: &syn::Path) -> String {
    let segments: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
    format!("{}{}", path.leading_colon.map_or("", |_| "::"), segments.join("::"))
}

fn refuse<T>(node: impl Spanned, reason: impl std::fmt::Display) -> syn::Result<T> {
    Err(syn::Error::new(node.span(), reason))
}
