//! Messages and choices as the slots of a plaintext. A slot holds two bytes.
//!
//! Public for this project's adapter; not part of the stable API.

use verified_ot::{Error as Common, Shape};
use zeroize::Zeroizing;

use super::parameters::DEGREE;
use crate::Error;

pub type Slots = Zeroizing<Vec<u64>>;

#[derive(Clone, Copy)]
pub struct Layout {
    slots: usize,
    length: usize,
}

impl Layout {
    pub fn new(length: usize) -> Result<Self, Error> {
        Self::with_slots(DEGREE, length)
    }

    pub fn with_slots(slots: usize, length: usize) -> Result<Self, Error> {
        if length.div_ceil(2) > slots {
            return Err(Error::MessageTooLong { length, limit: 2 * slots });
        }
        Ok(Self { slots, length: Shape::new(1, length)?.length() })
    }

    pub fn length(self) -> usize {
        self.length
    }

    fn span(self) -> usize {
        self.length.div_ceil(2)
    }

    pub fn capacity(self) -> usize {
        self.slots / self.span()
    }

    pub fn check_batch(self, count: usize) -> Result<(), Error> {
        match count {
            0 => Err(Common::NoPicks.into()),
            _ if count > self.capacity() => {
                Err(Error::BatchTooLarge { count, limit: self.capacity() })
            }
            _ => Ok(()),
        }
    }

    pub fn pack_choices(self, choices: &[bool]) -> Slots {
        let mut slots = Slots::new(vec![0; self.slots]);
        for (span, &choice) in slots.chunks_mut(self.span()).zip(choices) {
            span.fill(choice.into());
        }
        slots
    }

    /// Packs the first or the second `half` of each pair.
    pub fn pack_messages(self, pairs: &[u8], half: usize) -> Slots {
        let mut slots = Slots::new(vec![0; self.slots]);
        let messages = pairs.chunks(self.length).skip(half).step_by(2);
        for (span, message) in slots.chunks_mut(self.span()).zip(messages) {
            for (slot, piece) in span.iter_mut().zip(message.chunks(2)) {
                *slot = u16::from_le_bytes([piece[0], piece.get(1).copied().unwrap_or(0)]).into();
            }
        }
        slots
    }

    pub fn unpack(self, slots: &[u64], messages: &mut [u8]) {
        for (message, span) in messages.chunks_mut(self.length).zip(slots.chunks(self.span())) {
            for (k, byte) in message.iter_mut().enumerate() {
                *byte = span[k / 2].to_le_bytes()[k % 2];
            }
        }
    }
}
