//! What the parties with no helper share.

use verified_ot_two_party::records::Protocol;
use verified_ot_two_party::{Error as TwoPartyError, Session};

use crate::link::Link;
use crate::{Cause, Error, Fault, Party};

/// In the order of their codes on the wire.
pub const PROTOCOLS: [Protocol; 4] =
    [Protocol::Simplest, Protocol::Popf, Protocol::Iknp, Protocol::RlweIknp];

/// RFC 5705 leaves labels that start so for private use.
const SESSION_LABEL: &[u8] = b"EXPERIMENTAL vot two-party session";

/// The most picks in a transfer with no helper. A party works on the query in one go, while it
/// looks at neither its peer nor its stop flag, and this keeps that short.
pub fn most_picks(protocol: Protocol) -> usize {
    match protocol {
        // It takes public-key operations for each bit of each pick.
        Protocol::Popf => 256,
        _ => 8192,
    }
}

impl Link<'_> {
    /// Binds the keys of a two-party transfer to this connection. Each of several needs a `context`
    /// of its own.
    pub fn session(&self, context: &[u8]) -> Session {
        Session::new(self.export(SESSION_LABEL, context))
    }
}

impl Party {
    /// A step with this peer that the two-party library refused.
    pub(crate) fn blamed_for(self, error: TwoPartyError) -> Error {
        match error {
            TwoPartyError::Common(error) => Error::Local(error),
            _ => self.cheated(&error).map_or(Error::TwoParty(error), Error::Fault),
        }
    }

    /// This peer's fault, if it is its message that the two-party library refused.
    pub(crate) fn cheated(self, error: &TwoPartyError) -> Option<Fault> {
        use TwoPartyError::*;
        match error {
            InvalidPoint | NonCanonicalPoint | IdentityPoint => {
                Some(self.fault(Cause::BadPoint).because(error))
            }
            InvalidCiphertext => Some(self.fault(Cause::BadCiphertext).because(error)),
            Inconsistent => Some(self.fault(Cause::FailedCheck)),
            _ => None,
        }
    }
}
