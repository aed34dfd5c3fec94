//! The receiver's choice of protocol.

use verified_ot::{Pick, Picks, Shape};
use verified_ot_two_party::records::{self, Terms};

use crate::failure::Failure;

/// What `--protocol` takes.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Name {
    /// 1 of n, with a helper
    Helix,
    /// t of n, with a helper
    Priority,
    /// 1 of 2, with a helper: Helix on exactly two records
    Supersonic,
    /// t of n, with no helper: Simplest OT, which is not UC-secure
    Simplest,
    /// t of n, with no helper: a key tree on batched POPF OTs
    Popf,
    /// t of n, with no helper: a key tree on IKNP extension, for many picks
    Iknp,
    /// t of n, with no helper: a key tree on extended RLWE OTs; post-quantum, but semi-honest only:
    /// a sender that cheats may learn the picks, and a receiver that cheats reads every record
    #[value(alias = "rlwe")]
    RlweIknp,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Pads {
    /// The receiver sends the sender a whole pad for every record
    #[default]
    Full,
    /// The receiver sends a 32-byte seed; privacy against the helper then rests on AES-256
    Seed,
}

/// A protocol, with the options that apply to it.
#[derive(Clone, Copy)]
pub enum Mode {
    ThreeParty(Protocol, Pads),
    TwoParty(records::Protocol),
}

/// A protocol that has a helper.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Helix,
    Priority,
    Supersonic,
}

/// Picks that suit the protocol and the database.
pub enum Request<'a> {
    Helix(Pick, Pads),
    Priority(Picks, Pads),
    TwoParty(Terms, &'a [usize]),
}

impl Name {
    pub fn mode(self, pads: Option<Pads>) -> Result<Mode, Failure> {
        let three_party = |protocol| Ok(Mode::ThreeParty(protocol, pads.unwrap_or_default()));
        let two_party = |protocol| match pads {
            None => Ok(Mode::TwoParty(protocol)),
            Some(_) => Err(Failure::Input(
                "with no helper the receiver sends no pads; leave out --pads".to_owned(),
            )),
        };
        match self {
            Self::Helix => three_party(Protocol::Helix),
            Self::Priority => three_party(Protocol::Priority),
            Self::Supersonic => three_party(Protocol::Supersonic),
            Self::Simplest => two_party(records::Protocol::Simplest),
            Self::Popf => two_party(records::Protocol::Popf),
            Self::Iknp => two_party(records::Protocol::Iknp),
            Self::RlweIknp => two_party(records::Protocol::RlweIknp),
        }
    }
}

impl Mode {
    pub fn request(self, shape: Shape, picks: &[usize]) -> Result<Request<'_>, Failure> {
        match self {
            Self::ThreeParty(Protocol::Priority, pads) => {
                Ok(Request::Priority(Picks::new(shape, picks)?, pads))
            }
            Self::ThreeParty(protocol, pads) => {
                protocol.check_shape(shape)?;
                protocol.check_count(picks.len())?;
                Ok(Request::Helix(Pick::new(shape, picks[0])?, pads))
            }
            Self::TwoParty(protocol) => {
                // A repeat would leak nothing here, but picks mean the same in every protocol.
                Picks::new(shape, picks)?;
                Ok(Request::TwoParty(Terms::new(protocol, shape, picks.len())?, picks))
            }
        }
    }
}

impl Protocol {
    pub fn check_shape(self, shape: Shape) -> Result<(), Failure> {
        match (self, shape.count()) {
            (Self::Helix | Self::Priority, _) | (Self::Supersonic, 2) => Ok(()),
            (Self::Supersonic, count) => Err(Failure::Input(format!(
                "Supersonic needs exactly 2 records, and the database has {count}; use --protocol helix"
            ))),
        }
    }

    pub fn check_count(self, picks: usize) -> Result<(), Failure> {
        match (self, picks) {
            (Self::Priority, _) | (_, 1) => Ok(()),
            _ => Err(Failure::Input(
                "Helix and Supersonic take exactly one pick; use --protocol priority".to_owned(),
            )),
        }
    }
}
