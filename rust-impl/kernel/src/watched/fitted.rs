//! Fits the receiver's picks to the sender's terms, without showing whether they did fit.

use super::bound::Bound;
use crate::common::error::Error;
use crate::common::masks::{Masks, choose};
use crate::common::memory::zero_words;
use crate::common::shape::Shape;
use crate::parties::picks::Pick;
use crate::select::ranked::{FILLER, Ranked};
use crate::shell::Shell;

/// `index` if some database has it, and otherwise a number below 2²⁹ that none has.
#[inline]
fn narrow(index: usize) -> u32 {
    let is_past = 0u64.wrapping_sub(index as u64 >> 28) >> 63;
    (index as u32 & (FILLER - 1)) | ((is_past as u32) << 28)
}

/// `count` distinct indices into a database, and then fillers.
pub struct Fitted<S: Shell> {
    pub shape: Shape,
    pub count: usize,
    pub slots: S::Words,
}

impl<S: Shell> Fitted<S> {
    /// Also returns all ones if these are `indices`. If not, it returns zero, and they are 0, 1, 2, ….
    pub fn new(bound: Bound, indices: &[usize]) -> Result<(Self, S::Word), Error> {
        let (shape, masks) = (bound.shape, Masks::<S>::new());
        let allowed = indices.len().max(1).min(bound.max_picks);
        let count = match shape.reply_len(allowed) {
            Ok(_) => allowed,
            Err(_) => bound.slots,
        };
        let mut slots = zero_words::<S>(bound.covering(count).slots)?;
        let mut ranked = Ranked::<S>::reserve(slots.len())?;

        if !indices.is_empty() {
            for slot in 0..slots.len() {
                slots[slot] = narrow(indices[slot.min(indices.len() - 1)]);
            }
        }
        let mut sizes = [count as u32, 0u32.wrapping_sub((count == indices.len()) as u32)];
        S::classify(&mut sizes);
        let (used, mut fits) = (sizes[0], sizes[1]);
        for slot in 0..slots.len() {
            let is_used = masks.below(slot as u32, used);
            fits &= masks.below(slots[slot], shape.count as u32) | !is_used;
            slots[slot] = choose(is_used, slots[slot], FILLER);
        }
        ranked.set(&slots);
        fits &= ranked.are_distinct();
        for slot in 0..slots.len() {
            slots[slot] = choose(masks.below(slot as u32, used) & !fits, slot as u32, slots[slot]);
        }
        Ok((Self { shape, count, slots }, S::word(fits)))
    }

    /// The first of them, for a receiver of Helix.
    pub fn first(&self) -> Pick<S> {
        Pick { shape: self.shape, index: S::word(self.slots[0]) }
    }
}
