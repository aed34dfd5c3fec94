//! The key agreements, whose second message looks uniform.

use curve25519_dalek::traits::IsIdentity;
use curve25519_dalek::{RistrettoPoint, Scalar};
use subtle::Choice;
use verified_ot::rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use super::elligator;
use super::popf::Value;
use crate::Error;
use crate::bytes::{expect_len, random, select};
use crate::points::{Encoding, check_abscissa, element, encoding, ladder};

/// These generate the whole curve and the whole twist. The usual base point would keep the second
/// message in a subgroup, where the POPF's other value is unlikely to be: that shows the choice.
const GENERATORS: [Encoding; 2] = [abscissa(6), abscissa(3)];

/// Half of all points have a representative, so only a broken generator fails this often.
const ELLIGATOR_ATTEMPTS: usize = 256;

/// A tagged key agreement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Agreement {
    /// On ristretto255. Only for [`MasnyRindal`](super::Popf::MasnyRindal) and
    /// [`Feistel`](super::Popf::Feistel).
    DiffieHellman,
    /// On Curve25519, with points hidden by Elligator 2.
    Elligator,
    /// On Curve25519 and its twist.
    #[default]
    Moeller,
}

/// The receiver's scalar, then a byte of coins for the encoding.
pub struct Secret(Zeroizing<[u8; 33]>);

impl Secret {
    fn scalar(&self) -> &[u8] {
        &self.0[..32]
    }

    fn coin(&self) -> Choice {
        Choice::from(self.0[32] & 1)
    }

    fn fill_top(&self, mut message: Encoding, top: u8) -> Value {
        message[31] |= self.0[32] & top;
        Value::String(message)
    }
}

impl Agreement {
    pub(super) fn generators(self) -> &'static [Encoding] {
        match self {
            Self::DiffieHellman => &[],
            Self::Elligator => &GENERATORS[..1],
            Self::Moeller => &GENERATORS,
        }
    }

    pub(super) fn message_1(self, a: &[u8; 32]) -> Vec<u8> {
        match self {
            Self::DiffieHellman => RistrettoPoint::mul_base(&reduced(a)).compress().0.to_vec(),
            _ => self.generators().iter().flat_map(|generator| ladder(a, generator)).collect(),
        }
    }

    pub(super) fn accept_message_1(self, m_1: &[u8]) -> Result<Offered, Error> {
        if self == Self::DiffieHellman {
            return Ok(Offered::Element(element(&encoding(m_1)?)?.into()));
        }
        expect_len("points", m_1.len(), 32 * self.generators().len())?;
        let points = m_1.as_chunks().0;
        points.iter().try_for_each(check_abscissa)?;
        Ok(Offered::Abscissas([points[0], points[points.len() - 1]]))
    }

    pub(super) fn draw_message_2(
        self,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Secret, Value), Error> {
        for _ in 0..ELLIGATOR_ATTEMPTS {
            let secret = Secret(random(rng)?);
            if let Some(message) = self.message_2(&secret) {
                return Ok((secret, message));
            }
        }
        Err(verified_ot::Error::Randomness("it gives no point that Elligator can hide".into())
            .into())
    }

    fn message_2(self, secret: &Secret) -> Option<Value> {
        let (b, coin) = (secret.scalar(), secret.coin());
        Some(match self {
            Self::DiffieHellman => Value::Element(RistrettoPoint::mul_base(&reduced(b))),
            Self::Elligator => {
                secret.fill_top(elligator::representative(&ladder(b, &GENERATORS[0]), coin)?, 0xc0)
            }
            Self::Moeller => secret.fill_top(ladder(b, &select(&GENERATORS, coin)), 0x80),
        })
    }

    pub(super) fn shared_1(self, a: &[u8; 32], m_2: &Value) -> Result<Zeroizing<Encoding>, Error> {
        Ok(Zeroizing::new(match *m_2 {
            Value::Element(point) if point.is_identity() => return Err(Error::IdentityPoint),
            Value::Element(point) => (*reduced(a) * point).compress().0,
            Value::String(mut string) if self == Self::Elligator => {
                string[31] &= 0x3f;
                ladder(a, &elligator::point(&string))
            }
            // The ladder ignores the highest bit.
            Value::String(string) => ladder(a, &string),
        }))
    }
}

/// A first message that passed its checks.
pub enum Offered {
    Element(Box<RistrettoPoint>),
    /// One for each value of the receiver's coin.
    Abscissas([Encoding; 2]),
}

impl Offered {
    pub fn shared_2(&self, secret: &Secret) -> Zeroizing<Encoding> {
        Zeroizing::new(match self {
            Self::Element(point) => (*reduced(secret.scalar()) * **point).compress().0,
            Self::Abscissas(points) => ladder(secret.scalar(), &select(points, secret.coin())),
        })
    }
}

fn reduced(scalar: &[u8]) -> Zeroizing<Scalar> {
    Scalar::from_bytes_mod_order(core::array::from_fn(|k| scalar[k])).into()
}

const fn abscissa(u: u8) -> Encoding {
    let mut bytes = [0; 32];
    bytes[0] = u;
    bytes
}
