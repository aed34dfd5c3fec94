//! Helix OT: 1-out-of-n (section 5.3). The paper's T is the helper.
//!
//! The five phases come first, then `run`, which wires them together, then the streamed order in
//! which the fast implementation works.

use super::sharing::share;
use super::tbcs::{tbcs, valid_tbcs};
use crate::common::bits::{compose, decompose, height, leaves};
use crate::common::message::{
    Message, has_sizes, valid_messages, valid_pad, valid_pads, valid_sizes, xor, xor_each,
};
use crate::common::tape::{bits_from_tape, pads_from_tape, valid_bits_tape, valid_pads_tape};

/// Whether there is a pad at `index`.
pub fn valid_setup(pads: &[Message], index: usize) -> bool {
    index < pads.len()
}

/// Step 1, Setup, by the receiver.
///
/// - (a) Draw a pad r₀, …, rₙ₋₁ for each message. These are `pads`.
/// - (b) Send them all to the sender.
/// - (c) Keep the one at `index`, which is the result, and forget the others.
#[hax_lib::requires(valid_setup(pads, index))]
pub fn setup(pads: &[Message], index: usize) -> Message {
    pads[index].clone()
}

/// Whether `index` names one of `n` messages and there is a coin for each level of the tree.
pub fn valid_gen_query(n: usize, index: usize, coins: &[bool]) -> bool {
    valid_sizes(n, 1) && index < n && coins.len() == height(n)
}

/// Step 2, GenQuery, by the receiver.
///
/// - (a) Write `index` as a string b of e = log₂(n) bits.
/// - (b) Split each bit of b into two shares, with a coin of its own.
/// - (c) The first shares make up q_S, and the second ones q_T.
/// - (d) Send q_S to the sender and q_T to the helper.
#[hax_lib::requires(valid_gen_query(n, index, coins))]
pub fn gen_query(n: usize, index: usize, coins: &[bool]) -> (Vec<bool>, Vec<bool>) {
    let b = decompose(index, height(n));
    let mut q_s: Vec<bool> = Vec::new();
    let mut q_t: Vec<bool> = Vec::new();
    for j in 0..b.len() {
        let shares = share(b[j], &[coins[j]]);
        q_s.push(shares[0]);
        q_t.push(shares[1]);
    }
    (q_s, q_t)
}

/// Before step 3, by the sender: appends all-zero messages up to a power of two, the only case
/// that the paper treats (section 2.4).
#[hax_lib::requires(valid_messages(messages))]
pub fn fill_tree(messages: &[Message]) -> Vec<Message> {
    let blank: Message = vec![0; messages[0].len()];
    let blanks = vec![blank; leaves(messages.len()) - messages.len()];
    [messages.to_vec(), blanks].concat()
}

/// Whether each message has a pad and `q_s` has a bit for each level of the tree.
pub fn valid_gen_res(messages: &[Message], pads: &[Message], q_s: &[bool]) -> bool {
    valid_pads(messages, pads) && valid_tbcs(q_s, messages)
}

/// Step 3, GenRes, by the sender.
///
/// - (a, b) Encrypt each message under its pad: zᵢ = mᵢ ⊕ rᵢ.
/// - (c) Reorder the ciphertexts by its share: w = TBCS(q_S, z).
/// - (d) Send w, as res_T, to the helper.
#[hax_lib::requires(valid_gen_res(messages, pads, q_s))]
pub fn gen_res(messages: &[Message], pads: &[Message], q_s: &[bool]) -> Vec<Message> {
    let z = xor_each(messages, pads);
    tbcs(q_s, &z)
}

/// Step 4, OblFilter, by the helper.
///
/// - (a) Reorder the ciphertexts again, by the other share: TBCS(q_T, res_T).
/// - (b) Send the first one, as res_R, to the receiver, and drop the rest.
#[hax_lib::requires(valid_tbcs(q_t, res_t))]
pub fn obl_filter(res_t: &[Message], q_t: &[bool]) -> Message {
    let w = tbcs(q_t, res_t);
    w[0].clone()
}

/// Step 5, Retrieve, by the receiver: its message is res_R ⊕ r, where r is the pad that it kept.
#[hax_lib::requires(valid_pad(res_r, pad))]
pub fn retrieve(res_r: &[u8], pad: &[u8]) -> Message {
    xor(res_r, pad)
}

