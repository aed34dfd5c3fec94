//! The public description of a batch.

use crate::common::error::Error;
use crate::common::shape::Shape;
use crate::common::stream::Stream;

#[inline]
fn saturating_product(a: usize, b: usize) -> usize {
    if b != 0 && a > usize::MAX / b { usize::MAX } else { a * b }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// If not, the protocol is Priority.
    pub is_helix: bool,
    /// The messages of one transfer.
    pub shape: Shape,
    /// The number of pads in one transfer.
    pub width: usize,
    pub picks_each: usize,
    pub transfers: usize,
}

impl Plan {
    fn new(
        is_helix: bool,
        shape: Shape,
        picks_each: usize,
        transfers: usize,
    ) -> Result<Self, Error> {
        if picks_each == 0 {
            return Err(Error::NoPicks);
        }
        Shape::new(saturating_product(shape.count, transfers), shape.length)?;
        shape.reply_len(saturating_product(picks_each, transfers))?;
        // A chunk holds a whole transfer, so the same limit bounds that.
        let width = if is_helix { shape.leaves() } else { shape.count };
        shape.reply_len(width)?;
        Ok(Self { is_helix, shape, width, picks_each, transfers })
    }

    pub fn helix(shape: Shape, transfers: usize) -> Result<Self, Error> {
        Self::new(true, shape, 1, transfers)
    }

    pub fn priority(shape: Shape, t: usize, transfers: usize) -> Result<Self, Error> {
        Self::new(false, shape, t, transfers)
    }

    /// The sender's copy of the plan, which must not tell it t.
    pub fn for_sender(mut self) -> Self {
        self.picks_each = 1;
        self
    }

    /// The messages of all transfers.
    #[inline]
    pub fn database(self) -> Shape {
        Shape { count: self.shape.count * self.transfers, length: self.shape.length }
    }

    /// Of the pads, or of the ciphertexts.
    #[inline]
    pub fn stream(self) -> Stream {
        Stream::new(self.transfers, self.width * self.shape.length)
    }
}
