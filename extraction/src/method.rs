//! Lowers calls of methods.

use syn::parse_quote_spanned;
use syn::spanned::Spanned;

use crate::layout::is_among;
use crate::macros::test;
use crate::refuse;
use crate::scope::{Position, Scope};
use crate::tree::{Definition, Partial, Term, Total, Type, Value};

impl Scope<'_> {
    pub fn method(
        &mut self,
        call: &syn::ExprMethodCall,
        expected: Option<&Type>,
        position: Position,
    ) -> syn::Result<(Term, Type)> {
        let receiver = &*call.receiver;
        if self.is_kernel
            && let Some(lowered) = self.kernel_method(call, position)?
        {
            return Ok(lowered);
        }
        let (value, ty) = match call.method.to_string().as_str() {
            "clone" | "to_vec" => self.at(Position::Read).value(receiver, expected)?,
            "len" => (Value::Total(Total::Len, vec![self.vector(receiver)?.0]), Type::Usize),
            "concat" => {
                let (parts, part) = self.vector(receiver)?;
                (Value::Total(Total::Concat, vec![parts]), part)
            }
            name @ ("is_some" | "is_none") => {
                let pattern = match name {
                    "is_some" => parse_quote_spanned!(call.span()=> Some(_)),
                    _ => parse_quote_spanned!(call.span()=> None),
                };
                return self.selection(&test(receiver, &pattern), Some(&Type::Bool));
            }
            name @ ("all" | "any") => return Ok((self.search(name == "all", call)?, Type::Bool)),
            _ => return refuse(&call.method, "this method is outside the subset"),
        };
        Ok((Term::Value(value), ty))
    }

    /// A method that the spec does not have. The receiver's type decides which it is.
    fn kernel_method(
        &mut self,
        call: &syn::ExprMethodCall,
        position: Position,
    ) -> syn::Result<Option<(Term, Type)>> {
        let (receiver, name) = (&*call.receiver, call.method.to_string());
        if call.turbofish.as_ref().is_some_and(|list| !self.erases(list)) {
            return refuse(&call.turbofish, "only the shell can be a type argument");
        }
        if is_among(&name, "all any") && is_iterator(receiver) {
            return Ok(None);
        }
        let (ty, span) = (self.type_of(receiver)?, call.span());
        Ok(Some(match (ty.unfolded(), name.as_str()) {
            (_, "clone") => return Ok(None),
            (Type::Struct(owner) | Type::Enum(owner), _) => {
                let Some(callee) = self.known(&owner.member(&name)).cloned() else {
                    return refuse(&call.method, "this method is not defined above");
                };
                // Rust borrows the receiver by itself.
                let receiver = match &callee.definition {
                    Definition::Function(f) if f.borrowed.iter().any(|name| name == "self") => {
                        parse_quote_spanned!(span=> &mut (#receiver))
                    }
                    _ => parse_quote_spanned!(span=> &(#receiver)),
                };
                let arguments = Vec::from_iter([&receiver].into_iter().chain(&call.args));
                self.invoke(call, callee, &arguments, position)?
            }
            (Type::U32 | Type::U64 | Type::Usize, _) => self.integer_method(call)?,
            (Type::Vec(_), "is_empty") => {
                self.term(&parse_quote_spanned!(span=> (#receiver).len() == 0), None)?
            }
            (Type::Vec(element), "copy_from_slice" | "fill" | "swap")
                if position == Position::Head =>
            {
                self.change_slice(call, element)?;
                (Term::Value(Value::locals(&[])), Type::UNIT)
            }
            _ => return Ok(None),
        }))
    }

    /// The type of a receiver, which is lowered only to learn that.
    fn type_of(&mut self, receiver: &syn::Expr) -> syn::Result<Type> {
        let temporaries = self.temporaries;
        let ((_, ty), _, _) = self.nested(|scope| scope.at(Position::Read).term(receiver, None))?;
        self.temporaries = temporaries;
        Ok(ty)
    }

    fn change_slice(&mut self, call: &syn::ExprMethodCall, element: &Type) -> syn::Result<()> {
        let (place, read, ty) = self.place(&call.receiver)?;
        let (name, types) = match call.method.to_string().as_str() {
            "fill" => ("Slice.fill", vec![element.clone()]),
            "swap" => ("Slice.swap", vec![Type::Usize; 2]),
            _ => ("Slice.copy", vec![ty]),
        };
        let mut operands = vec![self.atom(read)];
        for (argument, ty) in call.args.iter().zip(&types) {
            let position = if name == "Slice.copy" { Position::Read } else { Position::Operand };
            operands.push(self.at(position).value(argument, Some(ty))?.0);
        }
        self.write(
            place,
            match name {
                "Slice.fill" => Term::Value(Value::Total(Total::Machine(name), operands)),
                _ => Term::Partial(Partial::Machine(name), operands),
            },
        );
        Ok(())
    }

    /// `.all` or `.any`, of `(a..b)` or of `v.iter()`.
    fn search(&mut self, all: bool, call: &syn::ExprMethodCall) -> syn::Result<Term> {
        let (elements, element) = match &*call.receiver {
            syn::Expr::Paren(range) => {
                let (from, to, ty) = self.range(&range.expr, None)?;
                (Value::Total(Total::Range, vec![from, to]), ty)
            }
            syn::Expr::MethodCall(iter) if iter.method == "iter" => self.vector(&iter.receiver)?,
            other => return refuse(other, "only `(a..b)` and `v.iter()` can be searched"),
        };
        let closure = match call.args.first() {
            Some(syn::Expr::Closure(closure)) if closure.inputs.len() == 1 => closure,
            _ => return refuse(call, "this needs a closure of one parameter"),
        };
        let mut names = Vec::new();
        let (test, _) = self.yielding(closure, |scope| {
            names = scope.declare_parts(&closure.inputs[0], &element)?;
            scope.without_return(|scope| scope.term(&closure.body, Some(&Type::Bool)))
        })?;
        Ok(Term::Search { all, elements, names, test: test.into() })
    }
}

/// Whether this is `(a..b)` or `v.iter()`, which have no type here.
fn is_iterator(receiver: &syn::Expr) -> bool {
    match receiver {
        syn::Expr::Paren(inner) => matches!(*inner.expr, syn::Expr::Range(_)),
        _ => matches!(receiver, syn::Expr::MethodCall(call) if call.method == "iter"),
    }
}
