//! Lowers binary operators and ranges.

use syn::BinOp;

use crate::refuse;
use crate::scope::Scope;
use crate::statement::STATEMENT;
use crate::tree::{Block, Partial, Term, Total, Type, Value};

const UNKNOWN: &str = "this operator is outside the subset";

/// The operator in `+=` and the like.
pub fn compound(op: BinOp, is_kernel: bool) -> syn::Result<BinOp> {
    Ok(match op {
        BinOp::AddAssign(_) => BinOp::Add(Default::default()),
        BinOp::SubAssign(_) => BinOp::Sub(Default::default()),
        BinOp::MulAssign(_) => BinOp::Mul(Default::default()),
        BinOp::BitXorAssign(_) => BinOp::BitXor(Default::default()),
        _ if !is_kernel => return refuse(op, STATEMENT),
        BinOp::DivAssign(_) => BinOp::Div(Default::default()),
        BinOp::RemAssign(_) => BinOp::Rem(Default::default()),
        BinOp::BitAndAssign(_) => BinOp::BitAnd(Default::default()),
        BinOp::BitOrAssign(_) => BinOp::BitOr(Default::default()),
        BinOp::ShlAssign(_) => BinOp::Shl(Default::default()),
        BinOp::ShrAssign(_) => BinOp::Shr(Default::default()),
        _ => return refuse(op, STATEMENT),
    })
}

