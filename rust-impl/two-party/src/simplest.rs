//! Simplest OT (Chou and Orlandi): a batch of 1-of-n transfers, on ristretto255.
//!
//! The sender sends S, and the receiver an R for each instance. That is a random OT. For chosen
//! messages the sender then sends n ciphertexts for each instance.
//!
//! It is **not UC-secure**: do not build a protocol against cheating parties on it. Use
//! [`endemic`](crate::endemic) for that.

use curve25519_dalek::ristretto::RistrettoBasepointTable;
use curve25519_dalek::traits::Identity;
use curve25519_dalek::{RistrettoPoint, Scalar};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{Error as Common, Shape};
use zeroize::Zeroizing;

use crate::bytes::{choice, expect_len, random, units, xor_into, xor_item_into, zeroed};
use crate::oracle::Purpose;
use crate::points::{Encoding, element, encoding};
use crate::{Error, Keys, Session};

/// A ciphertext is this much longer than its message.
pub const TAG_BYTES: usize = 16;

/// Doubles can be encoded with one inversion for this many, so all points below are halves.
const ENCODED_AT_ONCE: usize = 256;

/// From this many instances on, a table of the multiples of S pays for itself.
const TABLE_FROM: usize = 64;

/// Has sent S.
pub struct Sender {
    session: Session,
    y: Zeroizing<Scalar>,
    s: Encoding,
}

impl Sender {
    /// Also returns S, for the receiver.
    ///
    /// # Errors
    /// If `rng` fails.
    pub fn new(
        session: Session,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, [u8; 32]), Error> {
        let y = Zeroizing::new(Scalar::from_bytes_mod_order(*random(rng)?));
        let s = RistrettoPoint::mul_base(&y).compress().0;
        Ok((Self { session, y, s }, s))
    }

    /// Random OT: `n` keys of `length` bytes for each point in `r`.
    ///
    /// # Errors
    /// If a point is bad, or a size is out of range.
    pub fn keys(self, r: &[u8], n: usize, length: usize) -> Result<Keys, Error> {
        Shape::new(n, length)?;
        self.all_keys(r, n, length)
    }

    /// The ciphertexts of `messages`, which are `n` of `length` bytes for each point in `r`.
    ///
    /// # Errors
    /// If a point is bad, or the sizes are out of range or do not fit.
    pub fn transfer(
        self,
        r: &[u8],
        n: usize,
        length: usize,
        messages: &[u8],
    ) -> Result<Vec<u8>, Error> {
        let instance = Shape::new(n, length)?.count().saturating_mul(length);
        expect_len("points", r.len(), 32 * units(messages, instance)?)?;
        let mut keys = self.all_keys(r, n, length + TAG_BYTES)?;
        for (key, message) in keys.chunks_mut(length + TAG_BYTES).zip(messages.chunks(length)) {
            xor_into(key, message);
        }
        Ok(core::mem::take(&mut keys))
    }

    fn all_keys(self, r: &[u8], n: usize, length: usize) -> Result<Keys, Error> {
        let mut keys = Keys::new(zeroed(units(r, 32)?.saturating_mul(n), length)?);
        self.key_stream(r, n)?.fill(length, &mut keys);
        Ok(keys)
    }

    pub(crate) fn key_stream(self, r: &[u8], n: usize) -> Result<KeyStream, Error> {
        units(r, 32)?;
        let r = r.as_chunks().0.iter().map(|bytes| Ok((*bytes, element(bytes)?)));
        let half_y = Zeroizing::new(self.y.div_by_2());
        Ok(KeyStream {
            r: r.collect::<Result<_, Error>>()?,
            half_t: RistrettoPoint::mul_base(&(*half_y * *self.y)).into(),
            half_shared: RistrettoPoint::identity().into(),
            half_y,
            sender: self,
            n,
            done: 0,
        })
    }
}

/// The sender's keys, instance after instance.
pub(crate) struct KeyStream {
    sender: Sender,
    r: Vec<(Encoding, RistrettoPoint)>,
    half_y: Zeroizing<Scalar>,
    half_t: Zeroizing<RistrettoPoint>,
    half_shared: Zeroizing<RistrettoPoint>,
    n: usize,
    done: usize,
}

impl KeyStream {
    pub fn fill(&mut self, length: usize, keys: &mut [u8]) {
        for keys in keys.chunks_mut(ENCODED_AT_ONCE * length) {
            let numbers = self.done..self.done + keys.len() / length;
            self.done = numbers.end;
            let shared = doubled(numbers.clone().map(|number| self.step(number)));
            for ((number, shared), key) in numbers.zip(&*shared).zip(keys.chunks_mut(length)) {
                let (i, Sender { session, s, .. }) = (number / self.n, &self.sender);
                session.fill(Purpose::SimplestKey, i, &[s, &self.r[i].0, shared], key);
            }
        }
    }

    /// Half of yR − jT, from that of the key before.
    fn step(&mut self, number: usize) -> RistrettoPoint {
        *self.half_shared = match number % self.n {
            0 => *self.half_y * self.r[number / self.n].1,
            _ => *self.half_shared - *self.half_t,
        };
        *self.half_shared
    }
}

/// Has sent its points R.
pub struct Receiver {
    session: Session,
    s: (Encoding, RistrettoPoint),
    n: usize,
    choices: Zeroizing<Vec<usize>>,
    half_x: Zeroizing<Vec<Scalar>>,
    r: Vec<Encoding>,
}

