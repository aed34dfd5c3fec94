//! Resolves imports and qualified paths. A path must name the modules that are declared on the way
//! to its item, and no re-export.

use proc_macro2::Span;
use syn::spanned::Spanned;

use crate::macros::MACROS;
use crate::scope::Scope;
use crate::tree::{Definition, Item, Module};
use crate::{refuse, shell};

/// The refusal of a module that names one which is not lowered yet. It is tried again later.
pub const WAITS: &str = "these modules import each other";

impl<'a> Scope<'a> {
    /// Brings the items and modules of a `use` into scope.
    pub fn import(&mut self, prefix: &[String], tree: &syn::UseTree) -> syn::Result<()> {
        let with = |ident: &syn::Ident| [prefix, &[ident.to_string()]].concat();
        let (path, ident) = match tree {
            syn::UseTree::Path(step) => return self.import(&with(&step.ident), &step.tree),
            syn::UseTree::Group(group) => {
                return group.items.iter().try_for_each(|tree| self.import(prefix, tree));
            }
            syn::UseTree::Name(name) if name.ident == "self" => (prefix.to_vec(), &name.ident),
            syn::UseTree::Name(name) => (with(&name.ident), &name.ident),
            _ => return refuse(tree, "import items and modules by their own names"),
        };
        if let Some(module) = self.module(ident, &path)? {
            // This `use` would also import any macro that is re-exported under the module's name.
            if path.last().is_some_and(|name| MACROS.contains(&name.as_str())) {
                return refuse(ident, "a macro has this name, so import the module's items");
            }
            self.named_modules.push(module);
        } else if let Some(item) = self.find(ident.span(), &path)? {
            self.require_unused(ident)?;
            self.items.push(item);
        } else {
            return refuse(ident, "no translated module or item is defined at this path");
        }
        Ok(())
    }

    pub fn item(&mut self, path: &syn::Path) -> syn::Result<Item> {
        match self.find(path.span(), &self.segments(path))? {
            Some(item) => Ok(item),
            None => refuse(path, "this names no item that is imported or defined above"),
        }
    }

    pub fn find(&mut self, source: Span, path: &[String]) -> syn::Result<Option<Item>> {
        let (items, name) = match path {
            [] => return Ok(None),
            [name] => (&self.items[..], name),
            [owner, name] if self.shell.as_ref() == Some(owner) => {
                return Ok(self.known(&shell::name(name)).cloned());
            }
            [module @ .., name] => {
                if self.is_kernel
                    && let Some(owner) = self.find(source, module)?
                    && let Definition::Struct(_) | Definition::Enum(_) = owner.definition
                {
                    let is_function =
                        |item: &&Item| matches!(item.definition, Definition::Function(_));
                    return Ok(self.known(&owner.name.member(name)).filter(is_function).cloned());
                }
                (self.module(source, module)?.map_or(&[][..], |m| &m.items), name)
            }
        };
        Ok(items.iter().find(|item| item.name.item == *name).cloned())
    }

    fn module(&mut self, source: impl Spanned, path: &[String]) -> syn::Result<Option<&'a Module>> {
        let from_root = match path {
            [first, rest @ ..] if first == "crate" => rest.to_vec(),
            [first, rest @ ..] if first == "super" => [self.parent, rest].concat(),
            [name] => {
                return Ok(self
                    .named_modules
                    .iter()
                    .copied()
                    .find(|m| m.path.last() == Some(name)));
            }
            _ => return Ok(None),
        };
        if self.pending.iter().any(|other| other.path == from_root) {
            return refuse(source, WAITS);
        }
        let module = self.modules.iter().find(|module| module.path == from_root);
        self.imports.extend(module.map(|module| module.name.clone()));
        Ok(module)
    }

    /// Whether these arguments are only lifetimes and the shell.
    pub fn erases(&self, list: &syn::AngleBracketedGenericArguments) -> bool {
        list.args.iter().all(|argument| match argument {
            syn::GenericArgument::Type(syn::Type::Path(syn::TypePath { qself: None, path })) => {
                self.shell.as_ref().is_some_and(|shell| path.is_ident(shell))
            }
            _ => matches!(argument, syn::GenericArgument::Lifetime(_)),
        })
    }

    /// The names in a path. One with a leading `::` has none, and so names nothing. Nor has one with
    /// arguments, unless the kernel erases them.
    pub fn segments(&self, path: &syn::Path) -> Vec<String> {
        let name = |segment: &syn::PathSegment| match (&segment.arguments, &self.owner) {
            (syn::PathArguments::None, Some(owner)) if segment.ident == "Self" => {
                Some(owner.item.clone())
            }
            (syn::PathArguments::None, _) => Some(segment.ident.to_string()),
            (syn::PathArguments::AngleBracketed(list), _) if self.is_kernel => {
                self.erases(list).then(|| segment.ident.to_string())
            }
            _ => None,
        };
        let names: Option<_> = path.segments.iter().map(name).collect();
        names.filter(|_| path.leading_colon.is_none()).unwrap_or_default()
    }
}
