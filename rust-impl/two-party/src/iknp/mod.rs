//! IKNP extension: any number of 1-of-2 OTs from κ = 128 or 256 base OTs.
//!
//! The base OTs are random OTs of 32-byte seeds, by any protocol, with the roles reversed: this
//! [`Sender`] is their receiver, with random choices. The types here hold only against a receiver
//! that follows the protocol. [`two_round`] is designed for one that cheats.
//!
//! Run new base OTs for each extension: seeds that serve twice give the choices away, whatever the
//! session. So make a receiver with [`Receiver::on_simplest`], [`Receiver::on_endemic`] or
//! [`Receiver::with_fresh_seeds`], which take no seeds from outside.
//!
//! At κ = 128 the sender has about 128 − log₂ B bits of security, where B is the number of OTs times
//! the 16-byte blocks in a key: 100 bits for 2²⁸ OTs of 16 bytes.
//!
//! The OTs go in [`Segment`]s. For each, the receiver sends a request. The sender adds its keys to
//! a buffer: to zeros for random OT, or to its messages, which it then sends.
//!
//! ```
//! use verified_ot::DefaultRng;
//! use verified_ot_two_party::{Session, iknp, simplest};
//!
//! let mut rng = DefaultRng::new()?;
//! let session = Session::random(&mut rng)?;
//! let delta = iknp::Delta::random(128, &mut rng)?;
//! let bits: Vec<usize> = delta.bits().iter().map(|&bit| bit.into()).collect();
//! let (base_sender, s) = simplest::Sender::new(session, &mut rng)?;
//! let (base_receiver, r) = simplest::Receiver::new(session, &s, 2, &bits, &mut rng)?;
//!
//! let plan = iknp::Plan::new(session, 2, 3)?; // two OTs of three bytes
//! let mut sender = iknp::Sender::new(plan, delta, &base_receiver.keys(32)?)?;
//! let mut receiver = iknp::Receiver::on_simplest(plan, 128, base_sender, &r)?;
//!
//! let (choices, mut pairs, mut output) = ([true, false], *b"antbeecatdog", [0; 6]);
//! let request = receiver.choose(&choices, &mut output)?;
//! sender.encrypt(request, &mut pairs)?;
//! iknp::decrypt(&choices, &pairs, &mut output)?;
//! assert_eq!(&output, b"beecat");
//! # Ok::<(), verified_ot_two_party::Error>(())
//! ```

pub mod two_round;

mod matrix;
mod plan;
mod row_hash;
mod seeds;

use aes::Aes256Enc;
use aes::cipher::KeyInit;
use verified_ot::rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use self::matrix::{Counters, Matrix};
use self::plan::Progress;
pub use self::plan::{Plan, Segment};
pub(crate) use self::plan::{requests_len, segments};
use self::row_hash::RowHash;
use crate::Error;
use crate::bytes::{choice, expect_len, pack, random, xor_into, xor_into_if};

pub(crate) const SEED_BYTES: usize = 32;

/// The sender's secret s: its choices in the base OTs. It serves one [`Sender`].
pub struct Delta(Zeroizing<Vec<bool>>);

impl Delta {
    /// Draws `kappa` bits.
    ///
    /// # Errors
    /// If `kappa` is neither 128 nor 256, or `rng` fails.
    pub fn random(kappa: usize, rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        let mut bits = Zeroizing::new(Vec::with_capacity(check_kappa(kappa)?));
        while bits.len() < kappa {
            let block = random::<16>(rng)?;
            bits.extend((0..128).map(|j| block[j / 8] >> (j % 8) & 1 == 1));
        }
        Ok(Self(bits))
    }

    /// The choice for each base OT.
    pub fn bits(&self) -> &[bool] {
        &self.0
    }
}

/// Answers the receiver's requests, in order.
pub struct Sender {
    progress: Progress,
    delta: Delta,
    generators: Vec<Aes256Enc>,
    q: Matrix,
    hash: RowHash,
}

impl Sender {
    /// `seeds` are the keys that `delta` chose in the base OTs. Those of an earlier run fit no
    /// new `delta`: the receiver would then get neither key of any OT.
    ///
    /// # Errors
    /// If there is not one seed for each bit of `delta`.
    pub fn new(plan: Plan, delta: Delta, seeds: &[u8]) -> Result<Self, Error> {
        let kappa = delta.0.len();
        expect_len("seeds", seeds.len(), SEED_BYTES * kappa)?;
        let (q, hash) = (Matrix::new(kappa), RowHash::for_sender(plan, &delta.0));
        Ok(Self {
            progress: Progress::new(plan, kappa),
            generators: generators(seeds),
            delta,
            q,
            hash,
        })
    }

    /// The sizes of the next step, if there is one.
    pub fn next_segment(&self) -> Option<Segment> {
        self.progress.next()
    }

    /// Adds the two keys of each OT in the next segment to `pairs`.
    ///
    /// # Errors
    /// If no segment is left, or a length is not that segment's.
    pub fn encrypt(&mut self, request: &[u8], pairs: &mut [u8]) -> Result<(), Error> {
        let segment = self.load(request, pairs)?;
        self.hash.add_keys(&self.q, segment.ots(), pairs);
        Ok(())
    }