impl Scope<'_> {
    pub fn binary(
        &mut self,
        binary: &syn::ExprBinary,
        expected: Option<&Type>,
    ) -> syn::Result<(Term, Type)> {
        let syn::ExprBinary { left, op, right, .. } = binary;
        let (a, b, ty) = match op {
            BinOp::And(_) | BinOp::Or(_) => return Ok((self.lazy(binary)?, Type::Bool)),
            BinOp::BitAnd(_) | BinOp::BitOr(_) if !self.is_kernel => return refuse(op, UNKNOWN),
            BinOp::Shl(_) | BinOp::Shr(_) => {
                let (a, ty) = self.value(left, expected)?;
                (a, self.right_operand(binary, &ty)?, ty)
            }
            BinOp::Add(_)
            | BinOp::Sub(_)
            | BinOp::Mul(_)
            | BinOp::Div(_)
            | BinOp::Rem(_)
            | BinOp::BitXor(_)
            | BinOp::BitAnd(_)
            | BinOp::BitOr(_) => self.operands(left, right, expected)?,
            _ => return Ok((Term::Value(self.comparison(binary)?), Type::Bool)),
        };
        Ok((self.operate(binary, a, b, &ty)?, ty))
    }

    /// The right side, where the left one has the type `ty`.
    pub fn right_operand(&mut self, binary: &syn::ExprBinary, ty: &Type) -> syn::Result<Value> {
        let right = &*binary.right;
        if !matches!(binary.op, BinOp::Shl(_) | BinOp::Shr(_)) {
            return Ok(self.value(right, Some(ty))?.0);
        }
        // Rust does not tie the amount's type to the result's. A bare literal is then an `i32`,
        // where a large one would wrap around.
        let bare = matches!(right, syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(k), .. })
            if k.suffix().is_empty() && k.base10_parse::<i32>().is_ok());
        let (amount, ty) = self.value(right, bare.then_some(&Type::Usize))?;
        if self.is_kernel && *ty.unfolded() == Type::U8 {
            return Ok(Value::Total(Total::Widen, vec![amount]));
        }
        self.require_wide(right, &ty).map(|_| amount)
    }

    /// The operator of `binary` on `a`, of the type `ty`, and `b`.
    pub fn operate(
        &self,
        binary: &syn::ExprBinary,
        a: Value,
        b: Value,
        ty: &Type,
    ) -> syn::Result<Term> {
        let (op, with_width) = match binary.op {
            BinOp::Add(_) => (Partial::Add, Some("Int.add")),
            BinOp::Sub(_) => (Partial::Sub, None),
            BinOp::Mul(_) => (Partial::Mul, Some("Int.mul")),
            BinOp::Div(_) => (Partial::Div, None),
            BinOp::Rem(_) => (Partial::Rem, None),
            BinOp::Shl(_) => (Partial::Shl, Some("Int.shl")),
            BinOp::Shr(_) => (Partial::Shr, Some("Int.shr")),
            _ => return Ok(Term::Value(Value::Total(self.bitwise(binary, ty)?, vec![a, b]))),
        };
        let width = self.require_wide(binary, ty)?;
        Ok(match (self.fold(op, &a, &b, ty), with_width) {
            (Some(number), _) => Term::Value(Value::Usize(number)),
            (None, Some(name)) if self.is_kernel => {
                Term::Partial(Partial::Machine(name), vec![width, a, b])
            }
            (None, _) => Term::Partial(op, vec![a, b]),
        })
    }

    fn bitwise(&self, binary: &syn::ExprBinary, ty: &Type) -> syn::Result<Total> {
        let (on_bool, on_byte, on_wide) = match binary.op {
            BinOp::BitXor(_) => (Total::XorBool, Total::XorU8, "N.lxor"),
            BinOp::BitAnd(_) => (Total::And, Total::Machine("Byte.and"), "N.land"),
            BinOp::BitOr(_) => (Total::Or, Total::Machine("Byte.or"), "N.lor"),
            op => return refuse(op, UNKNOWN),
        };
        match ty.unfolded() {
            Type::Bool => Ok(on_bool),
            Type::U8 => Ok(on_byte),
            _ if self.is_kernel => self.require_wide(binary, ty).map(|_| Total::Machine(on_wide)),
            _ => refuse(binary, "`^` is only for `bool` and `u8`"),
        }
    }

    /// Arithmetic on two literals, so that a constant can be written as `(1 << 26) + 1`.
    fn fold(&self, op: Partial, a: &Value, b: &Value, ty: &Type) -> Option<u64> {
        let (&Value::Usize(a), &Value::Usize(b)) = (a, b) else { return None };
        let largest = self.largest_literal(ty);
        let number = match op {
            Partial::Add => a.checked_add(b),
            Partial::Sub => a.checked_sub(b),
            Partial::Mul => a.checked_mul(b),
            Partial::Shl if b < largest.count_ones().into() => Some(a << b),
            _ => None,
        };
        number.filter(|&number| number <= largest)
    }

    /// `&&` and `||`: the right side can fail only if it is reached.
    fn lazy(&mut self, binary: &syn::ExprBinary) -> syn::Result<Term> {
        let and = matches!(binary.op, BinOp::And(_));
        let (a, _) = self.value(&binary.left, Some(&Type::Bool))?;
        let (b, _) =
            self.yielding(&binary.right, |scope| scope.term(&binary.right, Some(&Type::Bool)))?;
        let decided = Block::from(Term::Value(Value::Bool(!and))).into();
        Ok(match (b.steps.as_slice(), &b.result) {
            ([], Term::Value(b)) => Term::Value(Value::Total(
                if and { Total::And } else { Total::Or },
                vec![a, b.clone()],
            )),
            _ if and => Term::If(a, b.into(), decided),
            _ => Term::If(a, decided, b.into()),
        })
    }

    fn comparison(&mut self, binary: &syn::ExprBinary) -> syn::Result<Value> {
        let (a, b, ty) = self.operands(&binary.left, &binary.right, None)?;
        let [a, b] = match ty.unfolded() {
            Type::U32 | Type::U64 | Type::Usize => [a, b],
            Type::U8 => [a, b].map(|byte| Value::Total(Total::Widen, vec![byte])),
            _ => return refuse(binary, "only numbers can be compared"),
        };
        Ok(match binary.op {
            BinOp::Eq(_) => Value::Total(Total::Equal, vec![a, b]),
            BinOp::Ne(_) => Value::Total(Total::Not, vec![Value::Total(Total::Equal, vec![a, b])]),
            BinOp::Lt(_) => Value::Total(Total::Less, vec![a, b]),
            BinOp::Gt(_) => Value::Total(Total::Less, vec![b, a]),
            BinOp::Le(_) => Value::Total(Total::AtMost, vec![a, b]),
            BinOp::Ge(_) => Value::Total(Total::AtMost, vec![b, a]),
            op => return refuse(op, UNKNOWN),
        })
    }

    pub fn range(
        &mut self,
        range: &syn::Expr,
        expected: Option<&Type>,
    ) -> syn::Result<(Value, Value, Type)> {
        let syn::Expr::Range(syn::ExprRange {
            start: Some(from),
            limits: syn::RangeLimits::HalfOpen(_),
            end: Some(to),
            ..
        }) = range
        else {
            return refuse(range, "only a range `a..b` is in the subset");
        };
        let (from, to, ty) = self.operands(from, to, expected)?;
        self.require_wide(range, &ty)?;
        Ok((from, to, ty))
    }

    /// Two values of one type. If the left is made of literals, it takes the type of the right.
    fn operands(
        &mut self,
        left: &syn::Expr,
        right: &syn::Expr,
        expected: Option<&Type>,
    ) -> syn::Result<(Value, Value, Type)> {
        if expected.is_none() && is_untyped(left) && !is_untyped(right) {
            let swapped = |scope: &mut Self| scope.operands(right, left, None);
            // Arithmetic on the left could panic, and Rust would do so before the right returns.
            let (b, a, ty) = match left {
                syn::Expr::Lit(_) => swapped(self)?,
                _ => self.without_return(swapped)?,
            };
            return Ok((a, b, ty));
        }
        let (a, ty) = self.value(left, expected)?;
        let (b, _) = self.value(right, Some(&ty))?;
        Ok((a, b, ty))
    }
}

fn is_untyped(expression: &syn::Expr) -> bool {
    match expression {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) => {
            number.suffix().is_empty()
        }
        syn::Expr::Paren(syn::ExprParen { expr, .. })
        | syn::Expr::Unary(syn::ExprUnary { op: syn::UnOp::Not(_), expr, .. }) => is_untyped(expr),
        syn::Expr::Binary(syn::ExprBinary { left, op, right, .. }) => {
            is_untyped(left) && (matches!(op, BinOp::Shl(_) | BinOp::Shr(_)) || is_untyped(right))
        }
        _ => false,
    }
}
