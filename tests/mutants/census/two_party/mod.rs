//! The theorems on the protocols with no helper.

mod base_ot;
mod extension;
mod rlwe;
mod yao;

pub use base_ot::*;
pub use extension::*;
pub use rlwe::*;
pub use yao::*;
