//! The random oracle: BLAKE3, on inputs that end in the session, the instance and the purpose.

use verified_ot::rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use crate::Error;
use crate::bytes::random;

/// Names one run of a protocol, and keeps its keys apart from those of every other run.
///
/// Both parties must use the same one, for one run only, and neither may let the other choose it
/// alone. Name it by a TLS exporter, or let each party draw a share:
///
/// ```
/// use verified_ot::DefaultRng;
/// use verified_ot_two_party::Session;
///
/// let of_sender = Session::random(&mut DefaultRng::new()?)?;
/// let of_receiver = Session::random(&mut DefaultRng::new()?)?;
///
/// // Each sends the other the name of its share.
/// let at_sender = Session::joint(of_sender, Session::new(of_receiver.name()));
/// let at_receiver = Session::joint(Session::new(of_sender.name()), of_receiver);
/// assert_eq!(at_sender, at_receiver);
/// # Ok::<(), verified_ot_two_party::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Session([u8; 32]);

#[derive(Clone, Copy)]
pub enum Purpose {
    SimplestKey = 1,
    AgreedKey,
    PopfCipher,
    PopfMask,
    RowKey,
    Transcript,
    Challenge,
    TreeNode,
    TreeLeaf,
}

impl Session {
    /// The session of this name, which need not be secret.
    pub fn new(name: [u8; 32]) -> Self {
        Self(name)
    }

    /// A fresh session, for parties in one process, or as one party's share of a
    /// [`joint`](Self::joint) one.
    ///
    /// # Errors
    /// If `rng` fails.
    pub fn random(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        Ok(Self(*random(rng)?))
    }

    /// A session that is fresh if either party's share is.
    pub fn joint(of_sender: Self, of_receiver: Self) -> Self {
        let shares = [of_sender.0, of_receiver.0];
        Self(blake3::derive_key("verified-ot joint session", shares.as_flattened()))
    }

    /// What [`new`](Self::new) takes.
    pub fn name(self) -> [u8; 32] {
        self.0
    }

    pub(crate) fn fill(&self, purpose: Purpose, instance: usize, data: &[&[u8]], out: &mut [u8]) {
        let mut hasher = Zeroizing::new(blake3::Hasher::new());
        for part in data {
            hasher.update(part);
        }
        hasher.update(&self.0).update(&(instance as u64).to_le_bytes()).update(&[purpose as u8]);
        Zeroizing::new(hasher.finalize_xof()).fill(out);
    }

    pub(crate) fn hash<const N: usize>(
        &self,
        purpose: Purpose,
        instance: usize,
        data: &[&[u8]],
    ) -> [u8; N] {
        let mut digest = [0; N];
        self.fill(purpose, instance, data, &mut digest);
        digest
    }
}
