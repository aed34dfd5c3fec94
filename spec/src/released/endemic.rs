//! [`crate::base_ot::endemic`], on codes.

pub use spec::*;

use super::forward::forward;
use super::message::Message;
use super::pairs::Pair;
use super::primitives::Primitives;
use super::{key_agreement, popf};
use crate::base_ot::endemic as spec;

/// What the parties agree on beforehand, with codes for the POPF and the key agreement.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the fields are the specification's")]
pub struct Batch {
    pub popf: u8,
    pub agreement: u8,
    pub session: Vec<u8>,
}

pub(super) fn is_known(batch: &Batch) -> bool {
    batch.popf <= popf::FEISTEL && batch.agreement <= key_agreement::MOELLER
}

pub(super) fn decode(batch: &Batch) -> spec::Batch {
    let (popf, agreement) = (popf::decode(batch.popf), key_agreement::decode(batch.agreement));
    spec::Batch { popf, agreement, session: batch.session.clone() }
}

/// The specification's `popf_of`, on codes.
pub fn popf_of(batch: &Batch) -> popf::Popf {
    let f = spec::popf_of(&decode(batch));
    popf::Popf { kind: batch.popf, on_elements: f.on_elements, session: f.session }
}

forward! {
    batch => &decode(batch);
    fn valid_batch(batch: &Batch) -> bool where is_known(batch);
    fn valid_choose(p: &Primitives, batch: &Batch, choices: &[bool], coins: &[Coins]) -> bool
        where is_known(batch);
    fn choose(p: &Primitives, batch: &Batch, choices: &[bool], coins: &[Coins]) -> Vec<Vec<u8>>;
    fn accepts_phis(p: &Primitives, batch: &Batch, phis: &[Vec<u8>]) -> bool;
    fn key_input(batch: &Batch, i: usize, j: bool, m_1: &[u8], m_2: &[u8], shared: &[u8])
        -> Vec<u8>;
    fn valid_sender_keys(p: &Primitives, batch: &Batch, a: &[u8], phis: &[Vec<u8>]) -> bool
        where is_known(batch);
    fn sender_key(p: &Primitives, batch: &Batch, i: usize, j: bool, a: &[u8], phi: &[u8],
        length: usize) -> Message;
    fn sender_keys(p: &Primitives, batch: &Batch, a: &[u8], phis: &[Vec<u8>], length: usize)
        -> Vec<Pair>;
    fn receiver_keys(p: &Primitives, batch: &Batch, m_1: &[u8], choices: &[bool], coins: &[Coins],
        length: usize) -> Vec<Message>;
    fn run(p: &Primitives, batch: &Batch, choices: &[bool], length: usize, a: &[u8],
        coins: &[Coins]) -> Option<Run>;
}
