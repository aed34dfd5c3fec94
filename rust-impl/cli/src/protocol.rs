//! The receiver's choice of protocol.

use verified_ot::{Pick, Picks, Shape};

use crate::failure::Failure;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// 1 of n
    Helix,
    /// t of n, in the order of the picks
    Priority,
    /// 1 of 2: Helix on exactly two records
    Supersonic,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Pads {
    /// The receiver sends the sender a whole pad for every record
    Full,
    /// The receiver sends a 32-byte seed; privacy against the helper then rests on AES-256
    Seed,
}

/// Picks that suit the protocol and the database.
pub enum Request {
    Helix(Pick),
    Priority(Picks),
}

impl Protocol {
    pub fn request(self, shape: Shape, picks: &[usize]) -> Result<Request, Failure> {
        self.check_shape(shape)?;
        self.check_count(picks.len())?;
        Ok(match self {
            Self::Priority => Request::Priority(Picks::new(shape, picks)?),
            Self::Helix | Self::Supersonic => Request::Helix(Pick::new(shape, picks[0])?),
        })
    }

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
