//! Helix OT in seed mode: `helix::run_streamed`, with pads that come from a seed.
//! Steps 2, 4 and 5 are Helix's own.

use super::helix::{
    HelperView, fill_tree, gen_query, gen_res_streamed, obl_filter, retrieve, valid_inputs,
};
use super::tbcs::valid_tbcs;
use crate::common::bits::{compose, height};
use crate::common::message::Message;
use crate::common::seed::{Cipher, pad_at, pads, valid_seed};

/// Whether there is a seed, and `q_s` has a bit for each level of the tree.
pub fn valid_gen_res(messages: &[Message], seed: &[u8], q_s: &[bool]) -> bool {
    valid_seed(seed) && valid_tbcs(q_s, messages)
}

/// Step 3, GenRes, by the sender: expands the seed into the pads that it was not sent.
#[hax_lib::requires(valid_gen_res(messages, seed, q_s))]
pub fn gen_res(aes: Cipher, messages: &[Message], seed: &[u8], q_s: &[bool]) -> Vec<Message> {
    gen_res_streamed(messages, &pads(aes, seed, messages.len(), messages[0].len()), q_s)
}

/// All the randomness of a run. Only the receiver has any.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coins {
    /// Step 1: stands for all the pads.
    pub seed: Vec<u8>,
    /// Step 2(b): a bit for each level of the tree.
    pub bits: Vec<bool>,
}

/// All that the sender has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SenderView {
    /// Its input.
    pub messages: Vec<Message>,
    /// From the receiver, step 1.
    pub seed: Vec<u8>,
    /// From the receiver, step 2(d).
    pub q_s: Vec<bool>,
}

/// All that the receiver has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReceiverView {
    /// The public number of messages.
    pub n: usize,
    /// Its input.
    pub index: usize,
    /// Its randomness.
    pub coins: Coins,
    /// From the helper, step 4(b).
    pub res_r: Message,
}

/// The outcome of a run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// What the receiver obtains.
    pub output: Message,
    /// What the sender saw.
    pub sender: SenderView,
    /// What the helper saw. It cannot tell which mode is in use.
    pub helper: HelperView,
    /// What the receiver saw.
    pub receiver: ReceiverView,
}

/// Whether the inputs are valid and the coins fit them.
pub fn valid_run(messages: &[Message], index: usize, coins: &Coins) -> bool {
    valid_inputs(messages, index)
        && valid_seed(&coins.seed)
        && coins.bits.len() == height(messages.len())
}

/// The whole protocol. The receiver computes one pad, when the reply has come.
#[hax_lib::requires(valid_run(messages, index, coins))]
pub fn run(aes: Cipher, messages: &[Message], index: usize, coins: &Coins) -> Run {
    let n = messages.len();
    let (q_s, q_t) = gen_query(n, index, &coins.bits);
    let res_t = gen_res(aes, &fill_tree(messages), &coins.seed, &q_s);
    let res_r = obl_filter(&res_t, &q_t);
    let pad = pad_at(aes, &coins.seed, compose(&q_t), res_r.len());
    Run {
        output: retrieve(&res_r, &pad),
        sender: SenderView { messages: messages.to_vec(), seed: coins.seed.clone(), q_s },
        helper: HelperView { q_t, res_t },
        receiver: ReceiverView { n, index, coins: coins.clone(), res_r },
    }
}
