//! The coins of a party: chosen ones for the library, and fresh ones for the spec.

use ot_spec::common::message::valid_sizes;
use verified_ot::DefaultRng;
use verified_ot::rand_core::{Rng, TryCryptoRng, TryRng, utils};

use crate::refusal::{Refusal, SIZES, require};

/// A generator that plays back given bytes, and fails when they run out.
///
/// For this project's tests; not part of the stable API.
pub struct Tape<'a> {
    /// The bytes that have not been drawn yet.
    pub unread: &'a [u8],
}

#[derive(Debug, thiserror::Error)]
#[error("the tape ran dry")]
pub struct Dry;

impl TryRng for Tape<'_> {
    type Error = Dry;

    fn try_next_u32(&mut self) -> Result<u32, Dry> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Dry> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Dry> {
        bytes.copy_from_slice(self.unread.split_off(..bytes.len()).ok_or(Dry)?);
        Ok(())
    }
}

impl TryCryptoRng for Tape<'_> {}

/// Runs a step that must draw exactly `coins`.
pub fn on_tape<T, E: Into<Refusal>>(
    coins: &[u8],
    step: impl FnOnce(&mut Tape) -> Result<T, E>,
) -> Result<T, Refusal> {
    let mut tape = Tape { unread: coins };
    let outcome = step(&mut tape).map_err(Into::into)?;
    require(tape.unread.is_empty(), "no more coins than the phase draws")?;
    Ok(outcome)
}

/// Random bytes, enough to be a `valid_tape` for `n` messages of `size` bytes.
pub fn random_tape(
    n: usize,
    size: usize,
    valid_tape: fn(&[u8], usize, usize) -> bool,
) -> Result<Vec<u8>, Refusal> {
    require(valid_sizes(n, size), SIZES)?;
    let mut rng = DefaultRng::new()?;
    let mut tape = Vec::new();
    // Bytes are only ever appended: starting afresh would favour tapes with few rejected draws.
    while !valid_tape(&tape, n, size) {
        let drawn = tape.len();
        tape.resize(drawn + n * size, 0);
        rng.fill_bytes(&mut tape[drawn..]);
    }
    Ok(tape)
}
