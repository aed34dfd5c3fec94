//! Keeps what a helper's query names, from each transfer of a stream.

use super::plan::Plan;
use crate::kernel::scan;
use crate::secret::Secret;
use crate::stream::Stream;
use crate::{Error, Protocol, cpu};

/// The helper runs this on the ciphertexts, and the receiver on the pads.
pub(super) struct Filter {
    pub stream: Stream,
    plan: Plan,
    positions: Secret<u32>,
    kept: Secret<u8>,
}

impl Filter {
    pub fn new(plan: Plan, positions: Secret<u32>) -> Result<Self, Error> {
        let kept = Secret::zeroed(positions.len() * plan.shape.length())?;
        Ok(Self { stream: plan.stream(), plan, positions, kept })
    }

    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        let (plan, t) = (self.plan, self.plan.picks_each);
        let first = self.stream.advance(chunk)?.start * t;
        let positions = &self.positions[first..];
        let kept = &mut self.kept[first * plan.shape.length()..];
        cpu::tuned_for(
            plan.shape.length(),
            #[inline(always)]
            |length| {
                let transfers = chunk.chunks_exact(plan.width() * length);
                let mut slots = kept.chunks_exact_mut(length).zip(positions);
                match (plan.protocol, plan.width()) {
                    (Protocol::Helix, 2) => {
                        for (pair, (slot, &position)) in chunk.chunks_exact(2 * length).zip(slots) {
                            scan::select(slot, pair, position);
                        }
                    }
                    (Protocol::Helix, _) => {
                        for (messages, (slot, &position)) in transfers.zip(slots) {
                            scan::select(slot, messages, position);
                        }
                    }
                    (Protocol::Priority, _) => {
                        for messages in transfers {
                            for (slot, &position) in slots.by_ref().take(t) {
                                slot.copy_from_slice(
                                    &messages[position as usize * length..][..length],
                                );
                            }
                        }
                    }
                }
            },
        );
        Ok(())
    }

    pub fn finish(self) -> Result<Secret<u8>, Error> {
        self.stream.finish()?;
        Ok(self.kept)
    }
}
