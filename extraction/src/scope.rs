//! What names mean at a point in the source.

use std::collections::BTreeSet;

use crate::flow::{Pending, Returns, block, returns};
use crate::pattern::PATTERN;
use crate::refuse;
use crate::source::Source;
use crate::tree::{Block, Definition, Item, Module, Name, Term, Type, Value};

/// Rust's naming conventions. Rust keeps types, values and fields apart, but a prover may not.
#[derive(Clone, Copy)]
pub enum Style {
    Lower,
    Upper,
    Camel,
}

impl Style {
    pub fn require(self, ident: &syn::Ident) -> syn::Result<()> {
        let name = ident.to_string();
        let capital = name.starts_with(char::is_uppercase);
        let (follows, style) = match self {
            Self::Lower => (!name.contains(char::is_uppercase), "lower_case"),
            Self::Upper => (capital && !name.contains(char::is_lowercase), "UPPER_CASE"),
            Self::Camel => (capital && !name.contains('_'), "CamelCase"),
        };
        if follows { Ok(()) } else { refuse(ident, format!("this name must be in {style}")) }
    }
}

pub struct Local {
    pub name: String,
    pub ty: Type,
    pub assigned: bool,
}

/// Where an expression stands, which decides what it may do with `&mut`.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Position {
    #[default]
    Operand,
    /// Its statement has evaluated nothing yet. So a call may change variables here, and no value
    /// that is already lowered comes to mean something else.
    Head,
    /// It is only read through. So it may be a `&mut` parameter, which gets no second name here.
    Read,
}

#[derive(Default)]
pub struct Scope<'a> {
    pub is_kernel: bool,
    /// The source, for its comments.
    pub lines: Vec<&'a str>,
    /// The path that `super` stands for.
    pub parent: &'a [String],
    pub modules: &'a [Module],
    /// The modules that are not lowered yet, with this one.
    pub pending: &'a [Source],
    /// The modules that any path has led to.
    pub imports: BTreeSet<String>,
    /// The modules that a `use` has named, as in `bits::height`.
    pub named_modules: Vec<&'a Module>,
    /// The imports, and this module's items so far. So there can be no recursion.
    pub items: Vec<Item>,
    pub generics: Vec<String>,
    /// The type parameter that stands for the shell.
    pub shell: Option<String>,
    /// The type that `Self` stands for.
    pub owner: Option<Name>,
    pub locals: Vec<Local>,
    /// The names of the function's `&mut` parameters.
    pub borrowed: Vec<String>,
    /// That of the next expression to be lowered, and of no later one.
    pub position: Position,
    /// The type of the function's result, wherever it may return.
    pub result: Option<Type>,
    /// The steps of the innermost block so far.
    pub steps: Vec<Pending>,
    pub temporaries: usize,
}

