//! Lowers modules and their items.

use crate::layout::is_among;
use crate::scope::{Scope, Style};
use crate::source::Source;
use crate::tree::{Definition, Field, Item, Module, Name, Term, Type, Variant};
use crate::{refuse, shell};

pub const ITEM: &str = "this item is outside the subset";

/// Rust could take a method of one of these names from a standard trait, and not from its `impl`.
const STANDARD_METHODS: &str = "clone clone_from clone_into to_owned from into try_from try_into \
    eq ne assert_receiver_is_total_eq";

/// Lowers one of the `pending` sources, after the `modules`.
pub fn module(source: &Source, modules: &[Module], pending: &[Source]) -> syn::Result<Module> {
    let (lines, parent) = (source.text.lines().collect(), &source.path[..source.path.len() - 1]);
    let is_kernel = source.is_kernel;
    let mut scope = Scope { is_kernel, lines, parent, modules, pending, ..Scope::default() };
    let is_shell = is_kernel && source.path == [shell::MODULE];
    let prefix = if is_kernel && !is_shell { "kernel_" } else { "" };
    let module = format!("{prefix}{}", source.name());
    // A `use` also holds for what stands above it.
    let mut items = Vec::from_iter(&source.syntax.items);
    items.sort_by_key(|item| !matches!(item, syn::Item::Use(_)));
    for item in items {
        (scope.shell, scope.owner) = (None, None);
        scope.leave_function();
        match item {
            _ if is_shell => scope.declare_shell(item)?,
            syn::Item::Use(import @ syn::ItemUse { leading_colon: None, .. }) => {
                scope.import(&[], &import.tree)?
            }
            syn::Item::Impl(block) if is_kernel => scope.methods(&module, block)?,
            _ => {
                let (attributes, ident, definition) = scope.definition(item)?;
                scope.define(&module, attributes, ident, definition)?;
            }
        }
    }
    scope.items.retain(|item| item.name.module == module);
    Ok(Module {
        doc: doc(&source.syntax.attrs),
        name: module,
        path: source.path.clone(),
        imports: Vec::from_iter(scope.imports),
        items: scope.items,
        is_kernel,
    })
}

