//! The batch endemic OT of McQuoid, Rosulek and Roy: random 1-of-2 OTs, UC-secure.
//!
//! Each party sends one message, in either order. The sender gets two keys for each instance, and
//! the receiver the one that it chose. *Endemic* means that a party that cheats may choose its own
//! keys. For chosen messages, use the keys as one-time pads.
//!
//! ```
//! use verified_ot::DefaultRng;
//! use verified_ot_two_party::Session;
//! use verified_ot_two_party::endemic::{Receiver, Sender, Suite};
//!
//! let mut rng = DefaultRng::new()?;
//! let session = Session::random(&mut rng)?;
//! let (sender, m_1) = Sender::new(Suite::default(), session, &mut rng)?;
//! let (receiver, phis) = Receiver::new(Suite::default(), session, &[true], &mut rng)?;
//! assert_eq!(receiver.keys(&m_1, 16)?[..], sender.keys(&phis, 16)?[16..]);
//! # Ok::<(), verified_ot_two_party::Error>(())
//! ```

mod agreement;
mod elligator;
mod popf;

use verified_ot::Shape;
use verified_ot::rand_core::TryCryptoRng;
use zeroize::Zeroizing;

pub use self::agreement::Agreement;
use self::agreement::Secret;
use self::popf::LocalPopf;
pub use self::popf::Popf;
use crate::bytes::{choice, random, units, zeroed};
use crate::oracle::Purpose;
use crate::points::Encoding;
use crate::{Error, Keys, Session};

/// A POPF and a key agreement that go together. The default, the ideal cipher with Möller's key
/// agreement, has the shortest messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Suite {
    popf: Popf,
    agreement: Agreement,
}

impl Suite {
    /// # Errors
    /// If the POPF is one of the two ciphers and the key agreement is plain Diffie–Hellman.
    pub fn new(popf: Popf, agreement: Agreement) -> Result<Self, Error> {
        match (popf, agreement) {
            (Popf::IdealCipher | Popf::EvenMansour, Agreement::DiffieHellman) => {
                Err(Error::IncompatibleSuite)
            }
            _ => Ok(Self { popf, agreement }),
        }
    }

    /// The length of the sender's message.
    pub fn sender_len(self) -> usize {
        32 * self.agreement.generators().len().max(1)
    }

    /// The length of the receiver's message, for each instance.
    pub fn receiver_len(self) -> usize {
        match self.popf {
            Popf::IdealCipher | Popf::EvenMansour => 32,
            Popf::MasnyRindal | Popf::Feistel => 64,
        }
    }

    fn local_popf(self, session: Session) -> LocalPopf {
        LocalPopf::new(self.popf, self.agreement == Agreement::DiffieHellman, session)
    }

    /// The key with the tag i ‖ j.
    fn derive(self, session: Session, (i, j): (usize, bool), points: [&[u8]; 3], key: &mut [u8]) {
        let head = [j.into(), self.popf as u8, self.agreement as u8];
        session.fill(Purpose::AgreedKey, i, &[&head, points[0], points[1], points[2]], key);
    }
}

/// Has sent its message.
pub struct Sender {
    suite: Suite,
    session: Session,
    a: Zeroizing<[u8; 32]>,
    m_1: Vec<u8>,
}

impl Sender {
    /// Also returns the message for the receiver.
    ///
    /// # Errors
    /// If `rng` fails.
    pub fn new(
        suite: Suite,
        session: Session,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Vec<u8>), Error> {
        let a = random(rng)?;
        let m_1 = suite.agreement.message_1(&a);
        Ok((Self { suite, session, a, m_1: m_1.clone() }, m_1))
    }

    pub(crate) fn suite(&self) -> Suite {
        self.suite
    }

    /// Two keys of `length` bytes for each instance in the receiver's message.
    ///
    /// # Errors
    /// If the message is not whole instances or holds a bad point, or a size is out of range.
    pub fn keys(self, phis: &[u8], length: usize) -> Result<Keys, Error> {
        let Self { suite, session, a, m_1 } = self;
        let count = Shape::new(units(phis, suite.receiver_len())?, length)?.count();
        let mut keys = Keys::new(zeroed(2 * count, length)?);
        let popf = suite.local_popf(session);
        for (number, key) in keys.chunks_mut(length).enumerate() {
            let (i, j) = (number / 2, number % 2 == 1);
            let m_2 = popf.eval(&phis[i * suite.receiver_len()..][..suite.receiver_len()], j)?;
            let shared = suite.agreement.shared_1(&a, &m_2)?;
            suite.derive(session, (i, j), [&m_1, &m_2.encode(), &*shared], key);
        }
        Ok(keys)
    }
}

/// Has sent its message.
pub struct Receiver {
    suite: Suite,
    session: Session,
    choices: Zeroizing<Vec<bool>>,
    secrets: Vec<(Secret, Zeroizing<Encoding>)>,
}

impl Receiver {
    /// Starts an instance for each of the `choices`. Also returns the message for the sender.
    ///
    /// # Errors
    /// If there are no choices or too many, or `rng` fails.
    pub fn new(
        suite: Suite,
        session: Session,
        choices: &[bool],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Vec<u8>), Error> {
        let mut phis = zeroed(Shape::new(choices.len(), 1)?.count(), suite.receiver_len())?;
        let mut secrets = Vec::with_capacity(choices.len());
        let popf = suite.local_popf(session);
        for (&c, phi) in choices.iter().zip(phis.chunks_mut(suite.receiver_len())) {
            let (secret, m_2) = suite.agreement.draw_message_2(rng)?;
            popf.program(choice(c), &m_2, &*random(rng)?, phi);
            secrets.push((secret, m_2.encode().into()));
        }
        Ok((Self { suite, session, choices: choices.to_vec().into(), secrets }, phis))
    }

    /// The chosen key of each instance, of `length` bytes.
    ///
    /// # Errors
    /// If the sender's message has the wrong length or a bad point, or a size is out of range.
    pub fn keys(self, m_1: &[u8], length: usize) -> Result<Keys, Error> {
        let Self { suite, session, choices, secrets } = self;
        let offered = suite.agreement.accept_message_1(m_1)?;
        let mut keys = Keys::new(zeroed(Shape::new(choices.len(), length)?.count(), length)?);
        for (i, ((secret, m_2), key)) in secrets.iter().zip(keys.chunks_mut(length)).enumerate() {
            suite.derive(session, (i, choices[i]), [m_1, &**m_2, &*offered.shared_2(secret)], key);
        }
        Ok(keys)
    }
}
