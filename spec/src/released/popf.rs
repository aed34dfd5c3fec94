//! [`crate::base_ot::popf`], on codes.

pub use spec::*;

use super::forward::forward;
use super::primitives::Primitives;
use crate::base_ot::popf as spec;

/// [`Kind::IdealCipher`].
pub const IDEAL_CIPHER: u8 = Kind::IdealCipher as u8;
/// [`Kind::EvenMansour`].
pub const EVEN_MANSOUR: u8 = Kind::EvenMansour as u8;
/// [`Kind::MasnyRindal`].
pub const MASNY_RINDAL: u8 = Kind::MasnyRindal as u8;
/// [`Kind::Feistel`].
pub const FEISTEL: u8 = Kind::Feistel as u8;

/// One POPF, with a code for its construction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the fields are the specification's")]
pub struct Popf {
    pub kind: u8,
    pub on_elements: bool,
    pub session: Vec<u8>,
}

/// To `accepts_phi`, which has no precondition, an unknown code is Masny and Rindal's.
pub(super) fn decode(kind: u8) -> Kind {
    match kind {
        IDEAL_CIPHER => Kind::IdealCipher,
        EVEN_MANSOUR => Kind::EvenMansour,
        FEISTEL => Kind::Feistel,
        _ => Kind::MasnyRindal,
    }
}

forward! {
    f => &spec::Popf { kind: decode(f.kind), on_elements: f.on_elements, session: f.session.clone() };
    fn valid_popf(f: &Popf) -> bool where f.kind <= FEISTEL;
    fn accepts_value(p: &Primitives, f: &Popf, bytes: &[u8]) -> bool;
    fn combine(p: &Primitives, f: &Popf, a: &[u8], b: &[u8]) -> Vec<u8>;
    fn remove(p: &Primitives, f: &Popf, a: &[u8], b: &[u8]) -> Vec<u8>;
    fn sample(p: &Primitives, f: &Popf, bytes: &[u8]) -> Vec<u8>;
    fn mask(p: &Primitives, f: &Popf, x: bool, u: &[u8]) -> Vec<u8>;
    fn cipher_key(p: &Primitives, f: &Popf, x: bool) -> Vec<u8>;
    fn valid_program(p: &Primitives, f: &Popf, y: &[u8], coins: &[u8]) -> bool
        where f.kind <= FEISTEL;
    fn program(p: &Primitives, f: &Popf, x: bool, y: &[u8], coins: &[u8]) -> Vec<u8>;
    fn accepts_phi(p: &Primitives, f: &Popf, phi: &[u8]) -> bool;
    fn eval(p: &Primitives, f: &Popf, phi: &[u8], x: bool) -> Vec<u8>;
}
