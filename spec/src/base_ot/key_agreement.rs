//! The tagged key agreements of *Batching Base Oblivious Transfers* by Ian McQuoid, Mike Rosulek
//! and Lawrence Roy (sections 4.1 and 6). Neither message depends on the other.
//!
//! The second message must look uniform, or the POPF gives the choice away. So on Curve25519 the
//! generators span the whole group, cofactor included, and no scalar is clamped.

use super::bytes::{WIDTH, widen};
use super::group::{accepts_abscissa, accepts_element};
use super::primitives::Primitives;

/// The three key agreements. A hash takes one as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Agreement {
    /// Diffie–Hellman in ristretto255. The second message is a uniform element.
    DiffieHellman = 0,
    /// Fig. 8. The second message is a uniform string: the representative of a point.
    Elligator = 1,
    /// Fig. 9, with a₀ = a₁ as in section 6.3. The second message is a uniform string: the abscissa
    /// of a point on the curve or on its twist.
    Moeller = 2,
}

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

/// Whether `a` is a scalar.
pub fn valid_scalar(a: &[u8]) -> bool {
    a.len() == WIDTH
}

/// KA.msg₁, by the sender: a times the generator. Möller's has that of the curve and of the twist.
#[hax_lib::requires(valid_scalar(a))]
pub fn message_1(p: &Primitives, agreement: Agreement, a: &[u8]) -> Vec<u8> {
    match agreement {
        Agreement::DiffieHellman => (p.mul_base)(a),
        Agreement::Elligator => (p.ladder)(a, &widen(CURVE_GENERATOR)),
        Agreement::Moeller => {
            [(p.ladder)(a, &widen(CURVE_GENERATOR)), (p.ladder)(a, &widen(TWIST_GENERATOR))]
                .concat()
        }
    }
}

/// Whether the receiver goes on with this first message. It checks both of Möller's points, or
/// an abort would show β.
pub fn accepts_message_1(p: &Primitives, agreement: Agreement, m_1: &[u8]) -> bool {
    match agreement {
        Agreement::DiffieHellman => accepts_element(p, m_1),
        Agreement::Elligator => accepts_abscissa(p, m_1),
        Agreement::Moeller => {
            m_1.len() == 2 * WIDTH
                && accepts_abscissa(p, &m_1[0..WIDTH])
                && accepts_abscissa(p, &m_1[WIDTH..2 * WIDTH])
        }
    }
}

/// The representative of bG₀, or no bytes if it has none.
#[hax_lib::requires(secret.b.len() == WIDTH)]
pub fn representative(p: &Primitives, secret: &Secret) -> Vec<u8> {
    (p.representative)(&(p.ladder)(&secret.b, &widen(CURVE_GENERATOR)), coin(secret))
}

/// Whether the receiver may use `secret`. With Elligator it draws until it may, twice on average.
pub fn valid_secret(p: &Primitives, agreement: Agreement, secret: &Secret) -> bool {
    valid_scalar(&secret.b)
        && match agreement {
            Agreement::Elligator => representative(p, secret).len() == WIDTH,
            Agreement::DiffieHellman | Agreement::Moeller => true,
        }
}

/// KA.msg₂, by the receiver: b times a generator, in an encoding that looks uniform.
#[hax_lib::requires(valid_secret(p, agreement, secret))]
pub fn message_2(p: &Primitives, agreement: Agreement, secret: &Secret) -> Vec<u8> {
    match agreement {
        Agreement::DiffieHellman => (p.mul_base)(&secret.b),
        Agreement::Elligator => with_top(&representative(p, secret), 64, secret.spare),
        Agreement::Moeller => {
            let generator = if coin(secret) { TWIST_GENERATOR } else { CURVE_GENERATOR };
            with_top(&(p.ladder)(&secret.b, &widen(generator)), 128, secret.spare)
        }
    }
}

/// Whether the sender goes on with this second message. Every string is one.
pub fn accepts_message_2(p: &Primitives, agreement: Agreement, m_2: &[u8]) -> bool {
    match agreement {
        Agreement::DiffieHellman => accepts_element(p, m_2),
        Agreement::Elligator | Agreement::Moeller => m_2.len() == WIDTH,
    }
}

/// The point that KA.key₁ hashes, by the sender: a times the point that the second message encodes.
#[hax_lib::requires(valid_scalar(a) && accepts_message_2(p, agreement, m_2))]
pub fn shared_1(p: &Primitives, agreement: Agreement, a: &[u8], m_2: &[u8]) -> Vec<u8> {
    match agreement {
        Agreement::DiffieHellman => (p.mul)(a, m_2),
        Agreement::Elligator => (p.ladder)(a, &(p.elligator)(&with_top(m_2, 64, 0))),
        Agreement::Moeller => (p.ladder)(a, &with_top(m_2, 128, 0)),
    }
}

/// The point that KA.key₂ hashes, by the receiver: b times the sender's point. Of Möller's two, β
/// picks the one with the receiver's generator.
#[hax_lib::requires(valid_scalar(&secret.b) && accepts_message_1(p, agreement, m_1))]
pub fn shared_2(p: &Primitives, agreement: Agreement, secret: &Secret, m_1: &[u8]) -> Vec<u8> {
    match agreement {
        Agreement::DiffieHellman => (p.mul)(&secret.b, m_1),
        Agreement::Elligator => (p.ladder)(&secret.b, &m_1[0..WIDTH]),
        Agreement::Moeller => {
            let point = if coin(secret) { &m_1[WIDTH..2 * WIDTH] } else { &m_1[0..WIDTH] };
            (p.ladder)(&secret.b, point)
        }
    }
}
