//! The tagged key agreements of *Batching Base Oblivious Transfers* by Ian McQuoid, Mike Rosulek
//! and Lawrence Roy (sections 4.1 and 6). Neither message depends on the other.
//!
//! The second message must look uniform, or the POPF gives the choice away. So on Curve25519 the
//! generators span the whole group, cofactor included, and no scalar is clamped.

use super::bytes::{WIDTH, widen};
use super::group::{accepts_abscissa, accepts_element};
use super::primitives::Primitives;

/// Diffie–Hellman in ristretto255. The second message is a uniform element.
pub const DIFFIE_HELLMAN: u8 = 0;
/// Fig. 8. The second message is a uniform string: the representative of a point.
pub const ELLIGATOR: u8 = 1;
/// Fig. 9, with a₀ = a₁ as in section 6.3. The second message is a uniform string: the abscissa of
/// a point on the curve or on its twist.
pub const MOELLER: u8 = 2;

/// The abscissa of G₀, which generates the whole curve.
pub const CURVE_GENERATOR: usize = 6;
/// The abscissa of G₁, which generates the whole twist.
pub const TWIST_GENERATOR: usize = 3;

/// The randomness of the second message.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Secret {
    /// The scalar.
    pub b: Vec<u8>,
    /// Its lowest bit is Möller's β, or picks one of two representatives. Its highest bits fill
    /// the message up to 256.
    pub spare: u8,
}

/// The lowest bit of `spare`.
pub fn coin(secret: &Secret) -> bool {
    secret.spare as usize % 2 == 1
}

/// `bytes`, whose last byte keeps its remainder by `unit` and takes the rest from `top`.
#[hax_lib::requires(bytes.len() == WIDTH && 1 <= unit && unit <= 256)]
pub fn with_top(bytes: &[u8], unit: usize, top: u8) -> Vec<u8> {
    let mut result = bytes.to_vec();
    result[WIDTH - 1] = (bytes[WIDTH - 1] as usize % unit + top as usize / unit * unit) as u8;
    result
}

/// Whether `agreement` is one of the three, and `a` is a scalar.
pub fn valid_scalar(agreement: u8, a: &[u8]) -> bool {
    agreement <= MOELLER && a.len() == WIDTH
}

/// KA.msg₁, by the sender.
#[hax_lib::requires(valid_scalar(agreement, a))]
pub fn message_1(p: &Primitives, agreement: u8, a: &[u8]) -> Vec<u8> {
    if agreement == DIFFIE_HELLMAN {
        (p.mul_base)(a)
    } else if agreement == ELLIGATOR {
        (p.ladder)(a, &widen(CURVE_GENERATOR))
    } else {
        [(p.ladder)(a, &widen(CURVE_GENERATOR)), (p.ladder)(a, &widen(TWIST_GENERATOR))].concat()
    }
}

/// Whether the receiver goes on with this first message. It checks both of Möller's points, or
/// an abort would show β.
pub fn accepts_message_1(p: &Primitives, agreement: u8, m_1: &[u8]) -> bool {
    if agreement == DIFFIE_HELLMAN {
        accepts_element(p, m_1)
    } else if agreement == ELLIGATOR {
        accepts_abscissa(p, m_1)
    } else {
        m_1.len() == 2 * WIDTH
            && accepts_abscissa(p, &m_1[0..WIDTH])
            && accepts_abscissa(p, &m_1[WIDTH..2 * WIDTH])
    }
}

/// The representative of bG₀, or no bytes if it has none.
#[hax_lib::requires(secret.b.len() == WIDTH)]
pub fn representative(p: &Primitives, secret: &Secret) -> Vec<u8> {
    (p.representative)(&(p.ladder)(&secret.b, &widen(CURVE_GENERATOR)), coin(secret))
}

/// Whether the receiver may use `secret`. With Elligator it draws until it may, twice on average.
pub fn valid_secret(p: &Primitives, agreement: u8, secret: &Secret) -> bool {
    valid_scalar(agreement, &secret.b)
        && (agreement != ELLIGATOR || representative(p, secret).len() == WIDTH)
}

/// KA.msg₂, by the receiver.
#[hax_lib::requires(valid_secret(p, agreement, secret))]
pub fn message_2(p: &Primitives, agreement: u8, secret: &Secret) -> Vec<u8> {
    if agreement == DIFFIE_HELLMAN {
        (p.mul_base)(&secret.b)
    } else if agreement == ELLIGATOR {
        with_top(&representative(p, secret), 64, secret.spare)
    } else {
        let generator = if coin(secret) { TWIST_GENERATOR } else { CURVE_GENERATOR };
        with_top(&(p.ladder)(&secret.b, &widen(generator)), 128, secret.spare)
    }
}

/// Whether the sender goes on with this second message. Every string is one.
pub fn accepts_message_2(p: &Primitives, agreement: u8, m_2: &[u8]) -> bool {
    if agreement == DIFFIE_HELLMAN { accepts_element(p, m_2) } else { m_2.len() == WIDTH }
}

/// The point that KA.key₁ hashes, by the sender.
#[hax_lib::requires(valid_scalar(agreement, a) && accepts_message_2(p, agreement, m_2))]
pub fn shared_1(p: &Primitives, agreement: u8, a: &[u8], m_2: &[u8]) -> Vec<u8> {
    if agreement == DIFFIE_HELLMAN {
        (p.mul)(a, m_2)
    } else if agreement == ELLIGATOR {
        (p.ladder)(a, &(p.elligator)(&with_top(m_2, 64, 0)))
    } else {
        (p.ladder)(a, &with_top(m_2, 128, 0))
    }
}

/// The point that KA.key₂ hashes, by the receiver.
#[hax_lib::requires(valid_scalar(agreement, &secret.b) && accepts_message_1(p, agreement, m_1))]
pub fn shared_2(p: &Primitives, agreement: u8, secret: &Secret, m_1: &[u8]) -> Vec<u8> {
    if agreement == DIFFIE_HELLMAN {
        (p.mul)(&secret.b, m_1)
    } else if agreement == MOELLER && coin(secret) {
        (p.ladder)(&secret.b, &m_1[WIDTH..2 * WIDTH])
    } else {
        (p.ladder)(&secret.b, &m_1[0..WIDTH])
    }
}
