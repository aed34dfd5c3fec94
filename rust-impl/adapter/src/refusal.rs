//! Why a request gets an error reply.

use verified_ot::MAX_TOTAL_BYTES;

use crate::two_party::{MAX_BASE_KEYS, MAX_EXTENDED_OTS, MAX_SLOTS, MAX_WIRES};
use crate::{
    MAX_FOLLOWED_SWAPS, MAX_GENERATED_BYTES, MAX_GENERATED_MESSAGES, MAX_LINE_BYTES,
    MAX_LINE_VALUES,
};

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
