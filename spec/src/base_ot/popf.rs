//! The programmable-once public functions of *Batching Base Oblivious Transfers* by Ian McQuoid,
//! Mike Rosulek and Lawrence Roy (section 5).
//!
//! φ describes a function on one bit. Whoever makes it can choose its value at one input only.

use super::bytes::{WIDTH, widen};
use super::group::accepts_element;
use super::oracle::{POPF_CIPHER, POPF_MASK, oracle_input, valid_session};
use super::primitives::Primitives;
use crate::common::message::xor;

/// Fig. 4, on strings.
pub const IDEAL_CIPHER: u8 = 0;
/// Fig. 5, on strings.
pub const EVEN_MANSOUR: u8 = 1;
/// Fig. 6.
pub const MASNY_RINDAL: u8 = 2;
/// Fig. 7, with F = GF(2²⁵⁶) and the encoding as ι.
pub const FEISTEL: u8 = 3;

/// The number of random bytes that `program` takes.
pub const COIN_BYTES: usize = 64;

/// One POPF, with its local setup.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Popf {
    /// One of the four constructions.
    pub kind: u8,
    /// Whether its values are elements under addition. If not, they are 32 bytes under XOR.
    pub on_elements: bool,
    /// Makes its oracles local to one batch.
    pub session: Vec<u8>,
}

/// Whether this construction exists on these values.
pub fn valid_popf(f: &Popf) -> bool {
    valid_session(&f.session) && f.kind <= FEISTEL && (f.kind >= MASNY_RINDAL || !f.on_elements)
}

/// Whether `bytes` is one of its values. The identity is refused.
pub fn accepts_value(p: &Primitives, f: &Popf, bytes: &[u8]) -> bool {
    if f.on_elements { accepts_element(p, bytes) } else { bytes.len() == WIDTH }
}

/// The paper's a · b.
#[hax_lib::requires(accepts_value(p, f, a) && accepts_value(p, f, b))]
pub fn combine(p: &Primitives, f: &Popf, a: &[u8], b: &[u8]) -> Vec<u8> {
    if f.on_elements { (p.add)(a, b) } else { xor(a, b) }
}

/// The paper's a · b⁻¹.
#[hax_lib::requires(accepts_value(p, f, a) && accepts_value(p, f, b))]
pub fn remove(p: &Primitives, f: &Popf, a: &[u8], b: &[u8]) -> Vec<u8> {
    if f.on_elements { (p.sub)(a, b) } else { xor(a, b) }
}

/// A uniform value, from uniform bytes.
#[hax_lib::requires(bytes.len() == COIN_BYTES)]
pub fn sample(p: &Primitives, f: &Popf, bytes: &[u8]) -> Vec<u8> {
    if f.on_elements { (p.derive_element)(bytes) } else { bytes[0..WIDTH].to_vec() }
}

/// The random oracle Hₓ(u).
#[hax_lib::requires(valid_popf(f))]
pub fn mask(p: &Primitives, f: &Popf, x: bool, u: &[u8]) -> Vec<u8> {
    let input = oracle_input(POPF_MASK, &f.session, if x { 1 } else { 0 }, u);
    sample(p, f, &(p.hash)(&input, COIN_BYTES))
}

/// The key under which the cipher is E(x, ·). Even–Mansour's Π is E(0, ·).
#[hax_lib::requires(valid_popf(f))]
pub fn cipher_key(p: &Primitives, f: &Popf, x: bool) -> Vec<u8> {
    (p.hash)(&oracle_input(POPF_CIPHER, &f.session, if x { 1 } else { 0 }, &[f.kind]), WIDTH)
}

/// s + t·x, in F.
#[hax_lib::requires(s.len() == WIDTH && t.len() == WIDTH)]
pub fn add_if(s: &[u8], t: &[u8], x: bool) -> Vec<u8> {
    if x { xor(s, t) } else { s.to_vec() }
}

/// Whether `y` is a value and there are enough coins.
pub fn valid_program(p: &Primitives, f: &Popf, y: &[u8], coins: &[u8]) -> bool {
    valid_popf(f) && accepts_value(p, f, y) && coins.len() == COIN_BYTES
}

/// Program: a φ whose value at `x` is `y`.
#[hax_lib::requires(valid_program(p, f, y, coins))]
pub fn program(p: &Primitives, f: &Popf, x: bool, y: &[u8], coins: &[u8]) -> Vec<u8> {
    if f.kind == IDEAL_CIPHER {
        (p.encipher)(&cipher_key(p, f, x), y)
    } else if f.kind == EVEN_MANSOUR {
        add_if(&(p.encipher)(&cipher_key(p, f, false), y), &widen(1), x)
    } else if f.kind == MASNY_RINDAL {
        let other = sample(p, f, coins);
        let own = remove(p, f, y, &mask(p, f, x, &other));
        if x { [other, own].concat() } else { [own, other].concat() }
    } else {
        let u = &coins[0..WIDTH];
        let t = remove(p, f, y, &mask(p, f, x, u));
        [add_if(u, &t, x), t].concat()
    }
}

/// Whether `phi` is well-formed.
pub fn accepts_phi(p: &Primitives, f: &Popf, phi: &[u8]) -> bool {
    if f.kind == IDEAL_CIPHER || f.kind == EVEN_MANSOUR {
        phi.len() == WIDTH
    } else {
        phi.len() == 2 * WIDTH
            && (f.kind == FEISTEL || accepts_value(p, f, &phi[0..WIDTH]))
            && accepts_value(p, f, &phi[WIDTH..2 * WIDTH])
    }
}

/// Eval: the value of `phi` at `x`.
#[hax_lib::requires(valid_popf(f) && accepts_phi(p, f, phi))]
pub fn eval(p: &Primitives, f: &Popf, phi: &[u8], x: bool) -> Vec<u8> {
    if f.kind == IDEAL_CIPHER {
        (p.decipher)(&cipher_key(p, f, x), phi)
    } else if f.kind == EVEN_MANSOUR {
        (p.decipher)(&cipher_key(p, f, false), &add_if(phi, &widen(1), x))
    } else if f.kind == MASNY_RINDAL {
        let (s_0, s_1) = (&phi[0..WIDTH], &phi[WIDTH..2 * WIDTH]);
        let (own, other) = if x { (s_1, s_0) } else { (s_0, s_1) };
        combine(p, f, own, &mask(p, f, x, other))
    } else {
        let (s, t) = (&phi[0..WIDTH], &phi[WIDTH..2 * WIDTH]);
        combine(p, f, t, &mask(p, f, x, &add_if(s, t, x)))
    }
}
