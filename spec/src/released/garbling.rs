//! [`crate::yao::garbling`], on codes.

pub use spec::*;

use super::circuit::decode_kind;
use super::forward::forward;
use super::pairs::Pair;
use super::seed::Cipher;
use crate::yao::garbling as spec;

forward! {
    kind => decode_kind(kind);
    fn garble_gate(aes: Cipher, j: usize, kind: u8, left: &Pair, right: &Pair, out: &Pair) -> Table;
}
