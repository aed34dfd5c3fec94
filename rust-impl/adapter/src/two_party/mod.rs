//! The ops of the two-party protocols. `docs/adapter-two-party.md` is their reference.
//!
//! A message is one byte string, as it travels between the parties.

pub(crate) mod fast;
pub(crate) mod limits;
mod packing;
mod request;
pub(crate) mod spec;
mod yao;

use ot_spec::primitives::Primitives;
#[doc(hidden)]
pub use verified_ot_two_party::Error as Abort;

pub use self::limits::{MAX_BASE_KEYS, MAX_EXTENDED_OTS, MAX_SLOTS, MAX_WIRES};
pub use self::packing::{Layout, PackChoices, PackMessages, UnpackMessages};
pub use self::request::*;
pub use self::yao::{Circuit, Gate, YaoEvaluate, YaoGarble};
use crate::refusal::Refusal;
use crate::{Reply, Request};

/// What the spec would reply to a two-party request if its primitives were these.
///
/// For the conformance kit; not part of the stable API.
#[doc(hidden)]
pub fn answer_with(primitives: &Primitives, request: &Request) -> Reply {
    let reply = limits::check(request).and_then(|()| spec::answer(primitives, request));
    reply.unwrap_or_else(Reply::error)
}

/// Why the library's party refuses a two-party request, if it does.
///
/// For the conformance kit; not part of the stable API.
#[doc(hidden)]
pub fn abort(request: &Request) -> Option<Abort> {
    match limits::check(request).and_then(|()| fast::answer(request)) {
        Err(Refusal::TwoParty(abort)) => Some(abort),
        _ => None,
    }
}
