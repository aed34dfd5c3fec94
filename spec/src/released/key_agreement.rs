//! [`crate::base_ot::key_agreement`], on codes.

pub use spec::*;

use super::forward::forward;
use super::primitives::Primitives;
use crate::base_ot::key_agreement as spec;

/// [`Agreement::DiffieHellman`].
pub const DIFFIE_HELLMAN: u8 = Agreement::DiffieHellman as u8;
/// [`Agreement::Elligator`].
pub const ELLIGATOR: u8 = Agreement::Elligator as u8;
/// [`Agreement::Moeller`].
pub const MOELLER: u8 = Agreement::Moeller as u8;

pub(super) fn decode(agreement: u8) -> Agreement {
    match agreement {
        DIFFIE_HELLMAN => Agreement::DiffieHellman,
        ELLIGATOR => Agreement::Elligator,
        _ => Agreement::Moeller,
    }
}

/// Whether `agreement` is one of the three, and `a` is a scalar.
pub fn valid_scalar(agreement: u8, a: &[u8]) -> bool {
    agreement <= MOELLER && spec::valid_scalar(a)
}

forward! {
    agreement => decode(agreement);
    fn message_1(p: &Primitives, agreement: u8, a: &[u8]) -> Vec<u8>;
    fn accepts_message_1(p: &Primitives, agreement: u8, m_1: &[u8]) -> bool;
    fn valid_secret(p: &Primitives, agreement: u8, secret: &Secret) -> bool
        where agreement <= MOELLER;
    fn message_2(p: &Primitives, agreement: u8, secret: &Secret) -> Vec<u8>;
    fn accepts_message_2(p: &Primitives, agreement: u8, m_2: &[u8]) -> bool;
    fn shared_1(p: &Primitives, agreement: u8, a: &[u8], m_2: &[u8]) -> Vec<u8>;
    fn shared_2(p: &Primitives, agreement: u8, secret: &Secret, m_1: &[u8]) -> Vec<u8>;
}
