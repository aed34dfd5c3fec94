//! BFV as the spec's scheme, written plainly and apart from the library's: on bytes, with the
//! flood and the noise as whole numbers.

use std::sync::{Arc, LazyLock};

use fhe::bfv::{BfvParameters, BfvParametersBuilder, Ciphertext, Encoding, Plaintext, SecretKey};
use fhe_math::rq::Representation::{self, Ntt, PowerBasis};
use fhe_math::rq::traits::TryConvertFrom;
use fhe_math::rq::{Context, Poly};
use fhe_rand::{CryptoRng, RngCore, impls};
use fhe_traits::{FheDecoder, FheDecrypter, FheEncoder};
use ot_spec::homomorphic::Scheme;

pub const N: usize = 16384;
pub const PRIMES: [u64; 2] = [(1 << 62) - 65535, (1 << 62) - 98303];
pub const SMALL_COINS: usize = N * 44 / 8;
pub const SECRET_COINS: usize = SMALL_COINS + ENCRYPT_COINS;
pub const ENCRYPT_COINS: usize = 32 + SMALL_COINS;
pub const SANITIZE_COINS: usize = 2 * SMALL_COINS + 16 * N;

static PARAMETERS: LazyLock<Arc<BfvParameters>> = LazyLock::new(|| {
    let mut builder = BfvParametersBuilder::new();
    builder.set_degree(N).set_plaintext_modulus(65537).set_moduli(&PRIMES).set_variance(11);
    builder.build_arc().unwrap()
});

pub const BFV: Scheme = Scheme {
    slots: N,
    public_key: |secret| encrypt(secret, &[], &secret[SMALL_COINS..]),
    encrypt,
    subtract: |slots, c| write(&(-read(c) + &plaintext(slots))),
    multiply: |slots, c| write(&(read(c) * &plaintext(slots))),
    add: |a, b| write(&(&read(a) + &read(b))),
    sanitize: |key, c, coins| {
        let mut sum = flooded(key, c, coins);
        sum.switch_down().unwrap();
        sum.iter_mut().for_each(|half| half.change_representation(PowerBasis));
        write(&sum)
    },
    decrypt: |secret, c| {
        let key = SecretKey::random(&PARAMETERS, &mut Playback(secret));
        let decrypted = key.try_decrypt(&read_reply(c)).unwrap();
        let slots = Vec::<u64>::try_decode(&decrypted, Encoding::simd()).unwrap();
        slots.into_iter().map(|slot| slot as usize).collect()
    },
};

fn encrypt(secret: &[u8], slots: &[usize], coins: &[u8]) -> Vec<u8> {
    let (seed, e) = coins.split_at(32);
    let b = &small(e, 0) - &(&expand(seed) * &small(secret, 0));
    let c = ciphertext(vec![b, expand(seed)]) + &plaintext(slots);
    [seed, &write(&c[..1])].concat()
}

/// `c` plus u·key + (0, e).
pub fn rerandomised(key: &[u8], c: &[u8], coins: &[u8]) -> Ciphertext {
    let (key, u, e) = (read(key), small(coins, 0), small(&coins[SMALL_COINS..], 0));
    &read(c) + &ciphertext(vec![&key[0] * &u, &(&key[1] * &u) + &e])
}

fn flooded(key: &[u8], c: &[u8], coins: &[u8]) -> Ciphertext {
    let words = coins[2 * SMALL_COINS..].as_chunks().0.iter();
    let flood = words.map(|&word| (u128::from_le_bytes(word) % (1 << 107)) as i128 - (1 << 106));
    let rows = PRIMES.map(|prime| flood.clone().map(move |x| x.rem_euclid(prime.into()) as u64));
    let mut sum = rerandomised(key, c, coins);
    sum[0] += &poly(rows.into_iter().flatten().collect(), 0, PowerBasis);
    sum
}

/// c₀ + c₁·s − Δm, with each coefficient nearest to zero.
pub fn noise(secret: &[u8], c: &Ciphertext, slots: &[usize]) -> Vec<i128> {
    let level = PARAMETERS.level_of_context(c[0].ctx()).unwrap();
    let of_zero = c - &encode(slots, level);
    let mut phase = &of_zero[0] + &(&of_zero[1] * &small(secret, level));
    phase.change_representation(PowerBasis);
    let modulus: i128 = ring(level).modulus().try_into().unwrap();
    let centred = |x: i128| if 2 * x > modulus { x - modulus } else { x };
    Vec::<num_bigint::BigUint>::from(&phase)
        .iter()
        .map(|x| centred(x.try_into().unwrap()))
        .collect()
}

pub fn read_reply(bytes: &[u8]) -> Ciphertext {
    ciphertext(bytes.chunks(8 * N).map(|half| poly(words(half), 1, PowerBasis)).collect())
}

/// A fresh ciphertext has a seed in place of its second half.
pub fn read(bytes: &[u8]) -> Ciphertext {
    let (seed, halves) = bytes.split_at(bytes.len() % (16 * N));
    let halves = halves.chunks(16 * N).map(|half| poly(words(half), 0, Ntt));
    ciphertext(halves.chain((!seed.is_empty()).then(|| expand(seed))).collect())
}

fn write(halves: &[Poly]) -> Vec<u8> {
    halves.iter().flat_map(Vec::<u64>::from).flat_map(u64::to_le_bytes).collect()
}

fn words(bytes: &[u8]) -> Vec<u64> {
    bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect()
}

fn poly(residues: Vec<u64>, level: usize, form: Representation) -> Poly {
    let mut poly = Poly::try_convert_from(residues, ring(level), false, form).unwrap();
    poly.change_representation(Ntt);
    poly
}

fn ring(level: usize) -> &'static Arc<Context> {
    PARAMETERS.context_at_level(level).unwrap()
}

fn expand(seed: &[u8]) -> Poly {
    Poly::random_from_seed(ring(0), Ntt, seed.try_into().unwrap())
}

fn small(coins: &[u8], level: usize) -> Poly {
    Poly::small(ring(level), Ntt, 11, &mut Playback(coins)).unwrap()
}

fn encode(slots: &[usize], level: usize) -> Plaintext {
    let slots = Vec::from_iter(slots.iter().map(|&slot| slot as u64));
    Plaintext::try_encode(&slots, Encoding::simd_at_level(level), &PARAMETERS).unwrap()
}

fn plaintext(slots: &[usize]) -> Plaintext {
    encode(slots, 0)
}

fn ciphertext(halves: Vec<Poly>) -> Ciphertext {
    Ciphertext::new(halves, &PARAMETERS).unwrap()
}

struct Playback<'a>(&'a [u8]);

impl RngCore for Playback<'_> {
    fn next_u32(&mut self) -> u32 {
        impls::next_u32_via_fill(self)
    }

    fn next_u64(&mut self) -> u64 {
        impls::next_u64_via_fill(self)
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        std::io::Read::read_exact(&mut self.0, bytes).unwrap();
    }
}

impl CryptoRng for Playback<'_> {}
