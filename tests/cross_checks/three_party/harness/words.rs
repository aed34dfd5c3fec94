//! Tapes for the shuffle. A random word is almost never rejected, so some are made to be.

use fastrand::Rng;
use ot_spec::shuffle::draw;

#[derive(Clone, Copy, Debug)]
pub enum Words {
    Random,
    /// Each word is at or next to a point where a draw could start to be accepted.
    Borderline,
    /// The third draw is rejected this many times in a row.
    Stalled(usize),
}

impl Words {
    /// Exactly the words that a shuffle of `n` items takes.
    pub fn tape(self, n: usize, rng: &mut Rng) -> Vec<u8> {
        let mut tape = Vec::new();
        let mut bound = 1;
        while bound <= n {
            let word = match self {
                Self::Borderline => borderline(bound as u32, rng),
                Self::Stalled(words) if bound == 3 && tape.len() / 4 < 2 + words => 0,
                _ => rng.u32(..),
            };
            tape.extend(word.to_le_bytes());
            bound += usize::from(draw(&word.to_le_bytes(), bound).0);
        }
        tape
    }
}

/// The lowest fraction that is accepted.
pub fn threshold(bound: u32) -> u32 {
    ((1 << 32) % u64::from(bound)) as u32
}

/// The distance between the fractions that words can have.
pub fn spacing(bound: u32) -> u32 {
    1 << bound.trailing_zeros()
}

/// A word whose product with `bound` has `fraction`, a multiple of the spacing, as its low half.
pub fn with_fraction(bound: u32, fraction: u32) -> u32 {
    let odd = bound / spacing(bound);
    // Newton's iteration for the inverse modulo 2³² doubles the correct bits each time.
    let inverse = (0..4).fold(odd, |x, _| x.wrapping_mul(2u32.wrapping_sub(odd.wrapping_mul(x))));
    let word = (fraction / spacing(bound)).wrapping_mul(inverse);
    assert_eq!(word.wrapping_mul(bound), fraction);
    word
}

fn borderline(bound: u32, rng: &mut Rng) -> u32 {
    let (point, step) = ([0, threshold(bound), bound][rng.usize(..3)], spacing(bound));
    with_fraction(bound, point.wrapping_add(rng.u32(..3) * step).wrapping_sub(step))
}