impl Scope<'_> {
    pub fn at(&mut self, position: Position) -> &mut Self {
        self.position = position;
        self
    }

    pub fn leave_function(&mut self) {
        (self.generics, self.locals, self.borrowed, self.result) = Default::default();
    }

    /// Refuses a name that already means something here.
    pub fn require_unused(&self, ident: &syn::Ident) -> syn::Result<()> {
        if ["Vec", "Option", "Some", "None"].iter().any(|name| ident == name)
            || self.is_kernel && ["Result", "Ok", "Err"].iter().any(|name| ident == name)
            || self.items.iter().any(|item| *ident == item.name.item)
        {
            return refuse(ident, "this name is taken");
        }
        Ok(())
    }

    /// An item that need not be imported.
    pub fn known(&self, name: &Name) -> Option<&Item> {
        let mut items = self.items.iter().chain(self.modules.iter().flat_map(|m| &m.items));
        items.find(|item| item.name == *name)
    }

    pub fn defined(&self, name: &Name) -> Option<&Definition> {
        self.known(name).map(|item| &item.definition)
    }

    pub fn field(&self, of: &Name, field: &syn::Ident) -> syn::Result<Type> {
        if let Some(Definition::Struct(fields)) = self.defined(of)
            && let Some(found) = fields.iter().find(|found| *field == found.name)
        {
            return Ok(found.ty.clone());
        }
        refuse(field, "no such field")
    }

    /// Shadowing is refused, so a name means one variable wherever it is rebound.
    pub fn declare(&mut self, pattern: &syn::Pat, ty: &Type) -> syn::Result<String> {
        match pattern {
            syn::Pat::Wild(_) => Ok("_".to_owned()),
            syn::Pat::Ident(syn::PatIdent { ident, by_ref: None, subpat: None, .. }) => {
                let name = ident.to_string();
                // The `use` of a module would also import a constant re-exported under its name.
                if self.locals.iter().any(|local| local.name == name)
                    || self.named_modules.iter().any(|module| module.path.last() == Some(&name))
                {
                    return refuse(ident, "shadowing a variable or module is outside the subset");
                }
                Style::Lower.require(ident)?;
                self.locals.push(Local { name: name.clone(), ty: ty.clone(), assigned: false });
                Ok(name)
            }
            syn::Pat::Reference(inner) if inner.mutability.is_none() => {
                self.declare(&inner.pat, ty)
            }
            _ => refuse(pattern, PATTERN),
        }
    }

    /// One name, or those of a flat tuple.
    pub fn declare_parts(&mut self, pattern: &syn::Pat, ty: &Type) -> syn::Result<Vec<String>> {
        match (pattern, ty.unfolded()) {
            (syn::Pat::Tuple(tuple), Type::Tuple(types)) if tuple.elems.len() == types.len() => {
                tuple.elems.iter().zip(types).map(|(part, ty)| self.declare(part, ty)).collect()
            }
            _ => Ok(vec![self.declare(pattern, ty)?]),
        }
    }

    /// A name for a field of a constructor, which [`Self::take_apart`] turns into these `names`.
    pub fn as_one(&mut self, names: &[String]) -> String {
        match names {
            [] => "_".to_owned(),
            [name] => name.clone(),
            _ => self.temporary(),
        }
    }

    pub fn take_apart(&mut self, whole: String, names: Vec<String>) {
        if names.len() > 1 {
            self.bind(names, Term::Value(Value::Local(whole)));
        }
    }

    pub fn local(&mut self, expression: &syn::Expr) -> Option<&mut Local> {
        let syn::Expr::Path(syn::ExprPath { path, qself: None, .. }) = expression else {
            return None;
        };
        self.locals.iter_mut().find(|local| path.is_ident(&local.name))
    }

    /// A name that no Rust variable can have.
    pub fn temporary(&mut self) -> String {
        self.temporaries += 1;
        format!("t'{}", self.temporaries)
    }

    /// Names a term that can fail.
    pub fn atom(&mut self, term: Term) -> Value {
        if let Term::Value(value) = term {
            return value;
        }
        let name = self.temporary();
        self.bind(vec![name.clone()], term);
        Value::Local(name)
    }

    /// Runs `lower` in a block of its own. Returns the block's steps, and the outer variables that
    /// it assigns.
    pub fn nested<T>(
        &mut self,
        lower: impl FnOnce(&mut Self) -> syn::Result<T>,
    ) -> syn::Result<(T, Vec<Pending>, Vec<String>)> {
        let outer_steps = std::mem::take(&mut self.steps);
        let before: Vec<_> =
            self.locals.iter_mut().map(|l| std::mem::take(&mut l.assigned)).collect();
        let result = lower(self)?;
        self.locals.truncate(before.len());
        let assigned = self.locals.iter().filter(|l| l.assigned).map(|l| l.name.clone()).collect();
        self.locals.iter_mut().zip(before).for_each(|(local, before)| local.assigned |= before);
        Ok((result, std::mem::replace(&mut self.steps, outer_steps), assigned))
    }

    /// A block that yields a value. It may not assign outer variables, so an operand that is
    /// lowered earlier still means the same afterwards.
    pub fn yielding(
        &mut self,
        source: impl syn::spanned::Spanned,
        lower: impl FnOnce(&mut Self) -> syn::Result<(Term, Type)>,
    ) -> syn::Result<(Block, Type)> {
        let ((result, ty), steps, assigned) = self.nested(lower)?;
        if let Some(name) = assigned.first() {
            return refuse(
                source,
                format!("an expression may not assign the outer variable `{name}`"),
            );
        }
        Ok((block(steps, result), ty))
    }

    /// One branch of an `if` or a `match`. The first that does not return makes their type `known`.
    pub fn alternative(
        &mut self,
        source: impl syn::spanned::Spanned,
        known: &mut Option<Type>,
        lower: impl FnOnce(&mut Self, Option<&Type>) -> syn::Result<(Term, Type)>,
    ) -> syn::Result<Block> {
        let (mut branch, ty) = self.yielding(source, |scope| lower(scope, known.as_ref()))?;
        if returns(&mut branch.result) != Returns::Always {
            *known = Some(ty);
        }
        Ok(branch)
    }
}
