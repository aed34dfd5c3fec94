//! The limits that bound an adapter's memory. They are the same for both models.

use crate::Request;
use crate::refusal::{Refusal, Result};

/// The most bytes in a request, before its LF: 32 MiB.
pub const MAX_LINE_BYTES: usize = 32 << 20;

/// The most commas and opening brackets in a request: 2²². Each starts a value, which takes far
/// more memory than its text.
pub const MAX_LINE_VALUES: usize = 1 << 22;

/// The most messages in a reply to `sample` or `records.pad`: 2²⁰.
pub const MAX_GENERATED_MESSAGES: usize = 1 << 20;

/// The most bytes in all those messages: 16 MiB.
pub const MAX_GENERATED_BYTES: usize = 16 << 20;

/// Refuses a short request for a huge reply. Other ops reply with about as much as they are sent.
pub fn check(request: &Request) -> Result<()> {
    let (count, length) = match request {
        Request::HelixSample { n, size, .. } | Request::PrioritySample { n, size, .. } => {
            (*n, *size)
        }
        Request::RecordsPad { records } => {
            (records.len(), records.iter().map(Vec::len).max().unwrap_or(0) + 1)
        }
        _ => return Ok(()),
    };
    if count > MAX_GENERATED_MESSAGES || count.saturating_mul(length) > MAX_GENERATED_BYTES {
        return Err(Refusal::ReplyTooLarge);
    }
    Ok(())
}
