//! BFV, by the `fhe` crate, with two things that it lacks: circuit privacy, and encryption that
//! takes all its coins from the caller.

use std::sync::LazyLock;

use fhe::bfv::{self, Ciphertext, Encoding, Plaintext};
use fhe_math::rq::traits::TryConvertFrom;
use fhe_math::rq::{Poly, Representation};
use fhe_traits::{FheDecoder, FheDecrypter, FheEncoder};
use verified_ot::rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use super::encoding::{Seed, expand, read_fresh, read_sanitized, write_fresh, write_sanitized};
use super::packing::Slots;
use super::parameters::{BFV, DEGREE, FITS, FLOOD_BITS, VARIANCE, full_ring};
use super::tape::{SMALL_BYTES, Tape};
use crate::Error;

pub struct SecretKey {
    decrypter: bfv::SecretKey,
    s: Zeroizing<Poly>,
}

impl SecretKey {
    pub fn random(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        let mut tape = Tape::draw(SMALL_BYTES, rng)?;
        let decrypter = bfv::SecretKey::random(&BFV, &mut tape);
        // `fhe` does not show a key's polynomial, but the same coins give the same one.
        tape.rewind();
        Ok(Self { decrypter, s: small(Representation::Ntt, &mut tape) })
    }

    /// A public key is an encryption of zero.
    pub fn public_key(&self, rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Vec<u8>, Error> {
        self.encrypt(&[], rng)
    }

    /// (Δm + e − a·s, a), with a as its seed.
    pub fn encrypt(
        &self,
        slots: &[u64],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Vec<u8>, Error> {
        let mut tape = Tape::draw(size_of::<Seed>() + SMALL_BYTES, rng)?;
        let seed = tape.next();
        let a = expand(seed);
        let mut b = small(Representation::Ntt, &mut tape);
        *b -= &Zeroizing::new(&a * &*self.s);
        let of_zero = ciphertext(vec![core::mem::take(&mut b), a]);
        Ok(write_fresh(seed, &(of_zero + &plaintext(slots))[0]))
    }

    pub fn decrypt(&self, reply: &[u8]) -> Result<Slots, Error> {
        let mut halves = read_sanitized(reply)?;
        halves.iter_mut().for_each(|half| half.change_representation(Representation::Ntt));
        let decrypted = self.decrypter.try_decrypt(&ciphertext(halves)).expect(FITS);
        Ok(Vec::try_decode(&decrypted, Encoding::simd()).expect(FITS).into())
    }
}

/// An encryption of m₀·(1 − b) + m₁·b, from one of b. It gives both messages away until it is
/// sanitized.
pub fn select(query: &[u8], m_0: &[u64], m_1: &[u64]) -> Result<Selection, Error> {
    static ONES: LazyLock<Ciphertext> = LazyLock::new(|| {
        let zero = ciphertext(vec![Poly::zero(full_ring(), Representation::Ntt); 2]);
        let mut ones = zero + &plaintext(&vec![1; DEGREE]);
        // Adding a plaintext turns this on, and it would spread to the products.
        ones.iter_mut().for_each(Poly::disallow_variable_time_computations);
        ones
    });

    let c_b = ciphertext(read_fresh("the query", query)?.into());
    let mut c_0 = Selection((&*ONES - &c_b) * &plaintext(m_0));
    let c_1 = Selection(c_b * &plaintext(m_1));
    c_0.0 += &c_1.0;
    Ok(c_0)
}

/// A ciphertext that is wiped on drop.
pub struct Selection(Ciphertext);

impl Drop for Selection {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(zeroize::Zeroize::zeroize);
    }
}

pub struct PublicKey([Poly; 2]);

impl PublicKey {
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        read_fresh("the public key", bytes).map(Self)
    }

    /// Adds a fresh encryption of zero, u·key + (flood, e), and then drops a prime.
    pub fn sanitize(
        &self,
        mut selection: Selection,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Vec<u8>, Error> {
        let mut tape = Tape::draw(2 * SMALL_BYTES + size_of::<u128>() * DEGREE, rng)?;
        let u = small(Representation::Ntt, &mut tape);
        let e = small(Representation::PowerBasis, &mut tape);
        let noises = [flood(&mut tape), e];
        for ((half, key), noise) in selection.0.iter_mut().zip(&self.0).zip(noises) {
            *half += &Zeroizing::new(key * &*u);
            half.change_representation(Representation::PowerBasis);
            *half += &noise;
            half.switch_down().expect(FITS);
        }
        Ok(write_sanitized(&selection.0))
    }
}

fn flood(tape: &mut Tape) -> Zeroizing<Poly> {
    let primes = full_ring().moduli_operators();
    let centres = [0, 1].map(|row| primes[row].reduce_u128(1 << (FLOOD_BITS - 1)));
    let mut residues = vec![0; centres.len() * DEGREE];
    for k in 0..DEGREE {
        let number = u128::from_le_bytes(tape.next()) % (1 << FLOOD_BITS);
        for (row, (prime, centre)) in primes.iter().zip(centres).enumerate() {
            residues[row * DEGREE + k] = prime.sub(prime.reduce_u128(number), centre);
        }
    }
    let flood = Poly::try_convert_from(residues, full_ring(), false, Representation::PowerBasis);
    flood.expect(FITS).into()
}

fn small(form: Representation, tape: &mut Tape) -> Zeroizing<Poly> {
    Poly::small(full_ring(), form, VARIANCE, tape).expect(FITS).into()
}

fn plaintext(slots: &[u64]) -> Plaintext {
    Plaintext::try_encode(slots, Encoding::simd(), &BFV).expect(FITS)
}

fn ciphertext(halves: Vec<Poly>) -> Ciphertext {
    Ciphertext::new(halves, &BFV).expect(FITS)
}
