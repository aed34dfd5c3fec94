//! Transfers between two parties, from a group. Start with [`primitives`], which lists what they
//! use, and then [`simplest`]. The other base OT is [`endemic`], which joins a [`popf`] to a
//! [`key_agreement`].

pub mod bytes;
pub mod endemic;
pub mod group;
pub mod key_agreement;
pub mod naive;
pub mod oracle;
pub mod pairs;
pub mod popf;
pub mod primitives;
pub mod robust;
pub mod simplest;
