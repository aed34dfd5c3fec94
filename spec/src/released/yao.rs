//! [`crate::yao::yao`], on codes.

pub use spec::*;

use super::circuit::{Circuit, decode, is_known};
use super::forward::forward;
use super::garbling::{Label, Table};
use super::pairs::Pair;
use super::seed::Cipher;
use crate::yao::yao as spec;

forward! {
    circuit => &decode(circuit);
    fn valid_garble(circuit: &Circuit, coins: &[Pair]) -> bool where is_known(circuit);
    fn garble(aes: Cipher, circuit: &Circuit, coins: &[Pair]) -> Garbling;
    fn valid_evaluate(circuit: &Circuit, labels: &[Label], tables: &[Table], decoding: &[bool]) -> bool
        where is_known(circuit);
    fn evaluate(aes: Cipher, circuit: &Circuit, labels: &[Label], tables: &[Table],
        decoding: &[bool]) -> Vec<bool>;
    fn valid_run(circuit: &Circuit, x: &[bool], y: &[bool], coins: &[Pair]) -> bool
        where is_known(circuit);
    fn run(aes: Cipher, circuit: &Circuit, x: &[bool], y: &[bool], coins: &[Pair]) -> Run;
}