impl Scope<'_> {
    /// Adds an item to this module. Within an `impl` or a trait, it is a member of that.
    pub fn define(
        &mut self,
        module: &str,
        attributes: &[syn::Attribute],
        ident: &syn::Ident,
        definition: Definition,
    ) -> syn::Result<()> {
        let style = match definition {
            Definition::Function(_) => Style::Lower,
            Definition::Constant(..) => Style::Upper,
            Definition::Alias(_) | Definition::Struct(_) | Definition::Enum(_) => Style::Camel,
        };
        style.require(ident)?;
        let item = ident.to_string();
        let name = match &self.owner {
            Some(_) if is_among(&item, STANDARD_METHODS) => {
                return refuse(ident, "a standard trait has a method of this name");
            }
            Some(owner) if self.has_accessor(owner, &item) => {
                return refuse(ident, "a field, or its setter, has this name");
            }
            Some(owner) => owner.member(&item),
            None => {
                self.require_unused(ident).map(|()| Name { module: module.to_owned(), item })?
            }
        };
        self.items.push(Item { doc: doc(attributes), name, definition });
        Ok(())
    }

    /// Whether a field of `owner` has a projection or a setter that is named like this member.
    fn has_accessor(&self, owner: &Name, member: &str) -> bool {
        let Some(Definition::Struct(fields)) = self.defined(owner) else { return false };
        fields
            .iter()
            .any(|field| field.name == member || owner.setter(&field.name) == owner.member(member))
    }

    fn methods(&mut self, module: &str, block: &syn::ItemImpl) -> syn::Result<()> {
        let is_plain = block.trait_.is_none() && self.erase(&block.generics)?;
        match self.ty(&block.self_ty) {
            Ok(Type::Struct(name) | Type::Enum(name)) if is_plain && name.module == module => {
                self.owner = Some(name)
            }
            _ => {
                return refuse(
                    block,
                    "an `impl` must be inherent, and follow its type in the same file",
                );
            }
        }
        let shell = self.shell.clone();
        for item in &block.items {
            let syn::ImplItem::Fn(method) = item else { return refuse(item, ITEM) };
            self.shell.clone_from(&shell);
            let function = self.function(&method.attrs, &method.sig, &method.block)?;
            self.define(
                module,
                &method.attrs,
                &method.sig.ident,
                Definition::Function(function.into()),
            )?;
        }
        Ok(())
    }

    fn definition<'s>(
        &mut self,
        item: &'s syn::Item,
    ) -> syn::Result<(&'s [syn::Attribute], &'s syn::Ident, Definition)> {
        let is_plain = match item {
            syn::Item::Type(syn::ItemType { generics, .. })
            | syn::Item::Struct(syn::ItemStruct { generics, .. })
            | syn::Item::Enum(syn::ItemEnum { generics, .. }) => self.erase(generics)?,
            _ => true,
        };
        match item {
            syn::Item::Const(constant) => {
                let ty = self.ty(&constant.ty)?;
                let (block, _) =
                    self.yielding(item, |scope| scope.term(&constant.expr, Some(&ty)))?;
                let (true, Term::Value(value)) = (block.steps.is_empty(), block.result) else {
                    return refuse(&constant.expr, "a constant's arithmetic must be on literals");
                };
                Ok((&constant.attrs, &constant.ident, Definition::Constant(ty, value)))
            }
            syn::Item::Type(alias) if is_plain => {
                Ok((&alias.attrs, &alias.ident, Definition::Alias(self.ty(&alias.ty)?)))
            }
            syn::Item::Struct(record) if is_plain && !record.fields.is_empty() => {
                let field = |field: &syn::Field| match &field.ident {
                    Some(name) => Ok(Field {
                        doc: doc(&field.attrs),
                        name: Style::Lower.require(name).map(|()| name.to_string())?,
                        ty: self.ty(&field.ty)?,
                    }),
                    None => refuse(field, "a field needs a name"),
                };
                let fields = record.fields.iter().map(field).collect::<Result<_, _>>()?;
                Ok((&record.attrs, &record.ident, Definition::Struct(fields)))
            }
            syn::Item::Enum(choice) if is_plain && !choice.variants.is_empty() => {
                let variants = choice.variants.iter().map(|variant| self.define_variant(variant));
                Ok((
                    &choice.attrs,
                    &choice.ident,
                    Definition::Enum(variants.collect::<Result<_, _>>()?),
                ))
            }
            syn::Item::Fn(function) => {
                let definition = Definition::Function(
                    self.function(&function.attrs, &function.sig, &function.block)?.into(),
                );
                Ok((&function.attrs, &function.sig.ident, definition))
            }
            _ => refuse(item, ITEM),
        }
    }

    fn define_variant(&mut self, variant: &syn::Variant) -> syn::Result<Variant> {
        Style::Camel.require(&variant.ident)?;
        if let syn::Fields::Named(fields) = &variant.fields {
            return refuse(fields, "a variant's fields have no names");
        }
        let code = match &variant.discriminant {
            Some((_, syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(code), .. }))) => {
                Some(code.base10_parse()?)
            }
            Some((_, code)) => return refuse(code, "a variant's number must be a literal"),
            None => None,
        };
        let fields =
            variant.fields.iter().map(|field| self.ty(&field.ty)).collect::<Result<_, _>>()?;
        Ok(Variant { doc: doc(&variant.attrs), name: variant.ident.to_string(), fields, code })
    }
}

fn doc(attributes: &[syn::Attribute]) -> Vec<String> {
    let line = |attribute: &syn::Attribute| match &attribute.meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => {
            Some(text.value().trim().to_owned())
        }
        _ => None,
    };
    attributes.iter().filter_map(line).collect()
}
