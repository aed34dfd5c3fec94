//! What the three-party protocols share. Their replies are little more than their requests
//! rearranged, so a case can be made, damaged and shrunk by the kinds of its fields alone.

mod catalogue;
mod defect;
mod diagnose;
mod generate;
mod kit;
pub(crate) mod mistakes;
mod shape;
mod shrink;
pub(crate) mod source;
mod transfer;

pub use diagnose::Suspects;
pub use generate::Fill;
pub use kit::Transfers;
pub use shape::Shape;
pub use transfer::Transfer;
