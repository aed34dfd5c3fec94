//! Reads the traits through which the kernel reaches what is not translated. `proofs/coq/Shell.v`
//! gives them their meaning.
//!
//! The functions and types of the trait `Shell` become items of this module. Any other trait becomes
//! a struct without fields, with methods.

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;

use crate::item::ITEM;
use crate::scope::{Scope, Style};
use crate::tree::{Definition, Name, Type};
use crate::{path_text, refuse};

pub const MODULE: &str = "shell";
const TRAIT: &str = "Shell";

/// The function of the shell that only runs its closure, once.
const TUNED: &str = "tuned";

/// These have no methods.
const MARKERS: [&str; 3] = ["Send", "Sync", "Sized"];

type Bounds = Punctuated<syn::TypeParamBound, syn::Token![+]>;

pub fn name(item: &str) -> Name {
    Name { module: MODULE.to_owned(), item: item.to_owned() }
}

fn reads(source: impl ToTokens, text: &str) -> bool {
    source.to_token_stream().to_string().replace(' ', "") == text.replace(' ', "")
}

/// The traits among these bounds that mean something.
fn traits(bounds: &Bounds) -> syn::Result<Vec<&syn::Path>> {
    let mut paths = Vec::new();
    for bound in bounds {
        match bound {
            syn::TypeParamBound::Trait(bound) => paths.push(&bound.path),
            syn::TypeParamBound::Lifetime(_) => {}
            _ => return refuse(bound, "this bound is outside the subset"),
        }
    }
    paths.retain(|path| !MARKERS.iter().any(|marker| path.is_ident(marker)));
    Ok(paths)
}

impl Scope<'_> {
    pub fn declare_shell(&mut self, item: &syn::Item) -> syn::Result<()> {
        let source = match item {
            syn::Item::Use(import) if reads(&import.tree, "core::ops::DerefMut") => return Ok(()),
            syn::Item::Trait(source)
                if source.generics.params.is_empty() && traits(&source.supertraits)?.is_empty() =>
            {
                source
            }
            _ => return refuse(item, "the shell may only declare plain traits"),
        };
        if MARKERS.iter().any(|marker| source.ident == marker) {
            return refuse(&source.ident, "this name is taken");
        }
        self.define(MODULE, &[], &source.ident, Definition::Struct(Vec::new()))?;
        match source.ident == TRAIT {
            true => self.shell = Some("Self".to_owned()),
            false => self.owner = Some(name(&source.ident.to_string())),
        }
        for member in &source.items {
            let (ident, definition) = match member {
                syn::TraitItem::Fn(syn::TraitItemFn { sig, default: None, .. })
                    if sig.ident == TUNED =>
                {
                    let mut inputs = sig.inputs.iter();
                    match (inputs.next(), inputs.next(), &sig.output) {
                        (Some(syn::FnArg::Typed(work)), None, syn::ReturnType::Default)
                            if reads(&work.ty, "impl FnOnce()") =>
                        {
                            continue;
                        }
                        _ => return refuse(sig, "this must take only an `impl FnOnce()`"),
                    }
                }
                syn::TraitItem::Fn(syn::TraitItemFn { sig, default: None, .. }) => {
                    (&sig.ident, Definition::Function(self.signature(sig)?.into()))
                }
                syn::TraitItem::Type(ty)
                    if ty.generics.params.is_empty() && self.owner.is_none() =>
                {
                    (&ty.ident, self.associated(&ty.bounds)?)
                }
                _ => return refuse(member, ITEM),
            };
            self.define(MODULE, &[], ident, definition)?;
        }
        Ok(())
    }

    /// What its bounds make of a type of the shell. With none, it is opaque.
    fn associated(&mut self, bounds: &Bounds) -> syn::Result<Definition> {
        let paths = traits(bounds)?;
        let [path] = paths[..] else {
            return if paths.is_empty() {
                Ok(Definition::Struct(Vec::new()))
            } else {
                self.object(bounds).map(Definition::Alias)
            };
        };
        if let syn::PathArguments::AngleBracketed(list) = &path.segments[0].arguments
            && let Some(syn::GenericArgument::AssocType(target)) = list.args.first()
            && path_text(path) == "DerefMut"
        {
            self.leave_function();
            return self.ty(&target.ty).map(Definition::Alias);
        }
        self.object(bounds).map(Definition::Alias)
    }

    /// The one trait of the shell that these bounds name, if they do.
    fn bound(&mut self, bounds: &Bounds) -> syn::Result<Option<Name>> {
        let [path] = traits(bounds)?[..] else { return Ok(None) };
        let item = self.find(path.span(), &self.segments(path))?;
        Ok(item.map(|item| item.name).filter(|name| name.module == MODULE))
    }

    /// The type `dyn Trait`.
    pub fn object(&mut self, bounds: &Bounds) -> syn::Result<Type> {
        match self.bound(bounds)? {
            Some(name) if name.item != TRAIT => Ok(Type::Struct(name)),
            _ => refuse(bounds, "this bound is outside the subset"),
        }
    }

    /// Whether the kernel erases all of these generics.
    pub fn erase(&mut self, generics: &syn::Generics) -> syn::Result<bool> {
        let is_plain = !self.is_kernel || generics.where_clause.is_none();
        generics
            .params
            .iter()
            .try_fold(is_plain, |all, generic| Ok(all && self.erase_one(generic)?))
    }

    /// Whether this is a lifetime or the shell. There is only one shell, as there is one host in Coq.
    pub fn erase_one(&mut self, generic: &syn::GenericParam) -> syn::Result<bool> {
        match generic {
            _ if !self.is_kernel => Ok(false),
            syn::GenericParam::Type(ty)
                if self.shell.is_none() && self.bound(&ty.bounds)? == Some(name(TRAIT)) =>
            {
                Style::Camel.require(&ty.ident)?;
                self.require_unused(&ty.ident)?;
                self.shell = Some(ty.ident.to_string());
                Ok(true)
            }
            _ => Ok(matches!(generic, syn::GenericParam::Lifetime(_))),
        }
    }

    /// The `work` of `S::tuned(|| work)`. With `move`, it would change copies of the variables.
    pub fn tuned_work<'s>(&self, call: &'s syn::Expr) -> Option<&'s syn::Expr> {
        let syn::Expr::Call(syn::ExprCall { func, args, .. }) = call else { return None };
        match (&**func, args.first()?) {
            (
                syn::Expr::Path(syn::ExprPath { qself: None, path, .. }),
                syn::Expr::Closure(syn::ExprClosure {
                    capture: None, asyncness: None, body, ..
                }),
            ) if self.segments(path) == [self.shell.as_deref()?, TUNED] => Some(body),
            _ => None,
        }
    }
}
