//! How *not* to batch: section 3.1 of *Batching Base Oblivious Transfers* by Ian McQuoid, Mike
//! Rosulek and Lawrence Roy.
//!
//! These senders reuse their message and treat each instance as if it were the only one. A receiver
//! that repeats its own message makes their keys repeat. They are here to be proved broken.

use super::bytes::WIDTH;
use super::endemic::{Batch, sender_key, valid_sender_keys};
use super::group::accepts_elements;
use super::oracle::valid_session;
use super::pairs::Pair;
use super::primitives::{Element, Primitives};
use super::simplest::instance_keys;
use crate::common::message::Message;

/// `simplest::sender_keys` without the instance, as in Chou and Orlandi's paper.
#[hax_lib::requires(valid_session(session) && y.len() == WIDTH && accepts_elements(p, r))]
pub fn simplest_keys(
    p: &Primitives,
    session: &[u8],
    y: &[u8],
    r: &[Element],
    n: usize,
    length: usize,
) -> Vec<Vec<Message>> {
    let mut keys: Vec<Vec<Message>> = Vec::new();
    for i in 0..r.len() {
        keys.push(instance_keys(p, session, 0, y, &r[i], n, length));
    }
    keys
}

/// `endemic::sender_keys` without the instance.
#[hax_lib::requires(valid_sender_keys(p, batch, a, phis))]
pub fn endemic_keys(
    p: &Primitives,
    batch: &Batch,
    a: &[u8],
    phis: &[Vec<u8>],
    length: usize,
) -> Vec<Pair> {
    let mut keys: Vec<Pair> = Vec::new();
    for i in 0..phis.len() {
        let r_0 = sender_key(p, batch, 0, false, a, &phis[i], length);
        let r_1 = sender_key(p, batch, 0, true, a, &phis[i], length);
        keys.push((r_0, r_1));
    }
    keys
}
