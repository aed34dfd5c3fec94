//! Lowers enums, and the patterns that open them and options.
//!
//! A `match` gets one arm for each constructor: the first in the source that covers it.

use syn::parse_quote_spanned;
use syn::spanned::Spanned;

use crate::flow::{Returns, block, returns};
use crate::refuse;
use crate::scope::{Position, Scope};
use crate::tree::{Arm, Constructor, Definition, Item, Name, Term, Type, Value, Variant};

pub const PATTERN: &str = "this pattern is outside the subset";

/// A constructor, and the types of its fields.
type Case = (Constructor, Vec<Type>);

/// `if let` as a `match`.
pub fn as_match(branch: &syn::ExprIf) -> Option<syn::ExprMatch> {
    let syn::Expr::Let(syn::ExprLet { pat, expr, .. }) = &*branch.cond else { return None };
    let (span, yes) = (branch.span(), &branch.then_branch);
    let nothing = parse_quote_spanned!(span=> {});
    let no = branch.else_branch.as_ref().map_or(&nothing, |(_, otherwise)| otherwise);
    Some(parse_quote_spanned!(span=> match (#expr) { #pat => #yes, _ => #no }))
}

impl Scope<'_> {
    /// The variant that `path` names, if it names one, and its enum.
    pub fn variant(&mut self, path: &syn::Path) -> syn::Result<Option<(Case, Type)>> {
        let mut of = self.segments(path);
        let last = of.pop();
        let Some(Item { name, definition: Definition::Enum(variants), .. }) =
            self.find(path.span(), &of)?
        else {
            return Ok(None);
        };
        let Some(found) = variants.into_iter().find(|v| Some(&v.name) == last.as_ref()) else {
            return refuse(path, "no such variant");
        };
        Ok(Some(((Constructor::Variant(name.clone(), found.name), found.fields), Type::Enum(name))))
    }

    /// A `match` that yields a value.
    pub fn selection(
        &mut self,
        source: &syn::ExprMatch,
        expected: Option<&Type>,
    ) -> syn::Result<(Term, Type)> {
        let (mut known, mut arms) = (expected.cloned(), Vec::new());
        let (value, ty) = self.value(&source.expr, None)?;
        for case in self.cases(&source.expr, &ty)? {
            let mut names = Vec::new();
            let body = self.alternative(source, &mut known, |scope, expected| {
                let body;
                (names, body) = scope.enter_arm(source, &case)?;
                scope.arm(body, expected)
            })?;
            arms.push(Arm { constructor: case.0, names, body });
        }
        Ok((Term::Match(value, arms), known.unwrap_or(Type::Tuple(Vec::new()))))
    }

    /// A `match` that is a statement.
    pub fn dispatch(&mut self, source: &syn::ExprMatch) -> syn::Result<()> {
        let (value, ty) = self.at(Position::Head).value(&source.expr, None)?;
        let cases = self.cases(&source.expr, &ty)?;
        let (arms, _, state) = self.nested(|scope| {
            let arm = |case| {
                scope.nested(|scope| {
                    let (names, body) = scope.enter_arm(source, case)?;
                    scope.arm_statements(body).map(|()| names)
                })
            };
            cases.iter().map(arm).collect::<syn::Result<Vec<_>>>()
        })?;
        let arms = cases.into_iter().zip(arms).map(|((constructor, _), (names, steps, _))| Arm {
            constructor,
            names,
            body: block(steps, Term::Value(Value::locals(&state))),
        });
        let term = Term::Match(value, arms.collect());
        self.bind_state(source, state, term)
    }

    /// `let pattern = value else { otherwise };`
    pub fn open_or_else(
        &mut self,
        pattern: &syn::Pat,
        (value, ty): (Value, Type),
        otherwise: &syn::Expr,
    ) -> syn::Result<()> {
        let ((), steps, _) = self.nested(|scope| scope.arm_statements(otherwise))?;
        let mut exit = block(steps, Term::Value(Value::locals(&[])));
        if returns(&mut exit.result) != Returns::Always {
            return refuse(otherwise, "this block must return");
        }
        let (mut arms, mut opened) = (Vec::new(), Vec::new());
        for (constructor, types) in self.cases(pattern, &ty)? {
            match self.fields(pattern, &constructor)? {
                Some(fields) => opened.push((constructor, types, fields)),
                None => {
                    let names = vec!["_".to_owned(); types.len()];
                    arms.push(Arm { constructor, names, body: exit.clone() });
                }
            }
        }
        let Ok([(constructor, types, fields)]) = <[_; 1]>::try_from(opened) else {
            return refuse(pattern, "this pattern must name one variant");
        };
        // A tuple among the fields is taken apart after the fork.
        let fork = self.steps.len();
        let names = self.declare_fields(&fields, &types)?;
        self.fork(|body| {
            arms.push(Arm { constructor, names, body });
            Term::Match(value, arms)
        });
        self.steps[fork..].rotate_right(1);
        Ok(())
    }

    /// `value as u8`, of an enum that gives each variant its number.
    pub fn code(&self, source: &syn::ExprCast, value: Value, of: &Name) -> syn::Result<Term> {
        let arm = |variant: &Variant| match variant.code {
            Some(code) => Ok(Arm {
                constructor: Constructor::Variant(of.clone(), variant.name.clone()),
                names: Vec::new(),
                body: Term::Value(Value::U8(code)).into(),
            }),
            None => refuse(source, "each variant needs a number of its own"),
        };
        Ok(Term::Match(value, self.variants(of).iter().map(arm).collect::<Result<_, _>>()?))
    }

    fn variants(&self, of: &Name) -> &[Variant] {
        if let Some(Definition::Enum(variants)) = self.defined(of) { variants } else { &[] }
    }

    fn cases(&self, source: impl Spanned, ty: &Type) -> syn::Result<Vec<Case>> {
        match ty.unfolded() {
            Type::Option(content) => Ok(vec![
                (Constructor::None, Vec::new()),
                (Constructor::Some, vec![(**content).clone()]),
            ]),
            Type::Result(value, error) => Ok(vec![
                (Constructor::Err, vec![(**error).clone()]),
                (Constructor::Ok, vec![(**value).clone()]),
            ]),
            Type::Enum(of) => Ok(Vec::from_iter(self.variants(of).iter().map(|variant| {
                (Constructor::Variant(of.clone(), variant.name.clone()), variant.fields.clone())
            }))),
            _ => refuse(source, "only an enum or an option can be matched"),
        }
    }

    /// Declares the variables of the arm that this case takes. Returns its fields' names and body.
    fn enter_arm<'s>(
        &mut self,
        source: &'s syn::ExprMatch,
        (constructor, types): &Case,
    ) -> syn::Result<(Vec<String>, &'s syn::Expr)> {
        for arm in &source.arms {
            if arm.guard.is_some() {
                return refuse(arm, "a guard is outside the subset");
            } else if let Some(fields) = self.fields(&arm.pat, constructor)? {
                return Ok((self.declare_fields(&fields, types)?, &arm.body));
            }
        }
        refuse(source, "this must cover every variant")
    }

    /// If `pattern` covers `constructor`, the patterns that it has for the fields.
    fn fields<'s>(
        &mut self,
        pattern: &'s syn::Pat,
        constructor: &Constructor,
    ) -> syn::Result<Option<Vec<&'s syn::Pat>>> {
        let (path, fields) = match pattern {
            syn::Pat::Wild(_) => return Ok(Some(Vec::new())),
            syn::Pat::Or(either) => {
                let mut cases = either.cases.iter().map(|case| self.fields(case, constructor));
                return cases.find_map(Result::transpose).transpose();
            }
            syn::Pat::Ident(name) if name.ident == "None" => {
                return Ok((*constructor == Constructor::None).then(Vec::new));
            }
            syn::Pat::Path(syn::PatPath { qself: None, path, .. }) => (path, Vec::new()),
            syn::Pat::TupleStruct(syn::PatTupleStruct { qself: None, path, elems, .. }) => {
                (path, elems.iter().collect())
            }
            _ => return refuse(pattern, PATTERN),
        };
        let named = match self.variant(path)? {
            Some(((named, _), _)) => named,
            None if path.is_ident("Some") => Constructor::Some,
            None if self.is_kernel && path.is_ident("Ok") => Constructor::Ok,
            None if self.is_kernel && path.is_ident("Err") => Constructor::Err,
            None => return refuse(pattern, PATTERN),
        };
        Ok((named == *constructor).then_some(fields))
    }

    /// A name for each field. No pattern that can fail is declared, so an arm covers its whole case.
    fn declare_fields(&mut self, fields: &[&syn::Pat], types: &[Type]) -> syn::Result<Vec<String>> {
        let mut names = vec!["_".to_owned(); types.len()];
        for ((field, ty), name) in fields.iter().zip(types).zip(&mut names) {
            let parts = self.declare_parts(field, ty)?;
            *name = self.as_one(&parts);
            self.take_apart(name.clone(), parts);
        }
        Ok(names)
    }
}
