//! [`crate::extension::two_round`], on codes.

pub use spec::*;

use super::endemic::{Batch, Coins, decode, is_known};
use super::forward::forward;
use super::message::Message;
use super::pairs::Pair;
use super::primitives::Primitives;
use crate::extension::Plan;
use crate::extension::two_round as spec;

forward! {
    batch => &decode(batch);
    fn valid_choices(batch: &Batch, plan: &Plan, choices: &[bool], coins: &ReceiverCoins) -> bool;
    fn reply(p: &Primitives, batch: &Batch, plan: &Plan, phis: &[Vec<u8>], choices: &[bool],
        coins: &ReceiverCoins) -> (Reply, Vec<Message>);
    fn accepts_reply(p: &Primitives, batch: &Batch, plan: &Plan, sent: &Reply) -> bool;
    fn valid_bits(p: &Primitives, batch: &Batch, plan: &Plan, s: &[bool], coins: &[Coins]) -> bool
        where is_known(batch);
    fn finish(p: &Primitives, batch: &Batch, plan: &Plan, s: &[bool], coins: &[Coins], sent: &Reply)
        -> (bool, Vec<Pair>);
    fn run(p: &Primitives, batch: &Batch, plan: &Plan, choices: &[bool], s: &[bool],
        sender: &[Coins], receiver: &ReceiverCoins) -> Option<Run>;
}
