//! The receiver's choices, as values. Each discriminant is a code on the wire of `vot-net`.

use crate::Shape;

/// A protocol that has a helper. The sender learns which it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// 1 of n. With two records, this is Supersonic.
    Helix = 1,
    /// t of n, in the order of the picks.
    Priority = 2,
}

/// How the pads reach the sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadMode {
    /// In full: as many bytes as the database has.
    Full = 1,
    /// As a 32-byte seed. See [`seeded`](crate::seeded).
    Seed = 2,
}

impl Protocol {
    /// The most picks in a transfer whose sender allows `max_picks`.
    pub fn most_picks(self, max_picks: usize) -> usize {
        if self == Self::Helix { 1 } else { max_picks }
    }

    /// The number of pads in a transfer, and of ciphertexts.
    #[inline(always)]
    pub fn ciphertexts(self, shape: Shape) -> usize {
        match self {
            Self::Helix => shape.leaves(),
            Self::Priority => shape.count(),
        }
    }
}
