//! The protocols with no helper.

use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{Database, Picks, Shape};
use verified_ot_two_party::records::{Protocol, Receiver, Sender, Terms};
use verified_ot_two_party::{Error, Session};

use crate::failure::{Failure, KEEP_QUIET};
use crate::protocol::Name;
use crate::stats::{Bytes, Stats};
use crate::transfer::Delivery;

/// Ciphertexts are made this many bytes at a time, if they are no longer.
const CHUNK_BYTES: usize = 32 << 10;

impl Name {
    /// The library's protocol, for one that has no helper.
    pub fn without_helper(self) -> Protocol {
        match self {
            Self::Simplest => Protocol::Simplest,
            Self::Popf => Protocol::Popf,
            Self::Iknp => Protocol::Iknp,
            Self::RlweIknp => Protocol::RlweIknp,
            Self::Helix | Self::Priority | Self::Supersonic => unreachable!("it has a helper"),
        }
    }
}

pub struct Request(Terms, Vec<usize>);

impl Request {
    pub fn new(name: Name, shape: Shape, picks: &[usize]) -> Result<Self, Failure> {
        // A repeat would leak nothing here, but picks mean the same in every protocol.
        Picks::new(shape, picks)?;
        Ok(Self(Terms::new(name.without_helper(), shape, picks.len())?, picks.to_vec()))
    }

    /// Plays both parties. The session's name and all their coins come from `rng`.
    pub fn transfer(
        self,
        database: Database,
        rng: &mut impl TryCryptoRng,
        progress: impl Fn(usize, u64),
    ) -> Result<Delivery, Failure> {
        let (Self(terms, picks), session) = (self, Session::random(rng)?);
        let (sender, offer) = Sender::new(terms, session, database, rng)?;
        let (mut receiver, query) = Receiver::new(terms, session, &picks, &offer, rng)?;
        let mut bytes = Bytes { sent: query.len() as u64, received: offer.len() as u64 };
        let mut ciphertexts = sender.answer(&query)?;
        let mut buffer = vec![0; CHUNK_BYTES.max(terms.ciphertext_len())];
        while let Some(chunk) = ciphertexts.next_chunk(&mut buffer)? {
            bytes.received += chunk.len() as u64;
            receiver.absorb(chunk)?;
            progress(chunk.len(), terms.ciphertexts() as u64 * terms.ciphertext_len() as u64);
        }
        let stats = Stats { peer: bytes, helper: None, with_tls: None };
        Ok(Delivery { reply: receiver.finish()?, stats })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        use Error::*;
        match error {
            Common(error) => error.into(),
            MorePicksThanMessages { count, .. } => {
                Self::Input(format!("{error}; pick from 0 to {}", count - 1))
            }
            DownloadTooLarge { .. } => {
                Self::Input(format!("{error}; pick fewer records at a time, or use a helper"))
            }
            NoRlwe => Self::not_built("rlwe"),
            WrongTag => Self::Transfer(format!("{error}, so the sender misbehaved; {KEEP_QUIET}")),
            _ => Self::Transfer(error.to_string()),
        }
    }
}
