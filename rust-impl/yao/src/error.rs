//! What can go wrong.

use crate::{MAX_INPUT_BITS, MAX_WIRES};

/// Why a circuit or a step was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its documentation")]
pub enum Error {
    #[error("the circuit has more wires than the limit of {MAX_WIRES}")]
    TooManyWires,
    #[error("an input has more bits than the limit of {MAX_INPUT_BITS}")]
    TooManyInputs,
    #[error("the circuit has no outputs")]
    NoOutputs,
    #[error("wire {wire} is used before it has a value")]
    UnsetWire { wire: usize },
    #[error("expected {expected} {what}, not {given}")]
    WrongCount { what: &'static str, given: usize, expected: usize },
    /// Data is ragged, missing or too much, or randomness ran out.
    #[error(transparent)]
    Common(#[from] verified_ot::Error),
}

pub fn expect_count(what: &'static str, given: usize, expected: usize) -> Result<(), Error> {
    if given == expected { Ok(()) } else { Err(Error::WrongCount { what, given, expected }) }
}
