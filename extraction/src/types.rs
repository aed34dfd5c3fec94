//! Reads and compares types.

use std::collections::HashMap;

use syn::spanned::Spanned;

use crate::scope::Scope;
use crate::tree::{Definition, Type};
use crate::{path_text, refuse, shell};

impl Scope<'_> {
    pub fn ty(&mut self, ty: &syn::Type) -> syn::Result<Type> {
        match ty {
            syn::Type::Reference(reference) if reference.mutability.is_none() => {
                self.ty(&reference.elem)
            }
            syn::Type::Slice(slice) => Ok(Type::Vec(self.ty(&slice.elem)?.into())),
            syn::Type::Array(array) if self.is_kernel => {
                Ok(Type::Vec(self.ty(&array.elem)?.into()))
            }
            syn::Type::TraitObject(object) if self.is_kernel => self.object(&object.bounds),
            syn::Type::Tuple(tuple) if self.is_tuple(tuple.elems.len()) => {
                tuple.elems.iter().map(|ty| self.ty(ty)).collect::<Result<_, _>>().map(Type::Tuple)
            }
            syn::Type::BareFn(syn::TypeBareFn {
                unsafety: None,
                abi: None,
                inputs,
                output: syn::ReturnType::Type(_, result),
                ..
            }) if !inputs.is_empty() && self.generics.is_empty() && !self.is_kernel => {
                let inputs = inputs.iter().map(|input| self.ty(&input.ty));
                Ok(Type::Function(inputs.collect::<Result<_, _>>()?, self.ty(result)?.into()))
            }
            syn::Type::Path(syn::TypePath { qself: None, path }) => self.named_type(path),
            _ => refuse(ty, "this type is outside the subset"),
        }
    }

    /// Whether the subset has tuples with so many parts.
    pub fn is_tuple(&self, parts: usize) -> bool {
        parts >= 2 || self.is_kernel && parts == 0
    }

    fn named_type(&mut self, path: &syn::Path) -> syn::Result<Type> {
        let name = path_text(path);
        if let Some(integer) = self.integer_type(&name) {
            return Ok(integer);
        }
        match (name.as_str(), &path.segments[0].arguments) {
            (name, _) if self.generics.iter().any(|generic| generic == name) => {
                Ok(Type::Parameter(name.to_owned()))
            }
            ("bool", _) => Ok(Type::Bool),
            ("Result", syn::PathArguments::AngleBracketed(list)) if self.is_kernel => {
                let [syn::GenericArgument::Type(value), syn::GenericArgument::Type(error)] =
                    Vec::from_iter(&list.args)[..]
                else {
                    return refuse(path, "this needs two types");
                };
                Ok(Type::Result(self.ty(value)?.into(), self.ty(error)?.into()))
            }
            (name @ ("Vec" | "Option"), syn::PathArguments::AngleBracketed(list)) => {
                let Some(syn::GenericArgument::Type(element)) = list.args.first() else {
                    return refuse(path, "this needs an element type");
                };
                Ok(if name == "Vec" { Type::Vec } else { Type::Option }(self.ty(element)?.into()))
            }
            _ => match self
                .find(path.span(), &self.segments(path))?
                .map(|item| (item.name, item.definition))
            {
                Some((name, Definition::Alias(ty))) if name.module == shell::MODULE => Ok(ty),
                Some((name, Definition::Alias(ty))) => Ok(Type::Alias(name, ty.into())),
                Some((name, Definition::Struct(_))) => Ok(Type::Struct(name)),
                Some((name, Definition::Enum(_))) => Ok(Type::Enum(name)),
                _ => refuse(path, "this type is outside the subset, or is not defined above"),
            },
        }
    }
}

/// What a callee's type parameters stand for.
pub type Instance = HashMap<String, Type>;

/// Whether `actual` is `pattern`, whose type parameters are filled in as they are met.
pub fn matches(pattern: &Type, actual: &Type, instance: &mut Option<Instance>) -> bool {
    match (pattern.unfolded(), actual.unfolded(), &mut *instance) {
        (Type::Parameter(name), _, Some(instance)) => {
            same(instance.entry(name.clone()).or_insert_with(|| actual.clone()), actual)
        }
        (Type::Vec(a), Type::Vec(b), _) | (Type::Option(a), Type::Option(b), _) => {
            matches(a, b, instance)
        }
        (Type::Result(a, e), Type::Result(b, f), _) => {
            matches(a, b, instance) && matches(e, f, instance)
        }
        (Type::Tuple(a), Type::Tuple(b), _) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| matches(a, b, instance))
        }
        (a, b, _) => a == b,
    }
}

pub fn same(a: &Type, b: &Type) -> bool {
    matches(a, b, &mut None)
}

/// `ty` with its type parameters filled in, if all of them are known.
pub fn instantiate(ty: &Type, instance: &Instance) -> Option<Type> {
    match ty {
        Type::Parameter(name) => instance.get(name).cloned(),
        Type::Vec(element) => Some(Type::Vec(instantiate(element, instance)?.into())),
        Type::Option(element) => Some(Type::Option(instantiate(element, instance)?.into())),
        Type::Result(value, error) => Some(Type::Result(
            instantiate(value, instance)?.into(),
            instantiate(error, instance)?.into(),
        )),
        Type::Tuple(types) => {
            types.iter().map(|ty| instantiate(ty, instance)).collect::<Option<_>>().map(Type::Tuple)
        }
        _ => Some(ty.clone()),
    }
}
