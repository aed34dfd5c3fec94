//! What a party checks of a point that it is sent.

use super::bytes::{WIDTH, equal, is_zero, widen};
use super::primitives::Primitives;

/// Whether `bytes` is the one encoding of an element other than the identity.
pub fn accepts_element(p: &Primitives, bytes: &[u8]) -> bool {
    bytes.len() == WIDTH && (p.is_element)(bytes) && !is_zero(bytes)
}

/// Whether `accepts_element` holds of each.
pub fn accepts_elements(p: &Primitives, list: &[Vec<u8>]) -> bool {
    list.iter().all(|bytes| accepts_element(p, bytes))
}

/// Whether `bytes` is the one encoding of an abscissa, and its point's order does not divide 8.
pub fn accepts_abscissa(p: &Primitives, bytes: &[u8]) -> bool {
    bytes.len() == WIDTH
        && equal(&(p.ladder)(&widen(1), bytes), bytes)
        && !is_zero(&(p.ladder)(&widen(8), bytes))
}
