//! Reads and compares types.

use std::collections::HashMap;

use crate::path::segments;
use crate::scope::Scope;
use crate::tree::{Definition, Type};
use crate::{path_text, refuse};

impl Scope<'_> {
    pub fn ty(&mut self, ty: &syn::Type) -> syn::Result<Type> {
        match ty {
            syn::Type::Reference(reference) if reference.mutability.is_none() => {
                self.ty(&reference.elem)
            }
            syn::Type::Slice(slice) => Ok(Type::Vec(self.ty(&slice.elem)?.into())),
            syn::Type::Tuple(tuple) if tuple.elems.len() >= 2 => {
                tuple.elems.iter().map(|ty| self.ty(ty)).collect::<Result<_, _>>().map(Type::Tuple)
            }
            syn::Type::BareFn(syn::TypeBareFn {
                unsafety: None,
                abi: None,
                inputs,
                output: syn::ReturnType::Type(_, result),
                ..
            }) if !inputs.is_empty() && self.generics.is_empty() => {
                let inputs = inputs.iter().map(|input| self.ty(&input.ty));
                Ok(Type::Function(inputs.collect::<Result<_, _>>()?, self.ty(result)?.into()))
            }
            syn::Type::Path(syn::TypePath { qself: None, path }) => self.named_type(path),
            _ => refuse(ty, "this type is outside the subset"),
        }
    }

    fn named_type(&mut self, path: &syn::Path) -> syn::Result<Type> {
        match (path_text(path).as_str(), &path.segments[0].arguments) {
            (name, _) if self.generics.iter().any(|generic| generic == name) => {
                Ok(Type::Parameter(name.to_owned()))
            }
            ("bool", _) => Ok(Type::Bool),
            ("u8", _) => Ok(Type::U8),
            ("usize", _) => Ok(Type::Usize),
            (name @ ("Vec" | "Option"), syn::PathArguments::AngleBracketed(list)) => {
                let Some(syn::GenericArgument::Type(element)) = list.args.first() else {
                    return refuse(path, "this needs an element type");
                };
                Ok(if name == "Vec" { Type::Vec } else { Type::Option }(self.ty(element)?.into()))
            }
            _ => match self.find(path, &segments(path))?.map(|item| (item.name, item.definition)) {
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
        Type::Tuple(types) => {
            types.iter().map(|ty| instantiate(ty, instance)).collect::<Option<_>>().map(Type::Tuple)
        }
        _ => Some(ty.clone()),
    }
}
