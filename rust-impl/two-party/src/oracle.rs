//! The random oracle: BLAKE3, on inputs that end in the session, the instance and the purpose.

use zeroize::Zeroizing;

/// Names one run of a protocol, and keeps its keys apart from those of every other run.
///
/// Both parties must use the same one, and neither may let the other choose it alone. A TLS
/// exporter will do, as will a hash of a fresh nonce from each party.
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
