//! Ciphertexts as bytes: residues in eight bytes each, the lowest first, prime after prime.
//!
//! The format of `fhe` is not used, since it checks no residue and lets a peer turn on variable-time
//! arithmetic.

use std::sync::Arc;

use fhe_math::rq::traits::TryConvertFrom;
use fhe_math::rq::{Context, Poly, Representation};

use super::parameters::{DEGREE, FITS, MODULI, full_ring, reply_ring};
use crate::Error;
use crate::bytes::expect_len;

pub type Seed = [u8; 32];

/// The seed of the uniform half, and the other half in NTT form.
pub const FRESH_BYTES: usize = size_of::<Seed>() + MODULI.len() * 8 * DEGREE;

/// The coefficients of both halves, modulo one prime.
pub const SANITIZED_BYTES: usize = 2 * 8 * DEGREE;

pub fn expand(seed: Seed) -> Poly {
    Poly::random_from_seed(full_ring(), Representation::Ntt, seed)
}

pub fn write_fresh(seed: Seed, c_0: &Poly) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(FRESH_BYTES);
    bytes.extend(seed);
    write(c_0, &mut bytes);
    bytes
}

pub fn read_fresh(what: &'static str, bytes: &[u8]) -> Result<[Poly; 2], Error> {
    expect_len(what, bytes.len(), FRESH_BYTES)?;
    let (seed, c_0) = bytes.split_first_chunk().expect(FITS);
    Ok([read(c_0, full_ring(), Representation::Ntt)?, expand(*seed)])
}

pub fn write_sanitized(halves: &[Poly]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(SANITIZED_BYTES);
    halves.iter().for_each(|half| write(half, &mut bytes));
    bytes
}

pub fn read_sanitized(bytes: &[u8]) -> Result<Vec<Poly>, Error> {
    expect_len("the reply", bytes.len(), SANITIZED_BYTES)?;
    let halves = bytes.chunks(SANITIZED_BYTES / 2);
    halves.map(|half| read(half, reply_ring(), Representation::PowerBasis)).collect()
}

fn write(poly: &Poly, bytes: &mut Vec<u8>) {
    let residues = poly.coefficients().to_slice().expect(FITS);
    bytes.extend(residues.iter().flat_map(|residue| residue.to_le_bytes()));
}

fn read(bytes: &[u8], ring: &Arc<Context>, form: Representation) -> Result<Poly, Error> {
    let residues = Vec::from_iter(bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)));
    let mut rows = residues.chunks(DEGREE).zip(MODULI);
    if rows.any(|(row, prime)| row.iter().any(|&residue| residue >= prime)) {
        return Err(Error::InvalidCiphertext);
    }
    Ok(Poly::try_convert_from(residues, ring, false, form).expect(FITS))
}
