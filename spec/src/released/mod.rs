//! The paths of the first release, in which each file was a module of the crate's root. This is no
//! part of the specification: it is not translated, and nothing that is translated can use it.

pub use crate::base_ot::*;
pub use crate::common::*;
pub use crate::extension::{iknp, key_tree, two_round};
pub use crate::rlwe::{homomorphic, packing, rlwe_extension};
pub use crate::three_party::*;
pub use crate::yao::{circuit, garbling};
