//! Lowers calls of methods and of macros.

use proc_macro2::{Delimiter, Group, TokenTree};
use syn::parse::ParseStream;
use syn::parse_quote_spanned;
use syn::spanned::Spanned;

use crate::expression::element_of;
use crate::refuse;
use crate::scope::Scope;
use crate::source::screen;
use crate::tree::{Term, Total, Type, Value};

impl Scope<'_> {
    pub fn method(
        &mut self,
        call: &syn::ExprMethodCall,
        expected: Option<&Type>,
    ) -> syn::Result<(Term, Type)> {
        let receiver = &*call.receiver;
        let (value, ty) = match call.method.to_string().as_str() {
            "clone" | "to_vec" => self.value(receiver, expected)?,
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

    /// `.all` or `.any`, of `(a..b)` or of `v.iter()`.
    fn search(&mut self, all: bool, call: &syn::ExprMethodCall) -> syn::Result<Term> {
        let (elements, element) = match &*call.receiver {
            syn::Expr::Paren(range) => {
                let (from, to) = self.range(&range.expr, None)?;
                (Value::Total(Total::Range, vec![from, to]), Type::Usize)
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
            parse_quote_spanned!(value.span()=> match (#value) { #pattern => true, _ => false });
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
            syn::Expr::Repeat(repeat) => {
                let (element, ty) = self.value(&repeat.expr, element_of(expected))?;
                let (count, _) = self.value(&repeat.len, Some(&Type::Usize))?;
                Ok((Value::Total(Total::Repeat, vec![element, count]), Type::Vec(ty.into())))
            }
            syn::Expr::Array(array) => self.list(call, &array.elems, expected),
            _ => refuse(call, "this is not a vector"),
        }
    }
}
