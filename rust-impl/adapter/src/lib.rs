//! The adapter protocol: each phase of a transfer as a line of JSON, so that implementations in
//! any language can be compared. `docs/adapter.md` is its reference. This crate is a part of `vot`,
//! with no stable API.
//!
//! ```
//! use vot_adapter::{Model, serve};
//!
//! let request = br#"{"op": "tbcs", "bits": "1", "messages": ["0A", "0B"]}"#;
//! let mut reply = Vec::new();
//! serve(Model::Fast, &request[..], &mut reply)?;
//! assert_eq!(reply, b"{\"messages\":[\"0b\",\"0a\"]}\n");
//! # Ok::<(), std::io::Error>(())
//! ```

pub mod two_party;

mod cipher;
mod encoding;
mod fast;
mod limits;
mod lines;
mod primitives;
mod refusal;
mod reply;
mod request;
mod spec;
mod tape;

#[doc(hidden)]
pub use cipher::aes256;
pub use limits::{
    MAX_FOLLOWED_SWAPS, MAX_GENERATED_BYTES, MAX_GENERATED_MESSAGES, MAX_LINE_BYTES,
    MAX_LINE_VALUES,
};
pub use lines::serve;
#[doc(hidden)]
pub use primitives::PRIMITIVES;
pub use reply::Reply;
pub use request::Request;
#[doc(hidden)]
pub use tape::Tape;

/// Who answers the requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// The libraries, through their parties. This never calls the spec.
    Fast,
    /// The executable specification.
    Spec,
}

impl Model {
    /// The reply to `request`: [`Reply::Error`] if it is invalid or past a limit.
    pub fn answer(self, request: &Request) -> Reply {
        let reply = limits::check(request).and_then(|()| match self {
            Self::Fast => fast::answer(request),
            Self::Spec => spec::answer(request),
        });
        reply.unwrap_or_else(Reply::error)
    }
}
