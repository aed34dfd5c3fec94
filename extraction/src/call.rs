//! Lowers calls of functions, of constructors and through pointers.

use syn::spanned::Spanned;

use crate::expression::NO_TYPE;
use crate::scope::{Position, Scope};
use crate::tree::{Constructor, Definition, Item, Term, Total, Type, Value};
use crate::types::{Instance, instantiate, matches};
use crate::{path_text, refuse};

pub const ARITY: &str = "this is no function of that many arguments";

impl Scope<'_> {
    pub fn call(
        &mut self,
        call: &syn::ExprCall,
        expected: Option<&Type>,
        position: Position,
    ) -> syn::Result<(Term, Type)> {
        let is_field = match &*call.func {
            syn::Expr::Paren(inner) => matches!(*inner.expr, syn::Expr::Field(_)),
            _ => false,
        };
        if is_field || self.local(&call.func).is_some() {
            return self.call_pointer(call);
        }
        let syn::Expr::Path(syn::ExprPath { path, qself: None, .. }) = &*call.func else {
            return refuse(call, "only a named function can be called");
        };
        if path_text(path) == "Vec::new" && path.segments[0].arguments.is_none() {
            return self.list(call, &call.args, expected).map(|(list, ty)| (Term::Value(list), ty));
        }
        if path.is_ident("Some") && call.args.len() == 1 {
            let (some, ty) = self.at(position).option(call, call.args.first(), expected)?;
            return Ok((Term::Value(some), ty));
        }
        if self.is_kernel && (path.is_ident("Ok") || path.is_ident("Err")) {
            let Some(ty @ Type::Result(value, error)) = expected.map(Type::unfolded) else {
                return refuse(call, NO_TYPE);
            };
            let (variant, field) = if path.is_ident("Ok") {
                (Constructor::Ok, value)
            } else {
                (Constructor::Err, error)
            };
            let fields = self.at(position).arguments(call, &[(**field).clone()])?;
            return Ok((Term::Value(Value::Variant(variant, fields)), ty.clone()));
        }
        if let Some(((variant, fields), ty)) = self.variant(path)? {
            return Ok((Term::Value(Value::Variant(variant, self.arguments(call, &fields)?)), ty));
        }
        if let Some((ty, name)) = self.of_integer(path)
            && name == "from_le_bytes"
        {
            let bytes = self.arguments(call, &[Type::Vec(Type::U8.into())])?;
            return Ok((Term::Value(Value::Total(Total::Machine("Int.from_le_bytes"), bytes)), ty));
        }
        let callee = self.item(path)?;
        self.invoke(call, callee, &Vec::from_iter(&call.args), position)
    }

    /// Calls a function, and writes back what it has done to its `&mut` arguments.
    pub fn invoke(
        &mut self,
        call: impl Spanned,
        callee: Item,
        arguments: &[&syn::Expr],
        position: Position,
    ) -> syn::Result<(Term, Type)> {
        let function = match callee.definition {
            Definition::Function(function) if function.parameters.len() == arguments.len() => {
                function
            }
            _ => return refuse(call, ARITY),
        };
        if !function.borrowed.is_empty() && position != Position::Head {
            return refuse(call, "a call that takes `&mut` must come first in its statement");
        }
        let (mut values, mut places, mut instance) =
            (Vec::new(), Vec::new(), Some(Instance::new()));
        for (argument, (name, parameter)) in arguments.iter().zip(&function.parameters) {
            let known = instance.as_ref().and_then(|instance| instantiate(parameter, instance));
            let (value, ty) = match parameter {
                _ if function.borrowed.contains(name) => {
                    let (place, value, ty) = self.lend(argument)?;
                    places.push(place);
                    (value, ty)
                }
                // This could stand for a `&mut`. To any other type, Rust makes a `&` of one.
                Type::Parameter(_) => self.value(argument, known.as_ref())?,
                _ => self.at(Position::Read).value(argument, known.as_ref())?,
            };
            if !matches(parameter, &ty, &mut instance) {
                return refuse(argument, "this has another type than its parameter");
            }
            values.push(value);
        }
        let Some(result) = instance.and_then(|instance| instantiate(&function.result, &instance))
        else {
            return refuse(call, NO_TYPE);
        };
        let term = Term::Call(callee.name, values);
        if places.is_empty() {
            return Ok((term, result));
        }
        let names = Vec::from_iter((!function.result.is_unit()).then(|| self.temporary()));
        self.write_back(call, places, term, &names)?;
        Ok((Term::Value(Value::locals(&names)), result))
    }

    fn call_pointer(&mut self, call: &syn::ExprCall) -> syn::Result<(Term, Type)> {
        let (pointer, ty) = self.value(&call.func, None)?;
        let Type::Function(parameters, result) = ty.unfolded() else { return refuse(call, ARITY) };
        let applied = Value::Apply(pointer.into(), self.arguments(call, parameters)?);
        Ok((Term::Value(applied), (**result).clone()))
    }

    fn arguments(&mut self, call: &syn::ExprCall, types: &[Type]) -> syn::Result<Vec<Value>> {
        if call.args.len() != types.len() {
            return refuse(call, ARITY);
        }
        call.args
            .iter()
            .zip(types)
            .map(|(argument, ty)| Ok(self.value(argument, Some(ty))?.0))
            .collect()
    }
}