impl Receiver {
    /// Starts an instance for each of the `choices`, which are below `n`. Also returns a point R
    /// of 32 bytes for each, for the sender.
    ///
    /// # Errors
    /// If `s` is a bad point, a size or a choice is out of range, or `rng` fails.
    pub fn new(
        session: Session,
        s: &[u8],
        n: usize,
        choices: &[usize],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Vec<u8>), Error> {
        check_choices(n, choices)?;
        let s = encoding(s)?;
        let s = (s, element(&s)?);
        let mut half_x = Zeroizing::new(Vec::with_capacity(choices.len()));
        for _ in choices {
            half_x.push(Scalar::from_bytes_mod_order(*random(rng)?).div_by_2());
        }
        let half_s = Scalar::ONE.div_by_2() * s.1;
        let halves = (choices.iter().zip(&*half_x))
            .map(|(&c, half_x)| small_multiple(c, n, &half_s) + RistrettoPoint::mul_base(half_x));
        let r = doubled(halves).to_vec();
        let sent = r.as_flattened().to_vec();
        Ok((Self { session, s, n, choices: choices.to_vec().into(), half_x, r }, sent))
    }

    /// Random OT: the chosen key of each instance.
    ///
    /// # Errors
    /// If a size is out of range.
    pub fn keys(self, length: usize) -> Result<Keys, Error> {
        Shape::new(self.n, length)?;
        self.all_keys(length)
    }

    /// Derives the keys for messages of `length` bytes, while the sender encrypts them.
    ///
    /// # Errors
    /// If a size is out of range.
    pub fn expect(self, length: usize) -> Result<Retriever, Error> {
        Shape::new(self.n, length)?;
        let keys = self.all_keys(length + TAG_BYTES)?;
        Ok(Retriever { n: self.n, length, choices: self.choices, keys })
    }

    pub(crate) fn all_keys(&self, length: usize) -> Result<Keys, Error> {
        let mut keys = Keys::new(zeroed(self.r.len(), length)?);
        let (s, point) = &self.s;
        let table = (self.r.len() >= TABLE_FROM).then(|| RistrettoBasepointTable::create(point));
        let times_s = |x| table.as_ref().map_or_else(|| x * point, |table| x * table);
        let shared = doubled(self.half_x.iter().map(times_s));
        for (i, key) in keys.chunks_mut(length).enumerate() {
            self.session.fill(Purpose::SimplestKey, i, &[s, &self.r[i], &shared[i]], key);
        }
        Ok(keys)
    }
}

/// A receiver that waits for the ciphertexts.
pub struct Retriever {
    n: usize,
    length: usize,
    choices: Zeroizing<Vec<usize>>,
    keys: Keys,
}

impl Retriever {
    /// The chosen message of each instance. Every ciphertext is read, whatever the choices.
    ///
    /// # Errors
    /// If there are too few or too many ciphertexts, or a chosen one has the wrong tag.
    pub fn retrieve(mut self, ciphertexts: &[u8]) -> Result<Vec<u8>, Error> {
        let unit = self.length + TAG_BYTES;
        expect_len("ciphertexts", ciphertexts.len(), self.keys.len().saturating_mul(self.n))?;
        let instances = self.keys.chunks_mut(unit).zip(ciphertexts.chunks(self.n * unit));
        for ((key, ciphertexts), &wanted) in instances.zip(&*self.choices) {
            xor_item_into(key, wanted, 0, ciphertexts);
        }
        untagged(&self.keys, self.length)
    }
}

/// The messages in decrypted ciphertexts, whose tags must have cancelled.
pub(crate) fn untagged(decrypted: &[u8], length: usize) -> Result<Vec<u8>, Error> {
    let mut messages = zeroed(decrypted.len() / (length + TAG_BYTES), length)?;
    let mut opens = Choice::from(1);
    for (message, whole) in messages.chunks_mut(length).zip(decrypted.chunks(length + TAG_BYTES)) {
        message.copy_from_slice(&whole[..length]);
        opens &= whole[length..].ct_eq(&[0; TAG_BYTES]);
    }
    if opens.into() { Ok(messages) } else { Err(Error::WrongTag) }
}

pub(crate) fn check_choices(n: usize, choices: &[usize]) -> Result<(), Error> {
    if choices.is_empty() {
        return Err(Common::NoPicks.into());
    }
    Shape::new(choices.len(), 1).and(Shape::new(n, 1))?;
    match choices.iter().find(|&&index| index >= n) {
        Some(&index) => Err(Common::PickOutOfRange { index, count: n }.into()),
        None => Ok(()),
    }
}

/// `factor` times `point`, in a time that depends only on the `bound` of the factor.
fn small_multiple(factor: usize, bound: usize, point: &RistrettoPoint) -> RistrettoPoint {
    let zero = RistrettoPoint::identity();
    (0..bound.next_power_of_two().ilog2()).rev().fold(zero, |sum, k| {
        sum + sum + RistrettoPoint::conditional_select(&zero, point, choice(factor >> k & 1 == 1))
    })
}

/// The encoding of twice each point.
fn doubled(mut halves: impl ExactSizeIterator<Item = RistrettoPoint>) -> Zeroizing<Vec<Encoding>> {
    let mut encodings = Zeroizing::new(Vec::with_capacity(halves.len()));
    while halves.len() > 0 {
        let some = Zeroizing::new(Vec::from_iter(halves.by_ref().take(ENCODED_AT_ONCE)));
        let encoded = Zeroizing::new(RistrettoPoint::double_and_compress_batch(&*some));
        encodings.extend(encoded.iter().map(|point| point.0));
    }
    encodings
}
