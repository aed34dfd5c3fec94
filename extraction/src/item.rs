//! Lowers modules and their items.

use crate::scope::{Scope, Style};
use crate::source::{Source, screen};
use crate::tree::{Definition, Field, Function, Item, Module, Name, Term, Type, Variant};
use crate::{path_text, refuse};

/// Lowers one of the `pending` sources, after the `modules`.
pub fn module(source: &Source, modules: &[Module], pending: &[Source]) -> syn::Result<Module> {
    let (lines, parent) = (source.text.lines().collect(), &source.path[..source.path.len() - 1]);
    let mut scope = Scope { lines, parent, modules, pending, ..Scope::default() };
    let mut items = Vec::new();
    for item in &source.syntax.items {
        if let syn::Item::Use(import @ syn::ItemUse { leading_colon: None, .. }) = item {
            scope.import(&[], &import.tree)?;
            continue;
        }
        let (attributes, ident, definition) = scope.definition(item)?;
        let style = match definition {
            Definition::Function(_) => Style::Lower,
            Definition::Constant(..) => Style::Upper,
            Definition::Alias(_) | Definition::Struct(_) | Definition::Enum(_) => Style::Camel,
        };
        style.require(ident)?;
        scope.require_unused(ident)?;
        let name = Name { module: source.name().to_owned(), item: ident.to_string() };
        let item = Item { doc: doc(attributes), name, definition };
        scope.items.push(item.clone());
        items.push(item);
    }
    Ok(Module {
        doc: doc(&source.syntax.attrs),
        name: source.name().to_owned(),
        path: source.path.clone(),
        imports: Vec::from_iter(scope.imports),
        items,
    })
}

impl Scope<'_> {
    fn definition<'s>(
        &mut self,
        item: &'s syn::Item,
    ) -> syn::Result<(&'s [syn::Attribute], &'s syn::Ident, Definition)> {
        self.generics.clear();
        self.locals.clear();
        self.result = None;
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
            syn::Item::Type(alias) if alias.generics.params.is_empty() => {
                Ok((&alias.attrs, &alias.ident, Definition::Alias(self.ty(&alias.ty)?)))
            }
            syn::Item::Struct(record)
                if record.generics.params.is_empty() && !record.fields.is_empty() =>
            {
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
            syn::Item::Enum(choice)
                if choice.generics.params.is_empty() && !choice.variants.is_empty() =>
            {
                let variants = choice.variants.iter().map(|variant| self.define_variant(variant));
                Ok((
                    &choice.attrs,
                    &choice.ident,
                    Definition::Enum(variants.collect::<Result<_, _>>()?),
                ))
            }
            syn::Item::Fn(function) => {
                let definition = Definition::Function(self.function(function)?.into());
                Ok((&function.attrs, &function.sig.ident, definition))
            }
            _ => refuse(item, "this item is outside the subset"),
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

    fn function(&mut self, function: &syn::ItemFn) -> syn::Result<Function> {
        let signature = &function.sig;
        let syn::Signature {
            asyncness: None,
            unsafety: None,
            abi: None,
            output: syn::ReturnType::Type(_, result),
            ..
        } = signature
        else {
            return refuse(signature, "a function must be plain, safe, and return a value");
        };
        for generic in &signature.generics.params {
            match generic {
                syn::GenericParam::Type(ty)
                    if ty.bounds.is_empty() && signature.generics.where_clause.is_none() =>
                {
                    Style::Camel.require(&ty.ident)?;
                    self.require_unused(&ty.ident)?;
                    self.generics.push(ty.ident.to_string());
                }
                _ => {
                    return refuse(
                        generic,
                        "only type parameters without bounds are in the subset",
                    );
                }
            }
        }
        let mut parameters = Vec::new();
        for input in &signature.inputs {
            let syn::FnArg::Typed(input) = input else {
                return refuse(input, "`self` is outside the subset");
            };
            let ty = self.ty(&input.ty)?;
            parameters.push((self.declare(&input.pat, &ty)?, ty));
        }
        let result = self.ty(result)?;

        let mut requires = None;
        for contract in contracts(function) {
            let condition = contract.parse_args()?;
            screen(|screen| syn::visit::visit_expr(screen, &condition))?;
            self.temporaries = 0;
            let (block, _) =
                self.yielding(contract, |scope| scope.term(&condition, Some(&Type::Bool)))?;
            if requires.replace(block).is_some() {
                return refuse(contract, "a function may have one precondition");
            }
        }
        self.temporaries = 0;
        self.result = Some(result.clone());
        let body = self.body(&function.block, &result)?;
        Ok(Function { generics: self.generics.clone(), parameters, result, requires, body })
    }
}

pub fn contracts(function: &syn::ItemFn) -> impl DoubleEndedIterator<Item = &syn::Attribute> {
    function.attrs.iter().filter(|attribute| path_text(attribute.path()) == "hax_lib::requires")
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
