//! A receiver and a Priority helper for a sender that watches them.
//!
//! The sender chooses the sizes, times every byte, and sees who hangs up. So until it has left, the
//! work, memory and failures of the parties here depend on a public [`Bound`] alone: not on the
//! picks, on their number, or on whether they fit. They send the same messages as those of
//! [`priority`](crate::priority) and [`seeded`](crate::seeded), from the same coins, but for the
//! fillers that may end the helper's query. Those parties are quicker, and are for transfers that
//! no sender can time.
//!
//! ```
//! use verified_ot::{Database, DefaultRng, oblivious, priority};
//!
//! let database = Database::fixed(b"zeroone two 3333four", 4)?;
//! let bound = oblivious::Bound::new(database.shape(), 3); // public
//! let mut rng = DefaultRng::new()?;
//!
//! let mut helper = oblivious::Helper::new(bound)?;
//! let (picks, fit) = oblivious::Picks::new(bound, &[4, 0])?;
//! let (mut receiver, q_s, q_t) = oblivious::Receiver::new(picks, &mut rng)?;
//! let mut sender = priority::Sender::new(database, q_s)?;
//! helper.query(q_t.padded())?;
//!
//! let mut buffer = vec![0; database.shape().chunk_len()];
//! while let Some(chunk) = receiver.next_pads(&mut rng, &mut buffer)? {
//!     sender.encrypt(chunk)?;
//!     helper.absorb(chunk)?;
//! }
//!
//! drop(sender); // only now may anything depend on the picks
//! assert!(fit.reveal());
//! let mut reply = helper.finish()?;
//! receiver.finish()?.retrieve(&mut reply)?;
//! assert_eq!(reply, b"fourzero");
//! # Ok::<(), verified_ot::Error>(())
//! ```

mod bound;
mod helper;
#[cfg(test)]
mod network_tests;
mod picks;
mod receiver;

pub use self::bound::{Bound, MAX_SLOTS};
pub use self::helper::Helper;
pub use self::picks::{Fit, Picks};
pub use self::receiver::{HelperQuery, Receiver};

/// Stands in a slot that wants no message: 2²⁸, which is past every database.
pub const FILLER: u32 = verified_ot_kernel::select::ranked::FILLER;
