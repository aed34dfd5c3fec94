//! Points as they travel, and the checks on those that a peer sends.

use curve25519_dalek::ristretto::CompressedRistretto;
use curve25519_dalek::traits::IsIdentity;
use curve25519_dalek::{MontgomeryPoint, RistrettoPoint};

use crate::Error;
use crate::bytes::expect_len;

pub type Encoding = [u8; 32];

pub fn encoding(bytes: &[u8]) -> Result<Encoding, Error> {
    expect_len("a point", bytes.len(), 32)?;
    Ok(core::array::from_fn(|k| bytes[k]))
}

/// An element of ristretto255 other than the identity.
pub fn element(bytes: &Encoding) -> Result<RistrettoPoint, Error> {
    // An odd number is the negative of a canonical one.
    if !is_reduced(bytes) || bytes[0] & 1 == 1 {
        return Err(Error::NonCanonicalPoint);
    }
    let point = CompressedRistretto(*bytes).decompress().ok_or(Error::InvalidPoint)?;
    if point.is_identity() { Err(Error::IdentityPoint) } else { Ok(point) }
}

/// A point of Curve25519 or of its twist, whose order does not divide 8.
pub fn check_abscissa(bytes: &Encoding) -> Result<(), Error> {
    if !is_reduced(bytes) {
        return Err(Error::NonCanonicalPoint);
    }
    if ladder(&[8], bytes) == [0; 32] { Err(Error::IdentityPoint) } else { Ok(()) }
}

/// Takes the scalar as it is: neither clamped nor reduced.
pub fn ladder(scalar: &[u8], abscissa: &Encoding) -> Encoding {
    let bits = scalar.iter().rev().flat_map(|byte| (0..8).rev().map(move |k| byte >> k & 1 == 1));
    MontgomeryPoint(*abscissa).mul_bits_be(bits).0
}

/// Whether the number is below 2²⁵⁵ − 19.
fn is_reduced(bytes: &Encoding) -> bool {
    let mut modulus = [0xff; 32];
    (modulus[0], modulus[31]) = (0xed, 0x7f);
    bytes.iter().rev().lt(modulus.iter().rev())
}
