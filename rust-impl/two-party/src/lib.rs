//! Oblivious transfer between two parties, with no helper. Start with [`records`] or [`pairs`].
//!
//! | module | transfers | a cheating party | post-quantum |
//! |---|---|---|---|
//! | [`records`] | t of n records, by a protocol below | as below | as below |
//! | [`pairs`] | a batch of 1-of-2, by a protocol below | as below | as below |
//! | [`simplest`] | a batch of 1-of-n | is resisted in a lone run only: not UC-secure | no |
//! | [`endemic`] | a batch of random 1-of-2, by a POPF | is resisted | no |
//! | [`rlwe`] | batches of 1-of-2 | is **not** resisted | yes |
//! | [`iknp`] | millions of 1-of-2, from 128 or 256 | is resisted by [`iknp::two_round`] only, with no proof | on 256 of [`rlwe`] |
//!
//! The parties do no I/O: the caller carries their messages over an authenticated channel. Lists
//! are flat byte strings, with their items back to back.
//!
//! Only [`rlwe`] needs a lattice library, and it is the default feature `rlwe`. Without that,
//! [`records`] and [`pairs`] refuse the terms of a protocol that uses it, with [`Error::NoRlwe`].
//!
//! This crate is *tested* to send exactly the messages of the executable specification. The proofs
//! are about that specification, not about this code.
//!
//! ```
//! use verified_ot::DefaultRng;
//! use verified_ot_two_party::{Session, simplest};
//!
//! let mut rng = DefaultRng::new()?;
//! let session = Session::random(&mut rng)?; // between two processes, see `Session::joint`
//!
//! // Two transfers, each 1 of 3 messages of 2 bytes.
//! let (sender, s) = simplest::Sender::new(session, &mut rng)?;
//! let (receiver, r) = simplest::Receiver::new(session, &s, 3, &[2, 0], &mut rng)?;
//! let e = sender.transfer(&r, 3, 2, b"a0a1a2b0b1b2")?;
//! assert_eq!(receiver.expect(2)?.retrieve(&e)?, b"a2b0");
//! # Ok::<(), verified_ot_two_party::Error>(())
//! ```

#![forbid(unsafe_code)]

pub mod endemic;
pub mod iknp;
pub mod pairs;
pub mod records;
#[cfg(feature = "rlwe")]
pub mod rlwe;
#[doc(hidden)]
pub mod rounds;
pub mod simplest;

mod bytes;
mod error;
mod oracle;
mod points;
mod random_ot;
#[cfg(not(feature = "rlwe"))]
#[path = "rlwe/absent.rs"]
mod rlwe;

pub use error::Error;
pub use oracle::Session;

/// The keys that a random OT gives a party, back to back. They are wiped on drop.
pub type Keys = zeroize::Zeroizing<Vec<u8>>;
