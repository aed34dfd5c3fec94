//! What the RLWE OT uses and does not define: additively homomorphic encryption (appendix A.2 of
//! the paper that `rlwe` follows). A theorem must say what it assumes of it.

use super::packing::Slots;

/// An encryption of one plaintext.
pub type Ciphertext = Vec<u8>;

/// A scheme. The implementation's is BFV. Arithmetic is slot by slot, modulo a number that is at
/// least 2¹⁶. A secret key is the coins that generate it.
#[derive(Clone, Copy, Debug)]
#[allow(clippy::type_complexity, reason = "a signature reads best next to its description")]
pub struct Scheme {
    /// The paper's n: the slots in a plaintext.
    pub slots: usize,
    /// KGen: the public key that goes with a secret key.
    pub public_key: fn(&[u8]) -> Vec<u8>,
    /// Enc, given the secret key, a plaintext and coins. The paper gives it the public key, which
    /// makes the ciphertext longer and noisier.
    pub encrypt: fn(&[u8], &[usize], &[u8]) -> Ciphertext,
    /// ⊟: a plaintext minus a ciphertext.
    pub subtract: fn(&[usize], &[u8]) -> Ciphertext,
    /// ⊡: a plaintext times a ciphertext.
    pub multiply: fn(&[usize], &[u8]) -> Ciphertext,
    /// ⊞: the sum of two ciphertexts.
    pub add: fn(&[u8], &[u8]) -> Ciphertext,
    /// Appendix A.4, given the public key, a ciphertext and coins: re-randomises the ciphertext and
    /// floods its noise, so that it shows its plaintext and not how that was computed.
    pub sanitize: fn(&[u8], &[u8], &[u8]) -> Ciphertext,
    /// Dec, given the secret key and a sanitized ciphertext.
    pub decrypt: fn(&[u8], &[u8]) -> Slots,
}
