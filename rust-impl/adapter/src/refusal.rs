//! Why a request gets an error reply.

use verified_ot::MAX_TOTAL_BYTES;

use crate::limits::*;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the line is longer than the limit of {MAX_LINE_BYTES} bytes")]
    LineTooLong,
    #[error("the line has more than the limit of {MAX_LINE_VALUES} commas and opening brackets")]
    TooManyValues,
    #[error(
        "the request asks for more than the limit of {MAX_GENERATED_MESSAGES} messages or \
         {MAX_GENERATED_BYTES} bytes"
    )]
    ReplyTooLarge,
    #[error("n times the number of priorities is past the limit of {MAX_FOLLOWED_SWAPS}")]
    TooManySwaps,
    #[error("n such messages would be past the limit of {MAX_TOTAL_BYTES} bytes")]
    DatabaseTooLarge,
    #[error("the base OTs would have more than the limit of {MAX_BASE_KEYS} keys")]
    TooManyBaseKeys,
    #[error("the extension would have more than the limit of {MAX_EXTENDED_OTS} OTs")]
    TooManyExtendedOts,
    #[error("the circuit has more than the limit of {MAX_WIRES} wires or outputs")]
    TooManyWires,
    #[error("the plaintext or a message has more than the limit of {MAX_SLOTS} slots")]
    TooManySlots,
    #[error("the line is not UTF-8: {0}")]
    Encoding(#[from] std::str::Utf8Error),
    #[error("malformed request: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("expected {0}")]
    Expected(&'static str),
    #[error(transparent)]
    Library(#[from] verified_ot::Error),
    #[error(transparent)]
    TwoParty(#[from] verified_ot_two_party::Error),
    #[error(transparent)]
    Yao(#[from] verified_ot_yao::Error),
}

pub type Result<T> = std::result::Result<T, Refusal>;

pub fn require(holds: bool, expected: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Refusal::Expected(expected)) }
}

pub fn at_most(amount: usize, limit: usize, refusal: Refusal) -> Result<()> {
    if amount > limit { Err(refusal) } else { Ok(()) }
}

/// Refuses a short request for a huge reply or shuffle. Other ops work on about what they are sent.
pub fn limit_reply(count: usize, length: usize) -> Result<()> {
    at_most(count, MAX_GENERATED_MESSAGES, Refusal::ReplyTooLarge)?;
    at_most(count.saturating_mul(length), MAX_GENERATED_BYTES, Refusal::ReplyTooLarge)
}

/// A few bytes of request can stand for a curve operation, so those are counted.
pub fn limit_base_ots(count: usize, n: usize, size: usize) -> Result<()> {
    // With a factor of 0 the request is invalid, but the other one may still be huge.
    let keys = count.max(1).saturating_mul(n.max(1));
    at_most(keys, MAX_BASE_KEYS, Refusal::TooManyBaseKeys)?;
    limit_reply(keys, size)
}

// What the spec's preconditions ask in more than one protocol.
pub const ONE_LENGTH: &str = "byte strings of one non-zero length";
pub const SIZES: &str = "an n and a size of at least 1";
pub const OTS: &str = "one or more OTs, and an n and a size of at least 1";
pub const POINTS: &str = "points in their canonical encoding, none the identity or of small order";
