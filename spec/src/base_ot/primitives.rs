//! What the two-party protocols use and do not define. A theorem must say what it assumes of each.

use crate::common::seed::Cipher;

/// An element of ristretto255 (RFC 9496), as its encoding.
pub type Element = Vec<u8>;

/// The u-coordinate of a point on Curve25519 or on its twist (RFC 7748). Infinity has u = 0.
pub type Abscissa = Vec<u8>;

/// Each primitive, with the instance that the implementation and the vectors use.
///
/// Scalars, elements, abscissas and the blocks of the wide cipher have 32 bytes. Numbers are
/// little-endian. Any 32 bytes are a scalar: none is clamped.
#[derive(Clone, Copy, Debug)]
#[allow(clippy::type_complexity, reason = "a signature reads best next to its description")]
pub struct Primitives {
    /// BLAKE3 of the input, with as many bytes of output as asked for. It is the random oracle.
    pub hash: fn(&[u8], usize) -> Vec<u8>,
    /// SHA-256.
    pub sha256: fn(&[u8]) -> Vec<u8>,
    /// AES-128 or AES-256, by the length of the key.
    pub aes: Cipher,
    /// POLYVAL (RFC 8452), under a key, of whole 16-byte blocks. It is linear in the blocks.
    pub polyval: fn(&[u8], &[u8]) -> Vec<u8>,
    /// Threefish-256 with a zero tweak, given a key and a block. It is the ideal cipher.
    pub encipher: fn(&[u8], &[u8]) -> Vec<u8>,
    /// The inverse of `encipher`.
    pub decipher: fn(&[u8], &[u8]) -> Vec<u8>,

    /// Whether 32 bytes are the canonical encoding of an element. The identity's is all zeros.
    pub is_element: fn(&[u8]) -> bool,
    /// The sum of two elements.
    pub add: fn(&[u8], &[u8]) -> Element,
    /// The first element minus the second.
    pub sub: fn(&[u8], &[u8]) -> Element,
    /// A scalar times an element.
    pub mul: fn(&[u8], &[u8]) -> Element,
    /// A scalar times the generator.
    pub mul_base: fn(&[u8]) -> Element,
    /// The element that RFC 9496 derives from 64 uniform bytes.
    pub derive_element: fn(&[u8]) -> Element,

    /// The Montgomery ladder: a scalar times a point of the curve or of the twist.
    pub ladder: fn(&[u8], &[u8]) -> Abscissa,
    /// Elligator 2 with the non-square 2: the point that a number below 2²⁵⁴ represents.
    pub elligator: fn(&[u8]) -> Abscissa,
    /// The representative of u below p/2, or no bytes if u has none. Its square is
    /// −(u + A) / 2u if the flag is set, and −u / 2(u + A) if not.
    pub representative: fn(&[u8], bool) -> Vec<u8>,
}
