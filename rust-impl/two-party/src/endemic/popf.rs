//! The programmable-once public functions. Programming does not branch on the secret input.

use curve25519_dalek::RistrettoPoint;
use subtle::Choice;
use threefish::Threefish256;
use threefish::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};

use crate::bytes::{choice, select, xor_into, xor_into_if};
use crate::oracle::Purpose;
use crate::points::{Encoding, element};
use crate::{Error, Session};

/// A programmable-once public function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Popf {
    /// Takes Threefish-256 to be an ideal cipher.
    #[default]
    IdealCipher,
    /// Takes Threefish-256, under one key, to be a random permutation.
    EvenMansour,
    /// Needs only the random oracle.
    MasnyRindal,
    /// Needs only the random oracle.
    Feistel,
}

/// A value of a POPF, which is a second message of the key agreement.
#[derive(Clone, Copy)]
pub enum Value {
    Element(RistrettoPoint),
    String(Encoding),
}

impl Value {
    pub fn encode(&self) -> Encoding {
        match self {
            Self::Element(point) => point.compress().0,
            Self::String(string) => *string,
        }
    }

    /// Adds the value that `uniform` stands for, or with `sign` takes it off.
    fn shifted(self, sign: fn(RistrettoPoint) -> RistrettoPoint, uniform: &[u8; 64]) -> Self {
        match self {
            Self::Element(point) => {
                Self::Element(point + sign(RistrettoPoint::from_uniform_bytes(uniform)))
            }
            Self::String(mut string) => {
                xor_into(&mut string, uniform);
                Self::String(string)
            }
        }
    }
}

/// A POPF with the oracles of one session.
pub struct LocalPopf {
    kind: Popf,
    on_elements: bool,
    session: Session,
    cipher_keys: [[u8; 32]; 2],
}

impl LocalPopf {
    pub fn new(kind: Popf, on_elements: bool, session: Session) -> Self {
        let key = |x| session.hash(Purpose::PopfCipher, x, &[&[kind as u8]]);
        let cipher_keys = [0, usize::from(kind == Popf::IdealCipher)].map(key);
        Self { kind, on_elements, session, cipher_keys }
    }

    /// Writes a φ whose value at `x` is `y`.
    pub fn program(&self, x: Choice, y: &Value, coins: &[u8; 64], phi: &mut [u8]) {
        let unmasked = |u: &Encoding| y.shifted(|point| -point, &self.mask(x, u)).encode();
        let mut u = coins.as_chunks().0[0];
        match self.kind {
            Popf::IdealCipher | Popf::EvenMansour => {
                let mut block = y.encode();
                self.cipher(x).encrypt_block((&mut block).into());
                phi.copy_from_slice(&self.flipped(block, x));
            }
            Popf::MasnyRindal => {
                if self.on_elements {
                    u = RistrettoPoint::from_uniform_bytes(coins).compress().0;
                }
                let halves = [unmasked(&u), u];
                phi.copy_from_slice([select(&halves, x), select(&halves, !x)].as_flattened());
            }
            Popf::Feistel => {
                let t = unmasked(&u);
                xor_into_if(x, &mut u, &t);
                phi.copy_from_slice([u, t].as_flattened());
            }
        }
    }

    pub fn eval(&self, phi: &[u8], x: bool) -> Result<Value, Error> {
        let (halves, j, x) = (phi.as_chunks().0, usize::from(x), choice(x));
        let (masked, u) = match self.kind {
            Popf::IdealCipher | Popf::EvenMansour => {
                let mut block = self.flipped(halves[0], x);
                self.cipher(x).decrypt_block((&mut block).into());
                return Ok(Value::String(block));
            }
            Popf::MasnyRindal => (halves[j], halves[1 - j]),
            Popf::Feistel => {
                let mut u = halves[0];
                xor_into_if(x, &mut u, &halves[1]);
                (halves[1], u)
            }
        };
        let masked = if self.on_elements {
            Value::Element(element(&masked)?)
        } else {
            Value::String(masked)
        };
        Ok(masked.shifted(|point| point, &self.mask(x, &u)))
    }

    fn mask(&self, x: Choice, u: &Encoding) -> [u8; 64] {
        self.session.hash(Purpose::PopfMask, x.unwrap_u8().into(), &[u])
    }

    fn cipher(&self, x: Choice) -> Threefish256 {
        Threefish256::new(&select(&self.cipher_keys, x).into())
    }

    /// Even–Mansour has one key, and adds x to the block instead.
    fn flipped(&self, mut block: Encoding, x: Choice) -> Encoding {
        block[0] ^= x.unwrap_u8() & u8::from(self.kind == Popf::EvenMansour);
        block
    }
}
