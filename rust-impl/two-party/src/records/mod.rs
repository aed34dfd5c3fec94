//! t of a database's n records, with no helper.
//!
//! The sender makes an offer, and the receiver a query. The sender then streams the whole database
//! once for each pick, encrypted. So it learns t, and the receiver downloads t·n messages.
//!
//! ```
//! use verified_ot::{Database, DefaultRng};
//! use verified_ot_two_party::Session;
//! use verified_ot_two_party::records::{Protocol, Receiver, Sender, Terms};
//!
//! let mut rng = DefaultRng::new()?;
//! let session = Session::random(&mut rng)?;
//! let database = Database::fixed(b"antbeecat", 3)?;
//! let terms = Terms::new(Protocol::Popf, database.shape(), 2)?;
//!
//! let (sender, offer) = Sender::new(terms, session, database, &mut rng)?;
//! let (mut receiver, query) = Receiver::new(terms, session, &[2, 0], &offer, &mut rng)?;
//! let mut ciphertexts = sender.answer(&query)?;
//! let mut buffer = vec![0; 100 * terms.ciphertext_len()];
//! while let Some(chunk) = ciphertexts.next_chunk(&mut buffer)? {
//!     receiver.absorb(chunk)?;
//! }
//! assert_eq!(receiver.finish()?, b"catant");
//! # Ok::<(), verified_ot_two_party::Error>(())
//! ```

mod key_tree;
mod receiver;
mod sender;

use verified_ot::internal::Stream;
use verified_ot::{Error as Common, MAX_REPLY_BYTES, MAX_TOTAL_BYTES, Shape};

pub use self::receiver::Receiver;
pub use self::sender::{Ciphertexts, Sender};
use crate::{Error, random_ot, simplest};

/// Where the keys come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// A 1-of-n [`simplest`] OT for each pick.
    Simplest,
    /// A key tree for each pick, on [`endemic`](crate::endemic) OTs with the default suite.
    Popf,
    /// A key tree for each pick, on the [`two_round`](crate::iknp::two_round) extension with the
    /// default suite.
    Iknp,
    /// A key tree for each pick, on [`iknp`](crate::iknp) at κ = 256 over [`rlwe`](crate::rlwe) OTs.
    /// It is post-quantum, but **semi-honest only**: a receiver that cheats reads every record,
    /// and a sender that cheats may learn the picks.
    RlweIknp,
}

/// What both parties know of a transfer. It fixes the length of every message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    protocol: Protocol,
    shape: Shape,
    picks: usize,
}

impl Terms {
    /// A transfer of `picks` messages from a database of this shape.
    ///
    /// # Errors
    /// If there are no picks or more than messages, the picked messages are more than
    /// [`MAX_REPLY_BYTES`], or all the ciphertexts more than [`MAX_TOTAL_BYTES`]. Also if the
    /// protocol was not built.
    pub fn new(protocol: Protocol, shape: Shape, picks: usize) -> Result<Self, Error> {
        let terms = Self { protocol: random_ot::check_built(protocol)?, shape, picks };
        let (n, unit) = (shape.count() as u64, terms.ciphertext_len() as u64);
        if picks == 0 {
            Err(Common::NoPicks.into())
        } else if picks > shape.count() {
            Err(Error::MorePicksThanMessages { picks, count: shape.count() })
        } else if picks as u64 * unit > MAX_REPLY_BYTES {
            Err(Common::ReplyTooLarge { picks, length: shape.length() }.into())
        } else if picks as u64 * unit * n > MAX_TOTAL_BYTES {
            Err(Error::DownloadTooLarge { bytes: picks as u64 * unit * n })
        } else {
            Ok(terms)
        }
    }

    /// The length of the sender's offer.
    pub fn offer_len(self) -> usize {
        random_ot::offer_len(self.protocol)
    }

    /// The length of the receiver's query.
    pub fn query_len(self) -> usize {
        let ots = if self.protocol == Protocol::Simplest { self.picks } else { self.tree_ots() };
        random_ot::query_len(self.protocol, ots)
    }

    /// The length of one ciphertext.
    pub fn ciphertext_len(self) -> usize {
        match self.protocol {
            Protocol::Simplest => self.shape.length() + simplest::TAG_BYTES,
            _ => self.shape.length(),
        }
    }

    /// The number of ciphertexts: t·n.
    pub fn ciphertexts(self) -> usize {
        self.picks * self.shape.count()
    }

    fn stream(self) -> Stream {
        Stream::new(self.ciphertexts(), self.ciphertext_len())
    }

    fn tree_ots(self) -> usize {
        self.picks * key_tree::levels(self.shape.count())
    }
}
