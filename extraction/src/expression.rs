//! Types and lowers expressions.
//!
//! Types flow inwards from what is expected, or outwards from the operands. Nothing is guessed:
//! where Rust would infer a type from later code or default to `i32`, an annotation is required.

use syn::punctuated::Punctuated;

use crate::pattern::as_match;
use crate::refuse;
use crate::scope::{Position, Scope};
use crate::tree::{Definition, Partial, Term, Total, Type, Value};
use crate::types::same;

pub const NO_TYPE: &str = "the type of this is not known here; annotate it";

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
        let (vector, ty) = self.at(Position::Read).value(expression, None)?;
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
        let position = std::mem::take(&mut self.position);
        // For a part that is evaluated before all others.
        let first = if position == Position::Head { position } else { Position::Operand };
        let (value, ty) = match expression {
            syn::Expr::Paren(inner) => return self.at(position).infer(&inner.expr, expected),
            syn::Expr::Reference(syn::ExprReference { mutability: None, expr, .. })
            | syn::Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), expr, .. }) => {
                return self.at(Position::Read).infer(expr, expected);
            }
            syn::Expr::Binary(binary) => return self.binary(binary, expected),
            syn::Expr::Index(index) => {
                let vector = self.vector(&index.expr)?;
                return self.index(vector, &index.index);
            }
            syn::Expr::If(branch) => return self.at(first).choice(branch, expected),
            syn::Expr::Match(source) => return self.at(first).selection(source, expected),
            syn::Expr::Return(source) => return self.early_return(source, expected),
            syn::Expr::Call(call) => return self.call(call, expected, first),
            syn::Expr::MethodCall(call) => return self.method(call, expected, first),
            syn::Expr::Macro(call) => return self.expand(&call.mac, expected),
            syn::Expr::Cast(cast) => return self.cast(cast),
            syn::Expr::Block(inner) if inner.label.is_none() => {
                let (block, ty) =
                    self.yielding(inner, |scope| scope.contents(&inner.block, expected))?;
                return Ok((Term::Block(block.into()), ty));
            }
            syn::Expr::Lit(literal) => self.literal(&literal.lit, expected)?,
            syn::Expr::Path(path) if path.path.is_ident("None") => {
                self.option(path, None, expected)?
            }
            syn::Expr::Path(path) if path.qself.is_none() => {
                match self.local(expression).map(|local| (local.name.clone(), local.ty.clone())) {
                    Some((name, _))
                        if self.borrowed.contains(&name) && position != Position::Read =>
                    {
                        return refuse(path, "a `&mut` may not be moved, stored or matched on");
                    }
                    Some((name, ty)) => (Value::Local(name), ty),
                    None => self.named_value(&path.path)?,
                }
            }
            syn::Expr::Unary(syn::ExprUnary { op: syn::UnOp::Not(_), expr, .. }) => {
                self.at(first).complement(expr, expected)?
            }
            syn::Expr::Try(source) => self.at(first).unwrap_or_return(source)?,
            syn::Expr::Tuple(tuple) if self.is_tuple(tuple.elems.len()) => {
                self.tuple(tuple, expected)?
            }
            syn::Expr::Repeat(repeat) if self.is_kernel => self.repetition(repeat, expected)?,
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
        if let Some((ty, name)) = self.of_integer(path)
            && name == "MAX"
        {
            let width = self.require_wide(path, &ty)?;
            return Ok((Value::Total(Total::Machine("Int.MAX"), vec![width]), ty));
        }
        match self.item(path).map(|item| (item.name, item.definition))? {
            (name, Definition::Constant(ty, _)) => Ok((Value::Constant(name), ty)),
            _ => refuse(path, "only a variable or a constant is a value"),
        }
    }

    /// `vector[index]`, where `index` may be a range.
    pub fn index(
        &mut self,
        (vector, element): (Value, Type),
        index: &syn::Expr,
    ) -> syn::Result<(Term, Type)> {
        let is_kernel = self.is_kernel;
        let mut number = |number| Ok::<_, syn::Error>(self.value(number, Some(&Type::Usize))?.0);
        let (from, to) = match index {
            syn::Expr::Range(syn::ExprRange {
                start,
                limits: syn::RangeLimits::HalfOpen(_),
                end,
                ..
            }) if is_kernel => (
                start.as_deref().map_or(Ok(Value::Usize(0)), &mut number)?,
                end.as_deref()
                    .map_or(Ok(Value::Total(Total::Len, vec![vector.clone()])), number)?,
            ),
            syn::Expr::Range(_) => {
                self.range(index, Some(&Type::Usize)).map(|(from, to, _)| (from, to))?
            }
            _ => return Ok((Term::Partial(Partial::Get, vec![vector, number(index)?]), element)),
        };
        Ok((Term::Partial(Partial::Slice, vec![vector, from, to]), Type::Vec(element.into())))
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

    pub fn option(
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

    /// `[x; n]`
    pub fn repetition(
        &mut self,
        repeat: &syn::ExprRepeat,
        expected: Option<&Type>,
    ) -> syn::Result<(Value, Type)> {
        let (element, ty) = self.value(&repeat.expr, element_of(expected))?;
        let (count, _) = self.value(&repeat.len, Some(&Type::Usize))?;
        Ok((Value::Total(Total::Repeat, vec![element, count]), Type::Vec(ty.into())))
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
        let (whole, ty) = self.at(Position::Read).value(&access.base, None)?;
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