/// All the randomness of a run. Only the receiver has any.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coins {
    /// Step 1(a): a pad for each leaf of the tree.
    pub pads: Vec<Message>,
    /// Step 2(b): a bit for each level of the tree.
    pub bits: Vec<bool>,
}

/// All that the sender has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SenderView {
    /// Its input.
    pub messages: Vec<Message>,
    /// From the receiver, step 1(b).
    pub pads: Vec<Message>,
    /// From the receiver, step 2(d).
    pub q_s: Vec<bool>,
}

/// All that the helper receives. It has no input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HelperView {
    /// From the receiver, step 2(d).
    pub q_t: Vec<bool>,
    /// From the sender, step 3(d).
    pub res_t: Vec<Message>,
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
    /// What the helper saw.
    pub helper: HelperView,
    /// What the receiver saw.
    pub receiver: ReceiverView,
}

/// Whether `index` names one of the sender's messages.
pub fn valid_inputs(messages: &[Message], index: usize) -> bool {
    valid_messages(messages) && index < messages.len()
}

/// Whether these are coins for a run on `n` messages of `length` bytes.
pub fn valid_coins(coins: &Coins, n: usize, length: usize) -> bool {
    has_sizes(&coins.pads, leaves(n), length) && coins.bits.len() == height(n)
}

/// Whether the inputs are valid and the coins fit them.
pub fn valid_run(messages: &[Message], index: usize, coins: &Coins) -> bool {
    valid_inputs(messages, index) && valid_coins(coins, messages.len(), messages[0].len())
}

/// The whole protocol, steps 1 to 5.
#[hax_lib::requires(valid_run(messages, index, coins))]
pub fn run(messages: &[Message], index: usize, coins: &Coins) -> Run {
    let n = messages.len();
    let pad = setup(&coins.pads, index);
    let (q_s, q_t) = gen_query(n, index, &coins.bits);
    let res_t = gen_res(&fill_tree(messages), &coins.pads, &q_s);
    let res_r = obl_filter(&res_t, &q_t);
    Run {
        output: retrieve(&res_r, &pad),
        sender: SenderView { messages: messages.to_vec(), pads: coins.pads.clone(), q_s },
        helper: HelperView { q_t, res_t },
        receiver: ReceiverView { n, index, coins: coins.clone(), res_r },
    }
}

/// Step 3 with the pads in the order of the sender's output: permutes first, then encrypts.
/// A sender can then answer each pad as it arrives.
#[hax_lib::requires(valid_gen_res(messages, pads, q_s))]
pub fn gen_res_streamed(messages: &[Message], pads: &[Message], q_s: &[bool]) -> Vec<Message> {
    xor_each(&tbcs(q_s, messages), pads)
}

/// `run` with the pads in the order of the sender's output. The wanted message is then at the
/// position that q_T spells, so that is the pad to keep.
#[hax_lib::requires(valid_run(messages, index, coins))]
pub fn run_streamed(messages: &[Message], index: usize, coins: &Coins) -> Run {
    let n = messages.len();
    let (q_s, q_t) = gen_query(n, index, &coins.bits);
    let pad = setup(&coins.pads, compose(&q_t));
    let res_t = gen_res_streamed(&fill_tree(messages), &coins.pads, &q_s);
    let res_r = obl_filter(&res_t, &q_t);
    Run {
        output: retrieve(&res_r, &pad),
        sender: SenderView { messages: messages.to_vec(), pads: coins.pads.clone(), q_s },
        helper: HelperView { q_t, res_t },
        receiver: ReceiverView { n, index, coins: coins.clone(), res_r },
    }
}

/// Whether the tape is long enough for a run on `n` messages of `length` bytes.
pub fn valid_tape(tape: &[u8], n: usize, length: usize) -> bool {
    valid_sizes(n, length)
        && valid_bits_tape(tape, height(n))
        && valid_pads_tape(&tape[height(n)..tape.len()], leaves(n), length)
}

/// The coins on a tape of random bytes: first the bits, then the pads.
#[hax_lib::requires(valid_tape(tape, n, length))]
pub fn coins_from_tape(tape: &[u8], n: usize, length: usize) -> Coins {
    let e = height(n);
    let bits = bits_from_tape(tape, e);
    let pads = pads_from_tape(&tape[e..tape.len()], leaves(n), length);
    Coins { pads, bits }
}
