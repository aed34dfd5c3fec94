//! Comparisons that give all ones or zero, by means that the optimiser cannot turn into a branch.

use cmov::CmovEq;

/// All ones if `a` equals `b`.
#[inline(always)]
pub fn mask(a: u32, b: u32) -> u8 {
    let mut mask = 0;
    a.cmoveq(&b, u8::MAX, &mut mask);
    mask
}

/// For loops that must use vectors, which the assembly in [`mask`] rules out. Each mask is a word
/// shifted by a distance that the optimiser does not know to be 31.
#[derive(Clone, Copy)]
pub struct Masks {
    distance: u32,
}

impl Masks {
    #[inline(always)]
    pub fn new() -> Self {
        Self { distance: u32::from(mask(0, 0)) & 31 }
    }

    /// All ones if the highest bit of `word` is set.
    #[inline(always)]
    pub fn top_bit(self, word: u32) -> u32 {
        (word.cast_signed() >> self.distance).cast_unsigned()
    }

    /// All ones if `a` is less than `b`. Both must be below 2³¹.
    #[inline(always)]
    pub fn below(self, a: u32, b: u32) -> u32 {
        self.top_bit(a.wrapping_sub(b))
    }

    /// All ones if `a` equals `b`. Both must be below 2³¹.
    #[inline(always)]
    pub fn equal(self, a: u32, b: u32) -> u32 {
        self.below(a ^ b, 1)
    }
}

/// `chosen` where `mask` is set, and `otherwise` elsewhere.
#[inline(always)]
pub fn choose(mask: u32, chosen: u32, otherwise: u32) -> u32 {
    otherwise ^ (mask & (chosen ^ otherwise))
}

/// Exchanges two messages if `mask` is all ones.
#[inline(always)]
pub fn swap_if(mask: u8, a: &mut [u8], b: &mut [u8]) {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks_mut::<16>(), b.as_chunks_mut::<16>());
    for (a, b) in a.iter_mut().zip(b) {
        let (mut x, mut y) = (*a, *b);
        swap_bytes(mask, &mut x, &mut y);
        (*a, *b) = (x, y);
    }
    swap_bytes(mask, a_rest, b_rest);
}

#[inline(always)]
fn swap_bytes(mask: u8, a: &mut [u8], b: &mut [u8]) {
    for (a, b) in a.iter_mut().zip(b) {
        let difference = (*a ^ *b) & mask;
        (*a, *b) = (*a ^ difference, *b ^ difference);
    }
}

/// ORs `source` into the start of `kept` if `mask` is all ones.
#[inline(always)]
pub fn keep_if(mask: u8, kept: &mut [u8], source: &[u8]) {
    super::combine(kept, source, |kept, source| kept | source & mask);
}
