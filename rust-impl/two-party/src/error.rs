//! What can go wrong.

/// Why a step was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its documentation")]
pub enum Error {
    #[error("a point is not in the group")]
    InvalidPoint,
    #[error("a point is not in its canonical encoding")]
    NonCanonicalPoint,
    #[error("a point is the identity, or of small order")]
    IdentityPoint,
    #[error("a ciphertext holds a number that is not below its modulus")]
    InvalidCiphertext,
    #[error("the RLWE OT takes messages of up to {limit} bytes, not {length}")]
    MessageTooLong { length: usize, limit: usize },
    #[error("a batch holds up to {limit} OTs of this length, not {count}")]
    BatchTooLarge { count: usize, limit: usize },
    #[error("the noise hides the messages of {limit} batches, and no more")]
    TooManyBatches { limit: usize },
    #[error("expected {expected} bytes of {what}, not {given}")]
    WrongLength { what: &'static str, given: usize, expected: usize },
    #[error("the receiver failed the consistency check")]
    Inconsistent,
    /// Do not tell the sender: it could have spoilt one in order to see whether that was picked.
    #[error("a ciphertext does not carry its key's tag")]
    WrongTag,
    #[error("this POPF works on strings, and Diffie–Hellman's messages are not uniform strings")]
    IncompatibleSuite,
    #[error("an extension needs 128 or 256 base OTs, not {given}")]
    WrongKappa { given: usize },
    #[error("{picks} picks are more than the {count} messages")]
    MorePicksThanMessages { picks: usize, count: usize },
    #[error(
        "the database, sent once for each pick, is {bytes} bytes: more than the limit of {}",
        verified_ot::MAX_TOTAL_BYTES
    )]
    DownloadTooLarge { bytes: u64 },
    #[error("this protocol needs the cargo feature rlwe, which was left out of the build")]
    NoRlwe,
    /// A size or a pick is out of range, or randomness or memory ran out.
    #[error(transparent)]
    Common(#[from] verified_ot::Error),
}
