//! Resolves imports and qualified paths. A path must name the modules that are declared on the way
//! to its item, and no re-export.

use syn::spanned::Spanned;

use crate::refuse;
use crate::scope::Scope;
use crate::tree::{Item, Module};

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
            self.named_modules.push(module);
        } else if let Some(item) = self.find(ident, &path)? {
            self.require_unused(ident)?;
            self.items.push(item);
        } else {
            return refuse(ident, "no translated module or item is defined at this path");
        }
        Ok(())
    }

    pub fn item(&mut self, path: &syn::Path) -> syn::Result<Item> {
        match self.find(path, &segments(path))? {
            Some(item) => Ok(item),
            None => refuse(path, "this names no item that is imported or defined above"),
        }
    }

    pub fn find(&mut self, source: impl Spanned, path: &[String]) -> syn::Result<Option<Item>> {
        let (items, name) = match path {
            [] => return Ok(None),
            [name] => (&self.items[..], name),
            [module @ .., name] => {
                (self.module(source, module)?.map_or(&[][..], |m| &m.items), name)
            }
        };
        Ok(items.iter().find(|item| item.name.item == *name).cloned())
    }

    fn module(&mut self, source: impl Spanned, path: &[String]) -> syn::Result<Option<&'a Module>> {
        let from_root = match path {
            [first, rest @ ..] if first == "crate" => rest.to_vec(),
            [first, rest @ ..] if first == "super" => [self.parent, rest].concat(),
            [name] => return Ok(self.named_modules.iter().copied().find(|m| m.name == *name)),
            _ => return Ok(None),
        };
        if self.pending.iter().any(|other| other.path == from_root) {
            return refuse(source, WAITS);
        }
        let module = self.modules.iter().find(|module| module.path == from_root);
        self.imports.extend(module.map(|module| module.name.clone()));
        Ok(module)
    }
}

/// The names in a path. One with type arguments or a leading `::` has none, and so names nothing.
pub fn segments(path: &syn::Path) -> Vec<String> {
    let plain = path.leading_colon.is_none() && path.segments.iter().all(|s| s.arguments.is_none());
    path.segments.iter().filter(|_| plain).map(|segment| segment.ident.to_string()).collect()
}
