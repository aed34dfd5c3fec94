//! [`crate::base_ot::naive`], on codes.

pub use spec::*;

use super::endemic::{Batch, decode};
use super::forward::forward;
use super::pairs::Pair;
use super::primitives::Primitives;
use crate::base_ot::naive as spec;

forward! {
    batch => &decode(batch);
    fn endemic_keys(p: &Primitives, batch: &Batch, a: &[u8], phis: &[Vec<u8>], length: usize)
        -> Vec<Pair>;
}
