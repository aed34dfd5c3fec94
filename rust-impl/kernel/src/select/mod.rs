//! Keeping some messages of a stream: what the helper does with the ciphertexts, and the receiver
//! with the pads. All but `gather` and `counted` use no branch or address that depends on
//! which are kept.

pub mod butterfly;
pub mod compaction;
pub mod counted;
pub mod gather;
pub mod keep;
pub mod layer;
pub mod ranked;
pub mod scan;
pub mod sort;
