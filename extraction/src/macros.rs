//! Expands and lowers the two macros of the subset.

use proc_macro2::{Delimiter, Group, TokenTree};
use syn::parse::ParseStream;
use syn::parse_quote_spanned;
use syn::spanned::Spanned;

use crate::refuse;
use crate::scope::Scope;
use crate::tree::{Term, Type};

pub const MACROS: [&str; 2] = ["vec", "matches"];

/// The array in a `vec!`, or the `match` that a `matches!` stands for.
pub fn expansion(call: &syn::Macro) -> syn::Result<syn::Expr> {
    if call.path.is_ident("vec") {
        let bracketed = TokenTree::from(Group::new(Delimiter::Bracket, call.tokens.clone()));
        return syn::parse2(bracketed.into());
    } else if !call.path.is_ident("matches") {
        return refuse(call, "this macro is outside the subset");
    }
    let (value, _, pattern) = call.parse_body_with(|input: ParseStream| {
        Ok((input.parse()?, input.parse::<syn::Token![,]>()?, syn::Pat::parse_multi(input)?))
    })?;
    Ok(test(&value, &pattern).into())
}

/// Whether `value` matches `pattern`.
pub fn test(value: &syn::Expr, pattern: &syn::Pat) -> syn::ExprMatch {
    parse_quote_spanned!(value.span()=> match &(#value) { #pattern => true, _ => false })
}

impl Scope<'_> {
    pub fn expand(
        &mut self,
        call: &syn::Macro,
        expected: Option<&Type>,
    ) -> syn::Result<(Term, Type)> {
        let (vector, ty) = match expansion(call)? {
            syn::Expr::Match(test) => return self.selection(&test, Some(&Type::Bool)),
            syn::Expr::Repeat(repeat) => self.repetition(&repeat, expected)?,
            syn::Expr::Array(array) => self.list(call, &array.elems, expected)?,
            _ => return refuse(call, "this is not a vector"),
        };
        Ok((Term::Value(vector), ty))
    }
}
