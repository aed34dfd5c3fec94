//! Keeps t messages of a stream, in a given order. Its branches and addresses depend on which.

use crate::secret::Secret;
use crate::stream::Stream;
use crate::{Error, Shape, cpu};

/// A position in the stream, and the slot of the result that it fills. Ordered by position.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wanted(u64);

impl Wanted {
    pub fn new(position: u32, slot: u32) -> Self {
        Self(u64::from(position) << 32 | u64::from(slot))
    }

    pub fn position(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn slot(self) -> usize {
        self.0 as u32 as usize
    }
}

pub struct Gather {
    pub stream: Stream,
    length: usize,
    wanted: Secret<Wanted>,
    found: usize,
    kept: Secret<u8>,
}

impl Gather {
    /// `wanted` must be sorted.
    pub fn new(shape: Shape, wanted: Secret<Wanted>) -> Result<Self, Error> {
        Ok(Self {
            stream: Stream::new(shape.count(), shape.length()),
            length: shape.length(),
            kept: Secret::zeroed(shape.reply_len(wanted.len())?)?,
            found: 0,
            wanted,
        })
    }

    pub fn absorb(&mut self, chunk: &[u8]) -> Result<(), Error> {
        let positions = self.stream.advance(chunk)?;
        let wanted = self.wanted[self.found..].iter();
        cpu::tuned_for(
            self.length,
            #[inline(always)]
            |length| {
                for wanted in wanted.take_while(|wanted| wanted.position() < positions.end) {
                    let message =
                        &chunk[(wanted.position() - positions.start) * length..][..length];
                    self.kept[wanted.slot() * length..][..length].copy_from_slice(message);
                    self.found += 1;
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
