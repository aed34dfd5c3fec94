//! Types and lowers expressions.
//!
//! Types flow inwards from what is expected, or outwards from the operands. Nothing is guessed:
//! where Rust would infer a type from later code or default to `i32`, an annotation is required.

use syn::punctuated::Punctuated;

use crate::pattern::as_match;
use crate::scope::Scope;
use crate::tree::{Definition, Partial, Term, Total, Type, Value};
use crate::types::{Instance, instantiate, matches, same};
use crate::{path_text, refuse};

const NO_TYPE: &str = "the type of this is not known here; annotate it";

const ARITY: &str = "this is no function of that many arguments";

impl Scope<'_> {
    pub fn term(
        &mut self,
        expression: &syn::Expr,
        expected: Option<&Type>,
    ) -> syn::Result<(Term, Type)> {
        let (term, ty) = self.infer(expression, expected)?;
        if expected.is_some_and(|expected| !same(expected, &ty)) {
            return refuse(expression, "this has another type than the one expected");
        }
        Ok((term, expected.cloned().unwrap_or(ty)))
    }

    pub fn value(
        &mut self,
        expression: &syn::Expr,
        expected: Option<&Type>,
    ) -> syn::Result<(Value, Type)> {
        let (term, ty) = self.term(expression, expected)?;
        Ok((self.atom(term), ty))
    }

    /// A vector, and the type of its elements.
    pub fn vector(&mut self, expression: &syn::Expr) -> syn::Result<(Value, Type)> {
        let (vector, ty) = self.value(expression, None)?;
        match element_of(Some(&ty)) {
            Some(element) => Ok((vector, element.clone())),
            None => refuse(expression, "this is not a vector"),
        }
    }

    fn infer(
        &mut self,
        expression: &syn::Expr,
        expected: Option<&Type>,
    ) -> syn::Result<(Term, Type)> {
        let (value, ty) = match expression {
            syn::Expr::Paren(inner) => return self.infer(&inner.expr, expected),
            syn::Expr::Reference(inner) if inner.mutability.is_none() => {
                return self.infer(&inner.expr, expected);
            }
            syn::Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), expr, .. }) => {
                return self.infer(expr, expected);
            }
            syn::Expr::Binary(binary) => return self.binary(binary, expected),
            syn::Expr::Index(index) => return self.index(index),
            syn::Expr::If(branch) => return self.choice(branch, expected),
            syn::Expr::Match(source) => return self.selection(source, expected),
            syn::Expr::Return(source) => return self.early_return(source, expected),
            syn::Expr::Call(call) => return self.call(call, expected),
            syn::Expr::MethodCall(call) => return self.method(call, expected),
            syn::Expr::Macro(call) => return self.expand(&call.mac, expected),
            syn::Expr::Cast(cast) => return self.cast(cast),
            syn::Expr::Block(inner) if inner.label.is_none() => {
                let (block, ty) =
                    self.yielding(inner, |scope| scope.contents(&inner.block, expected))?;
                return Ok((Term::Block(block.into()), ty));
            }
            syn::Expr::Lit(literal) => self::literal(&literal.lit, expected)?,
            syn::Expr::Path(path) if path.path.is_ident("None") => {
                self.option(path, None, expected)?
            }
            syn::Expr::Path(path) if path.qself.is_none() => match self.local(expression) {
                Some(local) => (Value::Local(local.name.clone()), local.ty.clone()),
                None => self.named_value(&path.path)?,
            },
            syn::Expr::Unary(syn::ExprUnary { op: syn::UnOp::Not(_), expr, .. }) => {
                let (operand, ty) = self.value(expr, Some(&Type::Bool))?;
                (Value::Total(Total::Not, vec![operand]), ty)
            }
            syn::Expr::Try(source) => self.unwrap_or_return(source)?,
            syn::Expr::Tuple(tuple) if tuple.elems.len() >= 2 => self.tuple(tuple, expected)?,
            syn::Expr::Array(array) => self.list(expression, &array.elems, expected)?,
            syn::Expr::Struct(record) if record.rest.is_none() && record.qself.is_none() => {
                self.record(record)?
            }
            syn::Expr::Field(access) => self.member(access)?,
            _ => return refuse(expression, "this expression is outside the subset"),
        };
        Ok((Term::Value(value), ty))
    }

    fn named_value(&mut self, path: &syn::Path) -> syn::Result<(Value, Type)> {
        match self.variant(path)? {
            Some(((variant, fields), ty)) if fields.is_empty() => {
                return Ok((Value::Variant(variant, Vec::new()), ty));
            }
            Some(_) => return refuse(path, "this variant needs its fields"),
            None => {}
        }
        match self.item(path).map(|item| (item.name, item.definition))? {
            (name, Definition::Constant(ty, _)) => Ok((Value::Constant(name), ty)),
            _ => refuse(path, "only a variable or a constant is a value"),
        }
    }

    fn cast(&mut self, cast: &syn::ExprCast) -> syn::Result<(Term, Type)> {
        let ((value, from), to) = (self.value(&cast.expr, None)?, self.ty(&cast.ty)?);
        let term = match (from.unfolded(), to.unfolded()) {
            (Type::U8, Type::Usize) => Term::Value(Value::Total(Total::Widen, vec![value])),
            (Type::Usize, Type::U8) => Term::Value(Value::Total(Total::Narrow, vec![value])),
            (Type::Enum(of), Type::U8) => self.code(cast, value, of)?,
            _ => {
                return refuse(
                    cast,
                    "the only casts are between `u8` and `usize`, and of an enum to `u8`",
                );
            }
        };
        Ok((term, to))
    }

    fn index(&mut self, index: &syn::ExprIndex) -> syn::Result<(Term, Type)> {
        let (vector, element) = self.vector(&index.expr)?;
        if let syn::Expr::Range(_) = *index.index {
            let (from, to) = self.range(&index.index, Some(&Type::Usize))?;
            return Ok((
                Term::Partial(Partial::Slice, vec![vector, from, to]),
                Type::Vec(element.into()),
            ));
        }
        let (position, _) = self.value(&index.index, Some(&Type::Usize))?;
        Ok((Term::Partial(Partial::Get, vec![vector, position]), element))
    }

    fn choice(
        &mut self,
        branch: &syn::ExprIf,
        expected: Option<&Type>,
    ) -> syn::Result<(Term, Type)> {
        let Some((_, otherwise)) = &branch.else_branch else {
            return refuse(branch, "an `if` that yields a value needs an `else`");
        };
        if let Some(source) = as_match(branch) {
            return self.selection(&source, expected);
        }
        let (condition, _) = self.value(&branch.cond, Some(&Type::Bool))?;
        let (first, mut known) = (&branch.then_branch, expected.cloned());
        let yes = self.alternative(first, &mut known, |scope, ty| scope.contents(first, ty))?;
        let no = self.alternative(otherwise, &mut known, |scope, ty| scope.arm(otherwise, ty))?;
        Ok((Term::If(condition, yes.into(), no.into()), known.unwrap_or(Type::Tuple(Vec::new()))))
    }

    /// What follows `=>` or `else`. It is a block of its own already, so its braces add none.
    pub fn arm(&mut self, arm: &syn::Expr, expected: Option<&Type>) -> syn::Result<(Term, Type)> {
        match arm {
            syn::Expr::Block(inner) if inner.label.is_none() => {
                self.contents(&inner.block, expected)
            }
            _ => self.term(arm, expected),
        }
    }

    fn call(&mut self, call: &syn::ExprCall, expected: Option<&Type>) -> syn::Result<(Term, Type)> {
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
            let (some, ty) = self.option(call, call.args.first(), expected)?;
            return Ok((Term::Value(some), ty));
        }
        if let Some(((variant, fields), ty)) = self.variant(path)? {
            return Ok((Term::Value(Value::Variant(variant, self.arguments(call, &fields)?)), ty));
        }
        let (name, function) = match self.item(path).map(|item| (item.name, item.definition))? {
            (name, Definition::Function(f)) if f.parameters.len() == call.args.len() => (name, f),
            _ => return refuse(call, ARITY),
        };
        let (mut arguments, mut instance) = (Vec::new(), Some(Instance::new()));
        for (argument, (_, parameter)) in call.args.iter().zip(&function.parameters) {
            let known = instance.as_ref().and_then(|instance| instantiate(parameter, instance));
            let (value, ty) = self.value(argument, known.as_ref())?;
            if !matches(parameter, &ty, &mut instance) {
                return refuse(argument, "this has another type than its parameter");
            }
            arguments.push(value);
        }
        match instance.and_then(|instance| instantiate(&function.result, &instance)) {
            Some(result) => Ok((Term::Call(name, arguments), result)),
            None => refuse(call, NO_TYPE),
        }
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

    fn option(
        &mut self,
        source: impl syn::spanned::Spanned,
        some: Option<&syn::Expr>,
        expected: Option<&Type>,
    ) -> syn::Result<(Value, Type)> {
        let Some(Type::Option(element)) = expected.map(Type::unfolded) else {
            return refuse(source, NO_TYPE);
        };
        let some = some.map(|inner| self.value(inner, Some(element))).transpose()?;
        Ok((
            Value::Option((**element).clone(), some.map(|(value, _)| value.into())),
            Type::Option(element.clone()),
        ))
    }

    fn tuple(
        &mut self,
        tuple: &syn::ExprTuple,
        expected: Option<&Type>,
    ) -> syn::Result<(Value, Type)> {
        let expected = match expected.map(Type::unfolded) {
            Some(Type::Tuple(types)) => types.as_slice(),
            _ => &[],
        };
        let parts =
            tuple.elems.iter().enumerate().map(|(i, part)| self.value(part, expected.get(i)));
        let (values, types) = parts.collect::<Result<_, _>>()?;
        Ok((Value::Tuple(values), Type::Tuple(types)))
    }

    pub fn list(
        &mut self,
        source: impl syn::spanned::Spanned,
        elements: &Punctuated<syn::Expr, syn::Token![,]>,
        expected: Option<&Type>,
    ) -> syn::Result<(Value, Type)> {
        let (mut values, mut element) = (Vec::new(), element_of(expected).cloned());
        for expression in elements {
            let (value, ty) = self.value(expression, element.as_ref())?;
            values.push(value);
            element = Some(ty);
        }
        let Some(element) = element else { return refuse(source, NO_TYPE) };
        Ok((Value::Vec(element.clone(), values), Type::Vec(element.into())))
    }

    fn record(&mut self, record: &syn::ExprStruct) -> syn::Result<(Value, Type)> {
        let name = self.item(&record.path)?.name;
        let mut fields = Vec::new();
        for field in &record.fields {
            let syn::Member::Named(member) = &field.member else {
                return refuse(field, "a field needs a name");
            };
            let ty = self.field(&name, member)?;
            fields.push((member.to_string(), self.value(&field.expr, Some(&ty))?.0));
        }
        Ok((Value::Struct(name.clone(), fields), Type::Struct(name)))
    }

    fn member(&mut self, access: &syn::ExprField) -> syn::Result<(Value, Type)> {
        let (whole, ty) = self.value(&access.base, None)?;
        match (ty.unfolded(), &access.member) {
            (Type::Struct(name), syn::Member::Named(field)) => Ok((
                Value::Field(whole.into(), name.clone(), field.to_string()),
                self.field(name, field)?,
            )),
            (Type::Tuple(types), syn::Member::Unnamed(at)) if (at.index as usize) < types.len() => {
                let (index, arity) = (at.index as usize, types.len());
                Ok((Value::Component { tuple: whole.into(), index, arity }, types[index].clone()))
            }
            _ => refuse(access, "no such field"),
        }
    }
}

pub fn element_of(ty: Option<&Type>) -> Option<&Type> {
    if let Type::Vec(element) = ty?.unfolded() { Some(element) } else { None }
}

fn literal(literal: &syn::Lit, expected: Option<&Type>) -> syn::Result<(Value, Type)> {
    match literal {
        syn::Lit::Bool(truth) => Ok((Value::Bool(truth.value), Type::Bool)),
        syn::Lit::Int(number) => match (number.suffix(), expected.map(Type::unfolded)) {
            ("u8", _) | ("", Some(Type::U8)) => Ok((Value::U8(number.base10_parse()?), Type::U8)),
            ("usize", _) | ("", Some(Type::Usize)) => {
                Ok((Value::Usize(number.base10_parse()?), Type::Usize))
            }
            ("", _) => refuse(number, NO_TYPE),
            _ => refuse(number, "only `u8` and `usize` numbers are in the subset"),
        },
        _ => refuse(literal, "this literal is outside the subset"),
    }
}
