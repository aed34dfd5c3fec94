//! What the parties agree on before any secret moves.

use verified_ot::oblivious::Bound;
use verified_ot::{Protocol, Shape, batch};

use crate::frame::DATA_BYTES;

/// The helper's random name for one receiver's connection, and so for one transfer.
pub type Ticket = [u8; 16];

/// What the sender tells the helper about a transfer, and the helper repeats to the receiver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub protocol: Protocol,
    pub shape: Shape,
    pub max_picks: u32,
}

impl Terms {
    /// What the receiver and the helper work for, whatever is picked.
    pub fn bound(self) -> Bound {
        Bound::new(self.shape, self.protocol.most_picks(self.max_picks as usize))
    }

    /// What may cross other links before a link has its next data: both queries and one pad.
    pub fn lead_bytes(self) -> u64 {
        let (count, length) = (self.shape.count() as u64, self.shape.length() as u64);
        match self.protocol {
            Protocol::Helix => length,
            Protocol::Priority => length + 4 * (count + count.min(self.max_picks.into())),
        }
    }

    /// The keep-alives that any receiver accepts: one for each half frame of ciphertexts.
    pub fn most_beats(self) -> u64 {
        let bytes = self.protocol.ciphertexts(self.shape) as u64 * self.shape.length() as u64;
        bytes.div_ceil(DATA_BYTES as u64 / 2)
    }
}

/// The sizes of a batch of Supersonic OTs: how many there are, and the length of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    pub shape: Shape,
    pub plan: batch::Plan,
}

impl Batch {
    pub fn new(shape: Shape) -> Result<Self, verified_ot::Error> {
        Ok(Self { shape, plan: batch::Plan::supersonic(shape.length(), shape.count())? })
    }

    /// As [`Terms::lead_bytes`].
    pub fn lead_bytes(self) -> u64 {
        8 * self.shape.count() as u64 + self.pair_len() as u64
    }

    /// The length of one OT's pads, and of its ciphertexts.
    pub fn pair_len(self) -> usize {
        2 * self.shape.length()
    }
}
