//! Lowers what changes a place in the kernel. The place is read, and its variable is then rebuilt
//! around the new value.
//!
//! That is what Rust does as long as nothing else leads to the place. The borrow checker sees to it
//! for `&`. A `&mut` is only ever a parameter, and [`Position`] keeps it from getting a second name.

use syn::spanned::Spanned;

use crate::expression::element_of;
use crate::refuse;
use crate::scope::{Position, Scope};
use crate::tree::{Partial, Term, Total, Type, Value};

const PLACE: &str = "only a variable can change, or a field, an element or a range of one";

pub struct Place {
    variable: String,
    /// What leads from the variable to the place: each reads a field, an element or a range.
    reads: Vec<Term>,
}

impl Place {
    /// The variable, and its fields up to the first index.
    fn prefix(&self) -> impl Iterator<Item = &String> {
        let fields = self.reads.iter().map_while(|read| match read {
            Term::Value(Value::Field(_, _, field)) => Some(field),
            _ => None,
        });
        [&self.variable].into_iter().chain(fields)
    }
}

impl Scope<'_> {
    /// A place, the term that reads it, and its type.
    pub fn place(&mut self, source: &syn::Expr) -> syn::Result<(Place, Term, Type)> {
        let whole = match source {
            syn::Expr::Paren(syn::ExprParen { expr, .. })
            | syn::Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), expr, .. }) => {
                return self.place(expr);
            }
            syn::Expr::Field(access) => &access.base,
            syn::Expr::Index(index) => &index.expr,
            _ => {
                let Some(local) = self.local(source) else { return refuse(source, PLACE) };
                local.assigned = true;
                let place = Place { variable: local.name.clone(), reads: Vec::new() };
                return Ok((
                    place,
                    Term::Value(Value::Local(local.name.clone())),
                    local.ty.clone(),
                ));
            }
        };
        let (mut place, whole, ty) = self.place(whole)?;
        let whole = self.atom(whole);
        let (read, ty) = match (source, ty.unfolded(), element_of(Some(&ty))) {
            (
                syn::Expr::Field(syn::ExprField { member: syn::Member::Named(field), .. }),
                Type::Struct(of),
                _,
            ) => (
                Term::Value(Value::Field(whole.into(), of.clone(), field.to_string())),
                self.field(of, field)?,
            ),
            (syn::Expr::Index(index), _, Some(element)) => {
                self.without_return(|scope| scope.index((whole, element.clone()), &index.index))?
            }
            _ => return refuse(source, PLACE),
        };
        place.reads.push(read.clone());
        Ok((place, read, ty))
    }

    pub fn write(&mut self, place: Place, mut new: Term) {
        for read in place.reads.into_iter().rev() {
            let part = self.atom(new);
            new = match read {
                Term::Value(Value::Field(whole, of, field)) => {
                    let setter = Value::Constant(of.setter(&field));
                    Term::Value(Value::Apply(setter.into(), vec![*whole, part]))
                }
                Term::Partial(op, operands) => {
                    let operands = [&operands[..2], &[part]].concat();
                    match op {
                        Partial::Get => Term::Partial(Partial::Set, operands),
                        _ => Term::Value(Value::Total(Total::Machine("Slice.put"), operands)),
                    }
                }
                _ => unreachable!("no other term reads a place"),
            };
        }
        self.bind(vec![place.variable], new);
    }

    /// Rust evaluates the right side first, though its type comes from the left.
    pub fn assign(&mut self, source: &syn::ExprAssign) -> syn::Result<()> {
        let start = self.steps.len();
        let (place, _, ty) = self.place(&source.left)?;
        let finding = self.steps.split_off(start);
        let (mut new, _) = self.at(Position::Head).term(&source.right, Some(&ty))?;
        if !finding.is_empty() {
            new = Term::Value(self.atom(new));
        }
        self.steps.extend(finding);
        self.write(place, new);
        Ok(())
    }

    /// `place op= value`, given as `place op value`. Which side Rust evaluates first depends on
    /// their types, but only a return could show it, and only if the place can fail.
    pub fn modify(&mut self, source: &syn::ExprBinary) -> syn::Result<()> {
        let start = self.steps.len();
        let (place, read, ty) = self.place(&source.left)?;
        let old = self.atom(read);
        let operand = match self.steps.len() == start {
            true => self.right_operand(source, &ty)?,
            false => self.without_return(|scope| scope.right_operand(source, &ty))?,
        };
        let new = self.operate(source, old, operand, &ty)?;
        self.write(place, new);
        Ok(())
    }

    /// The argument for a `&mut` parameter: its place, its value and its type.
    pub fn lend(&mut self, argument: &syn::Expr) -> syn::Result<(Place, Value, Type)> {
        let name = self.local(argument).map(|local| local.name.clone());
        let (place, read, ty) = match argument {
            syn::Expr::Reference(to) if to.mutability.is_some() => self.place(&to.expr)?,
            _ if name.is_some_and(|name| self.borrowed.contains(&name)) => self.place(argument)?,
            _ => return refuse(argument, "this must be `&mut` of a place, or a `&mut` parameter"),
        };
        Ok((place, self.atom(read), ty))
    }

    /// Binds a `call` that yields new values for the `places`, and then its `result`, if any.
    pub fn write_back(
        &mut self,
        source: impl Spanned,
        mut places: Vec<Place>,
        call: Term,
        result: &[String],
    ) -> syn::Result<()> {
        // Fields are read again as each place is written, but elements and ranges are not.
        let overlap = |a: &Place, b: &Place| a.prefix().zip(b.prefix()).all(|(a, b)| a == b);
        if (0..places.len()).any(|k| places[..k].iter().any(|other| overlap(other, &places[k]))) {
            return refuse(source, "two `&mut` arguments may not lead through the same vector");
        }
        // An index keeps the value that it had before the call.
        let changed = Vec::from_iter(places.iter().map(|place| place.variable.clone()));
        for read in places.iter_mut().flat_map(|place| &mut place.reads) {
            let Term::Partial(_, operands) = read else { continue };
            match &operands[1] {
                Value::Usize(_) | Value::Constant(_) => {}
                Value::Local(name) if !changed.contains(name) => {}
                index => {
                    let kept = self.temporary();
                    self.bind(vec![kept.clone()], Term::Value(index.clone()));
                    operands[1] = Value::Local(kept);
                }
            }
        }
        let name = |place: &Place| {
            if place.reads.is_empty() { place.variable.clone() } else { self.temporary() }
        };
        let names = Vec::from_iter(places.iter().map(name));
        self.bind([&names, result].concat(), call);
        for (place, name) in
            places.into_iter().zip(names).filter(|(place, _)| !place.reads.is_empty())
        {
            self.write(place, Term::Value(Value::Local(name)));
        }
        Ok(())
    }
}
