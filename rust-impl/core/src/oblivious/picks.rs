//! Fits the receiver's picks to the sender's terms, without showing whether they did fit.

use zeroize::Zeroizing;

use super::{Bound, FILLER};
use crate::kernel::mask::{Masks, choose};
use crate::kernel::ranked::Ranked;
use crate::secret::Secret;
use crate::{Error, Pick, Shape, taint};

/// Distinct indices into a database, and then fillers.
pub struct Picks {
    pub(super) shape: Shape,
    pub(super) count: usize,
    pub(super) slots: Secret<u32>,
}

/// Whether the [`Picks`] are those that were asked for.
#[must_use = "if the picks did not fit, the transfer delivers other messages"]
pub struct Fit(Zeroizing<u32>);

impl Picks {
    /// Picks the messages at `indices`, in that order.
    ///
    /// If there are none or too many, or one is repeated or out of range, this picks 0, 1, 2, …
    /// instead, and as many as the terms allow up to the number asked for. Go through the transfer
    /// all the same: a sender that lied about its terms would learn from a refusal.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn new(bound: Bound, indices: &[usize]) -> Result<(Self, Fit), Error> {
        let (shape, masks) = (bound.shape, Masks::new());
        let allowed = indices.len().clamp(1, bound.max_picks);
        let count = shape.reply_len(allowed).map_or(bound.slots(), |_| allowed);
        let mut slots = Secret::zeroed(bound.covering(count).slots())?;
        let mut ranked = Ranked::reserve(slots.len())?;

        let last = indices.len().saturating_sub(1);
        for (slot, index) in slots.iter_mut().enumerate() {
            *index = narrow(indices.get(slot.min(last)).copied().unwrap_or(0));
        }
        let mut sizes = [count as u32, u32::from(count == indices.len()).wrapping_neg()];
        taint::classify(&mut sizes);
        let [used, mut fits] = sizes;
        for (slot, index) in (0..).zip(&mut *slots) {
            let is_used = masks.below(slot, used);
            fits &= masks.below(*index, shape.count() as u32) | !is_used;
            *index = choose(is_used, *index, FILLER);
        }
        fits &= ranked.set(&slots);
        for (slot, index) in (0..).zip(&mut *slots) {
            *index = choose(masks.below(slot, used) & !fits, slot, *index);
        }
        Ok((Self { shape, count, slots }, Fit(Zeroizing::new(fits))))
    }

    /// How many messages the helper's reply will have.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The first of them, for a receiver of Helix.
    pub fn first(self) -> Pick {
        Pick { shape: self.shape, index: Zeroizing::new(self.slots[0]) }
    }
}

impl Fit {
    /// Call this only once the sender has left. [`crate::Picks::new`] can then name the mistake.
    pub fn reveal(self) -> bool {
        taint::declassified(*self.0) != 0
    }
}

/// `index` if some database has it, and otherwise a number below 2²⁹ that none has.
fn narrow(index: usize) -> u32 {
    let is_past = (index as u64 >> FILLER.ilog2()).wrapping_neg() >> 63;
    (index as u32 & (FILLER - 1)) | (is_past as u32) << FILLER.ilog2()
}
