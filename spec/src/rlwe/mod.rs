//! The post-quantum transfer between two parties. Start with [`homomorphic`], which lists what it
//! uses, and then [`rlwe`].

pub mod homomorphic;
pub mod packing;
pub mod rlwe;
pub mod rlwe_extension;

pub use self::rlwe::*;