    /// Makes the matrix Q of the next segment.
    fn load(&mut self, request: &[u8], pairs: &[u8]) -> Result<Segment, Error> {
        let segment = self.progress.peek()?;
        expect_len("the request", request.len(), segment.request_len())?;
        expect_len("messages", pairs.len(), segment.ots().len() * 2 * self.progress.length())?;
        self.progress.advance();
        let counters = Counters::new(&segment);
        let corrections = request.chunks(segment.column_len).zip(self.delta.bits());
        for ((q, generator), (u, &s)) in
            self.q.columns_mut(&segment).zip(&self.generators).zip(corrections)
        {
            counters.stretch(generator, q);
            xor_into_if(choice(s), q, u);
        }
        Ok(segment)
    }
}

/// Makes a request for each segment, in order.
pub struct Receiver {
    progress: Progress,
    generators: Vec<Aes256Enc>,
    t: Matrix,
    hash: RowHash,
    r: Zeroizing<Vec<u8>>,
    request: Vec<u8>,
}

impl Receiver {
    fn from_seeds(plan: Plan, seeds: &[u8]) -> Result<Self, Error> {
        let kappa = check_kappa(seeds.len() / (2 * SEED_BYTES))?;
        expect_len("seeds", seeds.len(), 2 * SEED_BYTES * kappa)?;
        Ok(Self {
            progress: Progress::new(plan, kappa),
            generators: generators(seeds),
            t: Matrix::new(kappa),
            hash: RowHash::for_receiver(plan, kappa),
            r: vec![0; plan::LONGEST_COLUMN].into(),
            request: Vec::new(),
        })
    }

    /// The sizes of the next step, if there is one.
    pub fn next_segment(&self) -> Option<Segment> {
        self.progress.next()
    }

    /// Writes the chosen key of each OT in the next segment to `keys`. Returns the request.
    ///
    /// # Errors
    /// If no segment is left, or a length is not that segment's.
    pub fn choose(&mut self, choices: &[bool], keys: &mut [u8]) -> Result<&[u8], Error> {
        self.correct(choices, &[], keys)?;
        Ok(&self.request)
    }

    /// Makes T, the keys and the corrections. The column of choices ends in `blind`.
    fn correct(
        &mut self,
        choices: &[bool],
        blind: &[u8],
        keys: &mut [u8],
    ) -> Result<Segment, Error> {
        let segment = self.progress.peek()?;
        expect_len("choices", choices.len(), segment.ots().len())?;
        expect_len("room for keys", keys.len(), choices.len() * self.progress.length())?;
        self.progress.advance();
        let r = &mut self.r[..segment.column_len];
        pack(choices, r);
        r[segment.column_len - blind.len()..].copy_from_slice(blind);

        let counters = Counters::new(&segment);
        self.request.resize(segment.request_len(), 0);
        let columns = self.t.columns_mut(&segment).zip(self.request.chunks_mut(r.len()));
        for ((t, u), pair) in columns.zip(self.generators.chunks(2)) {
            counters.stretch(&pair[0], t);
            counters.stretch(&pair[1], u);
            xor_into(u, t);
            xor_into(u, r);
        }
        keys.fill(0);
        self.hash.add_keys(&self.t, segment.ots(), keys);
        Ok(segment)
    }
}

/// Turns the receiver's `keys` into the chosen messages, given the sender's encrypted `pairs`. It
/// reads both halves of each.
///
/// # Errors
/// If there is not one key and one pair of its length for each choice.
pub fn decrypt(choices: &[bool], pairs: &[u8], keys: &mut [u8]) -> Result<(), Error> {
    #[inline(always)]
    fn kernel(length: usize, choices: &[bool], pairs: &[u8], keys: &mut [u8]) {
        let each = keys.chunks_exact_mut(length).zip(pairs.chunks_exact(2 * length));
        for ((key, pair), &c) in each.zip(choices) {
            let mask = choice(c).unwrap_u8().wrapping_neg();
            for ((key, first), second) in key.iter_mut().zip(pair).zip(&pair[length..]) {
                *key ^= first ^ (mask & (first ^ second));
            }
        }
    }

    let length =
        verified_ot::Shape::new(choices.len(), keys.len() / choices.len().max(1))?.length();
    expect_len("keys", keys.len(), choices.len() * length)?;
    expect_len("ciphertexts", pairs.len(), 2 * keys.len())?;
    // A constant length lets the usual cases compile to a few vector instructions.
    match length {
        16 => kernel(16, choices, pairs, keys),
        32 => kernel(32, choices, pairs, keys),
        _ => kernel(length, choices, pairs, keys),
    }
    Ok(())
}

fn check_kappa(kappa: usize) -> Result<usize, Error> {
    if matches!(kappa, 128 | 256) { Ok(kappa) } else { Err(Error::WrongKappa { given: kappa }) }
}

fn generators(seeds: &[u8]) -> Vec<Aes256Enc> {
    seeds.as_chunks::<SEED_BYTES>().0.iter().map(|seed| Aes256Enc::new(seed.into())).collect()
}
