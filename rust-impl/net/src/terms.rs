//! What the parties agree on before any secret moves. Each discriminant is a code on the wire.

use verified_ot::oblivious::Bound;
use verified_ot::{Shape, batch, unpad};
pub use verified_ot_two_party::records::Protocol as TwoPartyProtocol;

/// The receiver's choice of protocol, if there is a helper. The sender learns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// 1 of n. With two records, this is Supersonic.
    Helix = 1,
    /// t of n, in the order of the picks.
    Priority = 2,
}

/// How the pads reach the sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pads {
    /// In full: as many bytes as the database has.
    Full = 1,
    /// As a 32-byte seed. See [`verified_ot::seeded`].
    Seed = 2,
}

/// What the sender's records are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The messages of [`Database::fixed`](verified_ot::Database::fixed).
    Fixed = 1,
    /// Lines of text, in [`Database::records`](verified_ot::Database::records).
    Lines = 2,
    /// Files or any other byte strings, likewise.
    Folder = 3,
}

impl Kind {
    /// The record in a transferred message.
    ///
    /// # Errors
    /// As for [`unpad`]. Do not let the sender find out.
    pub fn record(self, message: &[u8]) -> Result<&[u8], verified_ot::Error> {
        if self == Self::Fixed { Ok(message) } else { unpad(message) }
    }
}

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

    /// All the ciphertexts.
    pub fn stream_bytes(self) -> u64 {
        self.protocol.ciphertexts(self.shape) as u64 * self.shape.length() as u64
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

impl Protocol {
    /// The most picks in a transfer whose sender allows `max_picks`.
    pub(crate) fn most_picks(self, max_picks: usize) -> usize {
        if self == Self::Helix { 1 } else { max_picks }
    }

    /// The number of pads, and of ciphertexts.
    pub(crate) fn ciphertexts(self, shape: Shape) -> usize {
        match self {
            Self::Helix => shape.leaves(),
            Self::Priority => shape.count(),
        }
    }
}

/// The most picks in a transfer with no helper. A party works on the query in one go, while it
/// looks at neither its peer nor its stop flag, and this keeps that short.
pub fn most_picks(protocol: TwoPartyProtocol) -> usize {
    match protocol {
        // It takes public-key operations for each bit of each pick.
        TwoPartyProtocol::Popf => 256,
        _ => 8192,
    }
}
