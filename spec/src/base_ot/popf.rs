//! The programmable-once public functions of *Batching Base Oblivious Transfers* by Ian McQuoid,
//! Mike Rosulek and Lawrence Roy (section 5).
//!
//! φ describes a function on one bit. Whoever makes it can choose its value at one input only.

use super::bytes::{WIDTH, widen};
use super::group::accepts_element;
use super::oracle::{Purpose, oracle_input, valid_session};
use super::primitives::Primitives;
use crate::common::message::xor;

/// The four constructions. A hash takes one as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Fig. 4, on strings.
    IdealCipher = 0,
    /// Fig. 5, on strings.
    EvenMansour = 1,
    /// Fig. 6.
    MasnyRindal = 2,
    /// Fig. 7, with F = GF(2²⁵⁶) and the encoding as ι.
    Feistel = 3,
}

/// The number of random bytes that `program` takes.
pub const COIN_BYTES: usize = 64;

/// One POPF, with its local setup.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Popf {
    /// The construction.
    pub kind: Kind,
    /// Whether its values are elements under addition. If not, they are 32 bytes under XOR.
    pub on_elements: bool,
    /// Makes its oracles local to one batch.
    pub session: Vec<u8>,
}

/// Whether this construction exists on these values.
pub fn valid_popf(f: &Popf) -> bool {
    valid_session(&f.session)
        && match f.kind {
            Kind::IdealCipher | Kind::EvenMansour => !f.on_elements,
            Kind::MasnyRindal | Kind::Feistel => true,
        }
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
    let input = oracle_input(Purpose::PopfMask, &f.session, if x { 1 } else { 0 }, u);
    sample(p, f, &(p.hash)(&input, COIN_BYTES))
}

/// The key under which the cipher is E(x, ·). Even–Mansour's Π is E(0, ·).
#[hax_lib::requires(valid_popf(f))]
pub fn cipher_key(p: &Primitives, f: &Popf, x: bool) -> Vec<u8> {
    (p.hash)(
        &oracle_input(Purpose::PopfCipher, &f.session, if x { 1 } else { 0 }, &[f.kind as u8]),
        WIDTH,
    )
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
    match f.kind {
        // φ = E(x, y).
        Kind::IdealCipher => (p.encipher)(&cipher_key(p, f, x), y),
        // φ = Π(y) ⊕ x.
        Kind::EvenMansour => add_if(&(p.encipher)(&cipher_key(p, f, false), y), &widen(1), x),
        // φ = (s₀, s₁). The other half is random, and sₓ is y less the mask that it gives.
        Kind::MasnyRindal => {
            let other = sample(p, f, coins);
            let own = remove(p, f, y, &mask(p, f, x, &other));
            if x { [other, own].concat() } else { [own, other].concat() }
        }
        // φ = (s, t). For a random u, t is y less the mask of u, and s = u − t·x.
        Kind::Feistel => {
            let u = &coins[0..WIDTH];
            let t = remove(p, f, y, &mask(p, f, x, u));
            [add_if(u, &t, x), t].concat()
        }
    }
}

/// Whether `phi` is well-formed.
pub fn accepts_phi(p: &Primitives, f: &Popf, phi: &[u8]) -> bool {
    match f.kind {
        Kind::IdealCipher | Kind::EvenMansour => phi.len() == WIDTH,
        Kind::MasnyRindal => {
            phi.len() == 2 * WIDTH
                && accepts_value(p, f, &phi[0..WIDTH])
                && accepts_value(p, f, &phi[WIDTH..2 * WIDTH])
        }
        Kind::Feistel => phi.len() == 2 * WIDTH && accepts_value(p, f, &phi[WIDTH..2 * WIDTH]),
    }
}

/// Eval: the value of `phi` at `x`.
#[hax_lib::requires(valid_popf(f) && accepts_phi(p, f, phi))]
pub fn eval(p: &Primitives, f: &Popf, phi: &[u8], x: bool) -> Vec<u8> {
    match f.kind {
        // E⁻¹(x, φ).
        Kind::IdealCipher => (p.decipher)(&cipher_key(p, f, x), phi),
        // Π⁻¹(φ ⊕ x).
        Kind::EvenMansour => (p.decipher)(&cipher_key(p, f, false), &add_if(phi, &widen(1), x)),
        // sₓ · Hₓ(s₁₋ₓ).
        Kind::MasnyRindal => {
            let (s_0, s_1) = (&phi[0..WIDTH], &phi[WIDTH..2 * WIDTH]);
            let (own, other) = if x { (s_1, s_0) } else { (s_0, s_1) };
            combine(p, f, own, &mask(p, f, x, other))
        }
        // t · Hₓ(s + t·x).
        Kind::Feistel => {
            let (s, t) = (&phi[0..WIDTH], &phi[WIDTH..2 * WIDTH]);
            combine(p, f, t, &mask(p, f, x, &add_if(s, t, x)))
        }
    }
}
