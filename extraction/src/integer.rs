//! Lowers what depends on the type of a number: literals, casts, `!` and methods.

use syn::spanned::Spanned;

use crate::call::ARITY;
use crate::expression::NO_TYPE;
use crate::refuse;
use crate::scope::{Position, Scope};
use crate::tree::{Partial, Term, Total, Type, Value};

impl Scope<'_> {
    /// The width of a type that has arithmetic.
    pub fn require_wide(&self, source: impl Spanned, ty: &Type) -> syn::Result<Value> {
        match ty.unfolded() {
            Type::U32 => Ok(Value::Usize(32)),
            Type::U64 => Ok(Value::Usize(64)),
            Type::Usize => Ok(machine("usize_bits", [])),
            _ if self.is_kernel => refuse(source, "this is only for `u32`, `u64` and `usize`"),
            _ => refuse(source, "arithmetic and ranges are only on `usize`"),
        }
    }

    /// The largest number that this wide type holds on every target.
    pub fn largest_literal(&self, ty: &Type) -> u64 {
        if self.is_kernel && *ty.unfolded() != Type::U64 { u32::MAX.into() } else { u64::MAX }
    }

    pub fn integer_type(&self, name: &str) -> Option<Type> {
        match name {
            "u8" => Some(Type::U8),
            "usize" => Some(Type::Usize),
            "u32" if self.is_kernel => Some(Type::U32),
            "u64" if self.is_kernel => Some(Type::U64),
            _ => None,
        }
    }

    /// The two parts of a path like `u32::MAX`.
    pub fn of_integer(&self, path: &syn::Path) -> Option<(Type, String)> {
        let [ty, name] = <[String; 2]>::try_from(self.segments(path)).ok()?;
        self.integer_type(&ty).filter(|ty| self.is_kernel && *ty != Type::U8).map(|ty| (ty, name))
    }

    pub fn literal(
        &self,
        literal: &syn::Lit,
        expected: Option<&Type>,
    ) -> syn::Result<(Value, Type)> {
        let number = match literal {
            syn::Lit::Bool(truth) => return Ok((Value::Bool(truth.value), Type::Bool)),
            syn::Lit::Int(number) => number,
            _ => return refuse(literal, "this literal is outside the subset"),
        };
        let ty = match number.suffix() {
            "" => expected.map(|ty| ty.unfolded().clone()),
            suffix => self.integer_type(suffix),
        };
        match ty {
            Some(Type::U8) => Ok((Value::U8(number.base10_parse()?), Type::U8)),
            Some(ty @ (Type::U32 | Type::U64 | Type::Usize)) => match number.base10_parse()? {
                value if value <= self.largest_literal(&ty) => Ok((Value::Usize(value), ty)),
                _ => refuse(number, "this number is too large for 32 bits"),
            },
            _ if number.suffix().is_empty() => refuse(number, NO_TYPE),
            _ if self.is_kernel => refuse(number, "this type is outside the subset"),
            _ => refuse(number, "only `u8` and `usize` numbers are in the subset"),
        }
    }

    pub fn cast(&mut self, cast: &syn::ExprCast) -> syn::Result<(Term, Type)> {
        let ((value, from), to) = (self.value(&cast.expr, None)?, self.ty(&cast.ty)?);
        let number = match (from.unfolded(), to.unfolded()) {
            (Type::Enum(of), Type::U8) => return Ok((self.code(cast, value, of)?, to)),
            (Type::U8, Type::Usize) | (Type::Usize, Type::U8) | (Type::U32 | Type::U64, _) => value,
            (Type::U8 | Type::Usize, _) if self.is_kernel => value,
            (Type::Bool, Type::Bool) if self.is_kernel => value,
            (Type::Bool, _) if self.is_kernel => machine("Int.of_bool", [value]),
            _ if self.is_kernel => return refuse(cast, "this cast is outside the subset"),
            _ => {
                return refuse(
                    cast,
                    "the only casts are between `u8` and `usize`, and of an enum to `u8`",
                );
            }
        };
        let value = match (from.unfolded(), to.unfolded()) {
            (from, to) if from == to => number,
            (_, Type::U8) => Value::Total(Total::Narrow, vec![number]),
            (Type::U64, _) | (Type::Usize, Type::U32) => {
                machine("Int.cast", [self.require_wide(cast, &to)?, number])
            }
            (Type::U8, _) => Value::Total(Total::Widen, vec![number]),
            _ => number,
        };
        Ok((Term::Value(value), to))
    }

    /// `!operand`
    pub fn complement(
        &mut self,
        operand: &syn::Expr,
        expected: Option<&Type>,
    ) -> syn::Result<(Value, Type)> {
        let (value, ty) =
            self.value(operand, if self.is_kernel { expected } else { Some(&Type::Bool) })?;
        let value = match ty.unfolded() {
            Type::Bool => Value::Total(Total::Not, vec![value]),
            Type::U8 => machine("Byte.not", [value]),
            _ => machine("Int.not", [self.require_wide(operand, &ty)?, value]),
        };
        Ok((value, ty))
    }

    pub fn integer_method(&mut self, call: &syn::ExprMethodCall) -> syn::Result<(Term, Type)> {
        let (a, ty) = self.at(Position::Read).value(&call.receiver, None)?;
        let width = self.require_wide(call, &ty)?;
        let b = match Vec::from_iter(&call.args)[..] {
            [] => None,
            [b] => Some(self.value(b, Some(&ty))?.0),
            _ => return refuse(call, ARITY),
        };
        let partial = |name, operands| Term::Partial(Partial::Machine(name), operands);
        let (value, ty) = match (call.method.to_string().as_str(), b) {
            ("min", Some(b)) => (machine("N.min", [a, b]), ty),
            ("max", Some(b)) => (machine("N.max", [a, b]), ty),
            ("saturating_sub", Some(b)) => (machine("Int.saturating_sub", [a, b]), ty),
            ("wrapping_add", Some(b)) => (machine("Int.wrapping_add", [width, a, b]), ty),
            ("wrapping_sub", Some(b)) => (machine("Int.wrapping_sub", [width, a, b]), ty),
            ("wrapping_mul", Some(b)) => (machine("Int.wrapping_mul", [width, a, b]), ty),
            ("trailing_zeros", None) => (machine("Int.trailing_zeros", [width, a]), Type::U32),
            ("count_ones", None) => (machine("Int.count_ones", [width, a]), Type::U32),
            ("to_le_bytes", None) if *ty.unfolded() == Type::U32 => {
                (machine("Int.to_le_bytes", [a]), Type::Vec(Type::U8.into()))
            }
            ("ilog2", None) => return Ok((partial("Int.ilog2", vec![a]), Type::U32)),
            ("next_power_of_two", None) => {
                return Ok((partial("Int.next_power_of_two", vec![width, a]), ty));
            }
            _ => return refuse(&call.method, "this method is outside the subset"),
        };
        Ok((Term::Value(value), ty))
    }
}

pub fn machine(name: &'static str, operands: impl Into<Vec<Value>>) -> Value {
    Value::Total(Total::Machine(name), operands.into())
}
