//! What names mean at a point in the source.

use std::collections::BTreeSet;

use crate::refuse;
use crate::source::Source;
use crate::tree::{Block, Definition, Item, Module, Name, Step, Term, Type, Value};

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

#[derive(Default)]
pub struct Scope<'a> {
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
    pub locals: Vec<Local>,
    /// The steps of the innermost block so far.
    pub steps: Vec<Step>,
    pub temporaries: usize,
}

impl Scope<'_> {
    /// Refuses a name that already means something here.
    pub fn require_unused(&self, ident: &syn::Ident) -> syn::Result<()> {
        if ["Vec", "Option", "Some", "None"].iter().any(|name| ident == name)
            || self.items.iter().any(|item| *ident == item.name.item)
        {
            return refuse(ident, "this name is taken");
        }
        Ok(())
    }

    /// The type of a field, of a struct that need not be imported.
    pub fn field(&self, of: &Name, field: &syn::Ident) -> syn::Result<Type> {
        let mut items = self.items.iter().chain(self.modules.iter().flat_map(|m| &m.items));
        if let Some(Item { definition: Definition::Struct(fields), .. }) =
            items.find(|item| item.name == *of)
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
                    || self.named_modules.iter().any(|module| module.name == name)
                {
                    return refuse(ident, "shadowing a variable or module is outside the subset");
                }
                Style::Lower.require(ident)?;
                self.locals.push(Local { name: name.clone(), ty: ty.clone(), assigned: false });
                Ok(name)
            }
            _ => refuse(pattern, "this pattern is outside the subset"),
        }
    }

    pub fn local(&mut self, expression: &syn::Expr) -> Option<&mut Local> {
        let syn::Expr::Path(syn::ExprPath { path, qself: None, .. }) = expression else {
            return None;
        };
        self.locals.iter_mut().find(|local| path.is_ident(&local.name))
    }

    pub fn bind(&mut self, names: Vec<String>, term: Term) {
        self.steps.push(Step { comment: Vec::new(), names, term });
    }

    /// Names a term that can fail, by a name that no Rust variable can have.
    pub fn atom(&mut self, term: Term) -> Value {
        if let Term::Value(value) = term {
            return value;
        }
        self.temporaries += 1;
        let name = format!("t'{}", self.temporaries);
        self.bind(vec![name.clone()], term);
        Value::Local(name)
    }

    /// Runs `lower` in a block of its own. Returns the block's steps, and the outer variables that
    /// it assigns.
    pub fn nested<T>(
        &mut self,
        lower: impl FnOnce(&mut Self) -> syn::Result<T>,
    ) -> syn::Result<(T, Vec<Step>, Vec<String>)> {
        let outer_steps = std::mem::take(&mut self.steps);
        let before: Vec<_> =
            self.locals.iter_mut().map(|l| std::mem::take(&mut l.assigned)).collect();
        let result = lower(self)?;
        self.locals.truncate(before.len());
        let assigned = self.locals.iter().filter(|l| l.assigned).map(|l| l.name.clone()).collect();
        self.locals.iter_mut().zip(before).for_each(|(local, before)| local.assigned |= before);
        Ok((result, std::mem::replace(&mut self.steps, outer_steps), assigned))
    }

    /// A block that yields a value. It may not assign outer variables, so the order in which
    /// operands are evaluated never matters: failing is their only effect.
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
}

/// Builds a block, and shortens `let x = e; x` to `e`.
pub fn block(mut steps: Vec<Step>, result: Term) -> Block {
    let returned = |step: &mut Step| {
        step.comment.is_empty() && result == Term::Value(Value::locals(&step.names))
    };
    let result = steps.pop_if(returned).map_or(result, |step| step.term);
    Block { steps, result }
}
