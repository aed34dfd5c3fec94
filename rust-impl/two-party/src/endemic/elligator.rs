//! Elligator 2 on Curve25519, with the non-square 2. curve25519-dalek exposes neither direction.

use crypto_bigint::modular::ConstMontyForm;
use crypto_bigint::{Choice, CtEq, CtGt, CtSelect, U256, const_monty_params};

use crate::points::Encoding;

const_monty_params!(
    Modulus,
    U256,
    "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed",
    "2²⁵⁵ − 19"
);

type Field = ConstMontyForm<Modulus, { U256::LIMBS }>;

const P: U256 = *Field::MODULUS.as_ref();
const A: Field = Field::new(&U256::from_u32(486_662));
const TWO: Field = Field::new(&U256::from_u32(2));
const ROOT_OF_MINUS_ONE: Field = Field::new(&U256::from_be_hex(
    "2b8324804fc1df0b2b4d00993dfbd7a72f431806ad2fe478c4ee1b274a0ea0b0",
));

/// The abscissa of the point that `r` represents.
pub fn point(r: &Encoding) -> Encoding {
    let w = -A * inverse(Field::ONE + TWO * decode(r).square());
    let (_, on_curve) = square_root(w * (w * (w + A) + Field::ONE));
    (-w - A).ct_select(&w, on_curve).retrieve().to_le_bytes().into()
}

/// One of the two representatives of a point of the curve, if it has any.
pub fn representative(u: &Encoding, second: subtle::Choice) -> Option<Encoding> {
    let u = decode(u);
    let w = (-u - A).ct_select(&u, Choice::from_u8_lsb(second.unwrap_u8()));
    let (r, is_square) = square_root(-(w + A) * inverse(TWO * w));
    let r = r.ct_select(&-r, r.retrieve().ct_gt(&P.shr_vartime(1)));
    (is_square & !r.ct_eq(&Field::ZERO)).to_bool().then(|| r.retrieve().to_le_bytes().into())
}

fn decode(bytes: &Encoding) -> Field {
    Field::new(&U256::from_le_slice(bytes))
}

fn inverse(x: Field) -> Field {
    x.invert().unwrap_or(Field::ZERO)
}

/// As p ≡ 5 (mod 8), the power (p + 3) / 8 of a square is a root of it or of its negative.
fn square_root(x: Field) -> (Field, Choice) {
    let candidate = x.pow(&P.shr_vartime(3).wrapping_add(&U256::ONE));
    let root = (candidate * ROOT_OF_MINUS_ONE).ct_select(&candidate, candidate.square().ct_eq(&x));
    (root, root.square().ct_eq(&x))
}
