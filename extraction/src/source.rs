//! Finds the files of a crate, and refuses what could make `rustc` see another program.

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit::Visit;

use crate::layout::is_among;
use crate::macros::expansion;
use crate::scope::Style;
use crate::statement::STATEMENT;
use crate::{Error, path_text, refuse};

/// The spec's one module that is not translated. No translated path can lead into it.
const RELEASED: &str = "released";

/// With these, code that is never named could still act on the rest: by a method or an operator,
/// by a macro or a symbol of the same name, or from a file that is not read here.
const FAR_REACHING: [&str; 6] = ["impl", "macro_use", "macro_export", "unsafe", "mod", "include"];

pub struct Source {
    /// The module's path from the crate's root.
    pub path: Vec<String>,
    pub file: PathBuf,
    pub text: String,
    pub syntax: syn::File,
    /// Not so for `lib.rs`, a `mod.rs`, and what is in [`RELEASED`].
    pub is_translated: bool,
    pub is_kernel: bool,
}

/// Every file of the crate in `folder`.
pub fn read_all(folder: &Path, is_kernel: bool) -> Result<Vec<Source>, Error> {
    let mut sources = Vec::new();
    read_folder(folder, "lib.rs", &[], is_kernel, &mut sources)?;
    Ok(sources)
}

fn read_folder(
    folder: &Path,
    file: &str,
    path: &[String],
    is_kernel: bool,
    sources: &mut Vec<Source>,
) -> Result<(), Error> {
    let index = Source::read(folder.join(file), path, false, is_kernel)?;
    index.locate(index.screen())?;
    for item in &index.syntax.items {
        let ident = match item {
            syn::Item::Mod(module) if module.content.is_none() => &module.ident,
            // Paths are resolved by the declarations alone, which a re-export cannot hide.
            syn::Item::Use(syn::ItemUse { vis: syn::Visibility::Public(_), .. }) => continue,
            _ => return index.locate(refuse(item, "this file may only declare and re-export")),
        };
        let name = ident.to_string();
        // An import could bring it along unseen, and `u64::MAX` would then lead into it.
        if is_kernel && is_among(&name, "u32 u64 usize") {
            return index.locate(refuse(ident, "this name is taken"));
        }
        let path = [path, std::slice::from_ref(&name)].concat();
        if folder.join(&name).join("mod.rs").exists() {
            read_folder(&folder.join(name), "mod.rs", &path, is_kernel, sources)?;
            continue;
        }
        let is_translated = is_kernel || path[0] != RELEASED;
        if is_translated {
            index.locate(require_module_name(ident, sources))?;
        }
        let source = Source::read(folder.join(name + ".rs"), &path, is_translated, is_kernel)?;
        source.locate(match is_translated {
            true => source.screen(),
            false => require_confined(source.syntax.to_token_stream()),
        })?;
        sources.push(source);
    }
    sources.push(index);
    Ok(())
}

/// A prover's files are in one folder, and may be named without the underscores.
fn require_module_name(ident: &syn::Ident, others: &[Source]) -> syn::Result<()> {
    Style::Lower.require(ident)?;
    let name = ident.to_string();
    if name.starts_with('_') {
        return refuse(ident, "a module's name must start with a letter");
    }
    let mut translated = others.iter().filter(|other| other.is_translated);
    if translated.any(|other| other.name().replace('_', "") == name.replace('_', "")) {
        return refuse(ident, "the names of modules must differ in more than underscores");
    }
    Ok(())
}

/// Reads tokens and not syntax, so that a macro can hide nothing.
fn require_confined(tokens: TokenStream) -> syn::Result<()> {
    tokens.into_iter().try_for_each(|token| match token {
        TokenTree::Group(group) => require_confined(group.stream()),
        TokenTree::Ident(word)
            if FAR_REACHING.contains(&word.to_string().trim_start_matches("r#")) =>
        {
            refuse(&word, format!("`{word}` could change what the translated code means"))
        }
        _ => Ok(()),
    })
}

impl Source {
    fn read(
        file: PathBuf,
        path: &[String],
        is_translated: bool,
        is_kernel: bool,
    ) -> Result<Self, Error> {
        let text = fs::read_to_string(&file).map_err(|error| Error::Io(file.clone(), error))?;
        // The parser skips this mark, and counts positions from after it.
        let text = text.trim_start_matches('\u{feff}').to_owned();
        let syntax = syn::parse_file(&text).map_err(|error| Error::Refused(file.clone(), error))?;
        Ok(Self { path: path.to_vec(), file, text, syntax, is_translated, is_kernel })
    }

    fn screen(&self) -> syn::Result<()> {
        screen(|screen| {
            screen.is_kernel = self.is_kernel;
            screen.visit_file(&self.syntax);
        })
    }

    pub fn name(&self) -> &str {
        self.path.last().map_or("crate", String::as_str)
    }

    pub fn locate<T>(&self, result: syn::Result<T>) -> Result<T, Error> {
        result.map_err(|error| Error::Refused(self.file.clone(), error))
    }
}

/// Refuses what can stand almost anywhere in the syntax, so that no other code must look for it.
pub struct Screen {
    verdict: syn::Result<()>,
    is_kernel: bool,
}

pub fn screen(visit: impl FnOnce(&mut Screen)) -> syn::Result<()> {
    let mut screen = Screen { verdict: Ok(()), is_kernel: false };
    visit(&mut screen);
    screen.verdict
}

impl Visit<'_> for Screen {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        // Any other, such as `cfg` or `path`, could make the compiler see another program.
        let harmless = ["doc", "allow", "derive", "hax_lib::requires"];
        let hints = ["inline", "cold", "must_use", "no_std", "forbid"];
        let name = path_text(attribute.path());
        if !(harmless.contains(&name.as_str()) || self.is_kernel && hints.contains(&name.as_str()))
        {
            self.verdict = refuse(attribute, "this attribute is outside the subset");
        } else if attribute.path().is_ident("derive") {
            // Any other is a macro that could define anything.
            let standard = ["Clone", "Copy", "Debug", "PartialEq", "Eq", "Hash"];
            let checked = attribute.parse_nested_meta(|derived| {
                match standard.iter().any(|name| derived.path.is_ident(name)) {
                    true => Ok(()),
                    false => refuse(derived.path, "this derive is outside the subset"),
                }
            });
            self.verdict = self.verdict.clone().and(checked);
        }
    }

    /// An `impl` acts on the whole crate, even from where nothing is lowered, such as an arm that
    /// is never taken or the length of an array.
    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        match statement {
            syn::Stmt::Item(_) => self.verdict = refuse(statement, STATEMENT),
            _ => syn::visit::visit_stmt(self, statement),
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        match expansion(call) {
            Ok(expression) => self.visit_expr(&expression),
            Err(error) => self.verdict = Err(error),
        }
    }

    fn visit_ident(&mut self, ident: &syn::Ident) {
        if !ident.to_string().chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            self.verdict = refuse(ident, "a name must be plain ASCII, and not raw");
        }
    }
}
