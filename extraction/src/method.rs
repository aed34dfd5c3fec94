//! Lowers calls of methods and of macros.

use proc_macro2::{Delimiter, Group, TokenTree};
use syn::parse::ParseStream;
use syn::parse_quote_spanned;
use syn::spanned::Spanned;

use crate::refuse;
use crate::scope::{Position, Scope};
use crate::source::screen;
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
            "is_some" => return self.test(receiver, &parse_quote_spanned!(call.span()=> Some(_))),
            "is_none" => return self.test(receiver, &parse_quote_spanned!(call.span()=> None)),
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

    /// The type of a receiver, which is lowered only to learn that. A range has none.
    fn type_of(&mut self, receiver: &syn::Expr) -> syn::Result<Type> {
        match receiver {
            syn::Expr::Paren(inner) if matches!(*inner.expr, syn::Expr::Range(_)) => Ok(Type::UNIT),
            syn::Expr::MethodCall(call) if call.method == "iter" => Ok(Type::UNIT),
            _ => {
                let temporaries = self.temporaries;
                let ((_, ty), _, _) =
                    self.nested(|scope| scope.at(Position::Read).term(receiver, None))?;
                self.temporaries = temporaries;
                Ok(ty)
            }
        }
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

    pub fn expand(
        &mut self,
        call: &syn::Macro,
        expected: Option<&Type>,
    ) -> syn::Result<(Term, Type)> {
        if call.path.is_ident("vec") {
            return self.vec_macro(call, expected).map(|(list, ty)| (Term::Value(list), ty));
        } else if !call.path.is_ident("matches") {
            return refuse(call, "this expression is outside the subset");
        }
        let (value, _, pattern) = call.parse_body_with(|input: ParseStream| {
            Ok((input.parse()?, input.parse::<syn::Token![,]>()?, syn::Pat::parse_multi(input)?))
        })?;
        self.test(&value, &pattern)
    }

    /// Whether `value` matches `pattern`.
    fn test(&mut self, value: &syn::Expr, pattern: &syn::Pat) -> syn::Result<(Term, Type)> {
        let test =
            parse_quote_spanned!(value.span()=> match &(#value) { #pattern => true, _ => false });
        screen(|screen| syn::visit::visit_expr_match(screen, &test))?;
        self.selection(&test, Some(&Type::Bool))
    }

    fn vec_macro(
        &mut self,
        call: &syn::Macro,
        expected: Option<&Type>,
    ) -> syn::Result<(Value, Type)> {
        let bracketed = TokenTree::from(Group::new(Delimiter::Bracket, call.tokens.clone()));
        let array = syn::parse2(bracketed.into())?;
        screen(|screen| syn::visit::visit_expr(screen, &array))?;
        match array {
            syn::Expr::Repeat(repeat) => self.repetition(&repeat, expected),
            syn::Expr::Array(array) => self.list(call, &array.elems, expected),
            _ => refuse(call, "this is not a vector"),
        }
    }
}
