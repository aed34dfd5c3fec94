//! Comparisons that give all ones or zero, with no branch.

use crate::shell::Shell;

pub struct Masks<S: Shell> {
    barrier: S::Barrier,
}

impl<S: Shell> Masks<S> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { barrier: S::barrier() }
    }

    /// All ones if the highest bit of `word` is set.
    #[inline(always)]
    pub fn top_bit(&self, word: u32) -> u32 {
        S::top_bit(&self.barrier, word)
    }

    /// All ones if `a` is less than `b`. Both must be below 2³¹.
    #[inline(always)]
    pub fn below(&self, a: u32, b: u32) -> u32 {
        self.top_bit(a.wrapping_sub(b))
    }

    /// All ones if `a` equals `b`. Both must be below 2³¹.
    #[inline(always)]
    pub fn equal(&self, a: u32, b: u32) -> u32 {
        self.below(a ^ b, 1)
    }
}

/// `chosen` where `mask` is set, and `otherwise` elsewhere.
#[inline(always)]
pub fn choose(mask: u32, chosen: u32, otherwise: u32) -> u32 {
    otherwise ^ (mask & (chosen ^ otherwise))
}
