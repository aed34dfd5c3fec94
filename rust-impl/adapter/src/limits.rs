//! The limits that bound an adapter's memory and time. They are the same for both models.

use verified_ot::MAX_TOTAL_BYTES;

use crate::refusal::{Refusal, Result};
use crate::{Request, two_party};

/// The most bytes in a request, before its LF: 32 MiB.
pub const MAX_LINE_BYTES: usize = 32 << 20;

/// The most commas and opening brackets in a request: 2²². Each starts a value, which takes far
/// more memory than its text.
pub const MAX_LINE_VALUES: usize = 1 << 22;

/// The most messages in a reply to `sample`, `seed.pads` or `records.pad`, and the most items in
/// a shuffle that is asked for by its `n`: 2²⁰.
pub const MAX_GENERATED_MESSAGES: usize = 1 << 20;

/// The most bytes in all those messages: 16 MiB.
pub const MAX_GENERATED_BYTES: usize = 16 << 20;

/// The most that n × t may be in `priority_seeded.gen_query`: 2³⁰. The spec follows each pick through
/// each swap.
pub const MAX_FOLLOWED_SWAPS: usize = 1 << 30;

/// Refuses a short request for a huge reply or shuffle. Other ops work on about what they are sent.
pub fn check(request: &Request) -> Result<()> {
    if let Request::PrioritySeededGenQuery { n, priorities, .. } = request
        && n.saturating_mul(priorities.len()) > MAX_FOLLOWED_SWAPS
    {
        return Err(Refusal::TooManySwaps);
    }
    let database_bytes = match request {
        Request::HelixSeededRetrieve { n, res_r, .. } => (*n as u128) * res_r.len() as u128,
        Request::PrioritySeededRetrieve { n, res_r, .. } => {
            (*n as u128) * res_r.first().map_or(0, Vec::len) as u128
        }
        _ => 0,
    };
    if database_bytes > MAX_TOTAL_BYTES as u128 {
        return Err(Refusal::DatabaseTooLarge);
    }
    let (count, length) = match request {
        Request::HelixSample { n, size, .. }
        | Request::PrioritySample { n, size, .. }
        | Request::SeedPads { n, size, .. } => (*n, *size),
        Request::SeedPermutation { n, .. }
        | Request::PrioritySeededGenQuery { n, .. }
        | Request::PrioritySeededRetrieve { n, .. } => (*n, 1),
        Request::RecordsPad { records } => {
            (records.len(), records.iter().map(Vec::len).max().unwrap_or(0) + 1)
        }
        _ => return two_party::limits::check(request),
    };
    if count > MAX_GENERATED_MESSAGES || count.saturating_mul(length) > MAX_GENERATED_BYTES {
        return Err(Refusal::ReplyTooLarge);
    }
    Ok(())
}
