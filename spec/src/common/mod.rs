//! What the three-party and the two-party protocols share: messages and their limits, bit strings,
//! records, and how coins come from a tape or from a seed.

pub mod bits;
pub mod message;
pub mod records;
pub mod seed;
pub mod shuffle;
pub mod tape;
