//! What the garbler and the evaluator agree on before any secret moves. Each discriminant is a code
//! on the wire.

use std::fmt;

use num_enum::TryFromPrimitive;

use crate::Party;
use crate::frame::Frame;

/// The OT that brings the evaluator the labels of its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromPrimitive)]
#[non_exhaustive]
#[repr(u8)]
pub enum Ot {
    /// Simplest OT.
    Simplest = 1,
    /// Batched POPF OT.
    Popf = 2,
    /// IKNP extension on POPF OTs.
    Iknp = 3,
    /// IKNP extension on RLWE OTs. Post-quantum.
    RlweIknp = 4,
    /// The RLWE OT. Post-quantum.
    Rlwe = 5,
    /// Supersonic OT, through a helper. Post-quantum.
    Supersonic = 6,
}

/// Which bit of a number is the first wire. Here it is only compared with the peer's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromPrimitive)]
#[repr(u8)]
pub enum BitOrder {
    /// The least significant.
    LowestFirst = 1,
    /// The most significant.
    HighestFirst = 2,
}

/// Why a garbler and an evaluator cannot start. Nothing secret has been sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its documentation")]
pub enum Misfit {
    #[error("the OT supersonic needs a helper")]
    NeedsHelper,
    #[error("the OT {0} takes no helper")]
    TakesNoHelper(Ot),
    #[error("the peer and the helper have the same certificate, so it would learn your input")]
    PeerIsHelper,
    #[error("{0} has another circuit")]
    OtherCircuit(Party),
    #[error("{peer} asks for the OT {theirs}, not {ours}")]
    OtherOt { peer: Party, theirs: Ot, ours: Ot },
    #[error("{0} has the other bit order")]
    OtherBitOrder(Party),
}

/// What each party states. Nothing is negotiated: the two must be equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Agreement {
    pub digest: [u8; 32],
    pub ot: Ot,
    pub order: BitOrder,
}

impl Agreement {
    pub fn stated_in(frame: Frame) -> Option<Self> {
        if let Frame::Circuit(agreement) = frame { Some(agreement) } else { None }
    }

    pub fn check(self, peer: Party, theirs: Self) -> Result<(), Misfit> {
        if theirs.digest != self.digest {
            Err(Misfit::OtherCircuit(peer))
        } else if theirs.ot != self.ot {
            Err(Misfit::OtherOt { peer, theirs: theirs.ot, ours: self.ot })
        } else if theirs.order != self.order {
            Err(Misfit::OtherBitOrder(peer))
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for Ot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Simplest => "simplest",
            Self::Popf => "popf",
            Self::Iknp => "iknp",
            Self::RlweIknp => "rlwe-iknp",
            Self::Rlwe => "rlwe",
            Self::Supersonic => "supersonic",
        })
    }
}
