//! Lowers binary operators and ranges.

use syn::BinOp;

use crate::refuse;
use crate::scope::Scope;
use crate::tree::{Block, Partial, Term, Total, Type, Value};

const UNKNOWN: &str = "this operator is outside the subset";

/// The operator in `+=` and the like.
pub fn compound(op: BinOp) -> syn::Result<BinOp> {
    Ok(match op {
        BinOp::AddAssign(_) => BinOp::Add(Default::default()),
        BinOp::SubAssign(_) => BinOp::Sub(Default::default()),
        BinOp::MulAssign(_) => BinOp::Mul(Default::default()),
        BinOp::BitXorAssign(_) => BinOp::BitXor(Default::default()),
        _ => return refuse(op, "this statement is outside the subset"),
    })
}

impl Scope<'_> {
    pub fn binary(
        &mut self,
        binary: &syn::ExprBinary,
        expected: Option<&Type>,
    ) -> syn::Result<(Term, Type)> {
        let syn::ExprBinary { left, op, right, .. } = binary;
        let arithmetic = match op {
            BinOp::Add(_) => Partial::Add,
            BinOp::Sub(_) => Partial::Sub,
            BinOp::Mul(_) => Partial::Mul,
            BinOp::Div(_) => Partial::Div,
            BinOp::Rem(_) => Partial::Rem,
            BinOp::Shl(_) => Partial::Shl,
            BinOp::Shr(_) => Partial::Shr,
            BinOp::And(_) | BinOp::Or(_) => return Ok((self.lazy(binary)?, Type::Bool)),
            BinOp::BitXor(_) => {
                let (a, b, ty) = self.operands(left, right, expected)?;
                let xor = match ty.unfolded() {
                    Type::Bool => Total::XorBool,
                    Type::U8 => Total::XorU8,
                    _ => return refuse(binary, "`^` is only for `bool` and `u8`"),
                };
                return Ok((Term::Value(Value::Total(xor, vec![a, b])), ty));
            }
            BinOp::BitAnd(_) | BinOp::BitOr(_) => return refuse(op, UNKNOWN),
            _ => return Ok((Term::Value(self.comparison(binary)?), Type::Bool)),
        };
        let (a, b, ty) = if matches!(arithmetic, Partial::Shl | Partial::Shr) {
            // Rust does not tie the amount's type to the result's. A bare literal is then an
            // `i32`, where a large one would wrap around.
            let (a, ty) = self.value(left, expected)?;
            let bare = matches!(&**right, syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(k), .. })
                if k.base10_parse::<i32>().is_ok());
            let (b, amount) = self.value(right, bare.then_some(&Type::Usize))?;
            require_usize(right, &amount)?;
            (a, b, ty)
        } else {
            self.operands(left, right, expected)?
        };
        require_usize(binary, &ty)?;
        let folded = fold(arithmetic, &a, &b).map(|number| Term::Value(Value::Usize(number)));
        Ok((folded.unwrap_or(Term::Partial(arithmetic, vec![a, b])), ty))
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
            Type::Usize => [a, b],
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
    ) -> syn::Result<(Value, Value)> {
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
        require_usize(range, &ty)?;
        Ok((from, to))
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
        syn::Expr::Paren(inner) => is_untyped(&inner.expr),
        syn::Expr::Binary(syn::ExprBinary { left, op, right, .. }) => {
            is_untyped(left) && (matches!(op, BinOp::Shl(_) | BinOp::Shr(_)) || is_untyped(right))
        }
        _ => false,
    }
}

fn require_usize(source: impl syn::spanned::Spanned, ty: &Type) -> syn::Result<()> {
    if *ty.unfolded() == Type::Usize {
        Ok(())
    } else {
        refuse(source, "arithmetic and ranges are only on `usize`")
    }
}

/// Arithmetic on two literals, so that a constant can be written as `(1 << 26) + 1`.
fn fold(op: Partial, a: &Value, b: &Value) -> Option<u64> {
    let (&Value::Usize(a), &Value::Usize(b)) = (a, b) else { return None };
    match op {
        Partial::Add => a.checked_add(b),
        Partial::Sub => a.checked_sub(b),
        Partial::Mul => a.checked_mul(b),
        Partial::Shl => a.checked_shl(b.try_into().ok()?),
        _ => None,
    }
}
