//! Priority OT: ordered t-out-of-n (section 6.2). The paper's T is the helper.
//!
//! The five phases come first, then `run`, which wires them together, then the streamed order in
//! which the fast implementation works.

use super::permutation::{find_each, is_permutation, permute, select, valid_indices};
use crate::common::message::{
    Message, has_sizes, valid_messages, valid_pads, valid_sizes, xor_each,
};
use crate::common::shuffle::{shuffle, valid_draws};
use crate::common::tape::{draws_from_tape, pads_from_tape, valid_pads_tape};

/// Step 1, Setup, by the receiver, anew for each query.
///
/// - (a) Draw a pad r₀, …, rₙ₋₁ for each message. These are `pads`.
/// - (b) Send them all to the sender.
/// - (c) Keep the t pads that the priorities name, which are the result.
#[hax_lib::requires(valid_indices(priorities, pads.len()))]
pub fn setup(pads: &[Message], priorities: &[usize]) -> Vec<Message> {
    select(pads, priorities)
}

/// Whether `w` is a permutation map and the priorities are distinct entries of it.
pub fn valid_gen_query(w: &[usize], priorities: &[usize]) -> bool {
    is_permutation(w, w.len()) && valid_indices(priorities, w.len())
}

/// Step 2, GenQuery, by the receiver.
///
/// - (a) Shuffle 0, …, n − 1 into the map w. That is `shuffle`, whose result is passed in.
/// - (b) Look up where each priority has gone: yⱼ = Find(w, pⱼ).
/// - (c) Send q_S = w to the sender and q_T = y to the helper.
#[hax_lib::requires(valid_gen_query(w, priorities))]
pub fn gen_query(w: &[usize], priorities: &[usize]) -> (Vec<usize>, Vec<usize>) {
    let positions = find_each(w);
    let mut y: Vec<usize> = Vec::new();
    for j in 0..priorities.len() {
        y.push(positions[priorities[j]]);
    }
    (w.to_vec(), y)
}

/// Whether each message has a pad and `q_s` is a permutation map for the messages.
pub fn valid_gen_res(messages: &[Message], pads: &[Message], q_s: &[usize]) -> bool {
    valid_pads(messages, pads) && is_permutation(q_s, messages.len())
}

/// Step 3, GenRes, by the sender.
///
/// - (a) Encrypt each message under its pad: zᵢ = mᵢ ⊕ rᵢ.
/// - (b) Build x by putting each zᵢ at position Find(w, i), where w is q_S.
/// - (c) Send x, as res_T, to the helper.
#[hax_lib::requires(valid_gen_res(messages, pads, q_s))]
pub fn gen_res(messages: &[Message], pads: &[Message], q_s: &[usize]) -> Vec<Message> {
    let z = xor_each(messages, pads);
    permute(q_s, &z)
}

/// Whether `q_t` names distinct ciphertexts.
pub fn valid_obl_filter(res_t: &[Message], q_t: &[usize]) -> bool {
    valid_messages(res_t) && valid_indices(q_t, res_t.len())
}

/// Step 4, OblFilter, by the helper.
///
/// - (a) Take the ciphertexts that its query names: uⱼ is entry yⱼ of res_T, where y is q_T.
/// - (b) Send them to the receiver in that order. The paper's tag j is the position in this list.
#[hax_lib::requires(valid_obl_filter(res_t, q_t))]
pub fn obl_filter(res_t: &[Message], q_t: &[usize]) -> Vec<Message> {
    select(res_t, q_t)
}

/// Step 5, Retrieve, by the receiver: the message of priority j is uⱼ ⊕ r, where r is the pad that
/// it kept for that priority.
#[hax_lib::requires(valid_pads(res_r, pads))]
pub fn retrieve(res_r: &[Message], pads: &[Message]) -> Vec<Message> {
    xor_each(res_r, pads)
}

/// All the randomness of a run. Only the receiver has any.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coins {
    /// Step 1(a): a pad for each message.
    pub pads: Vec<Message>,
    /// Step 2(a): the draws of the shuffle.
    pub draws: Vec<usize>,
}

/// All that the sender has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SenderView {
    /// Its input.
    pub messages: Vec<Message>,
    /// From the receiver, step 1(b).
    pub pads: Vec<Message>,
    /// From the receiver, step 2(c).
    pub q_s: Vec<usize>,
}

/// All that the helper receives. It has no input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HelperView {
    /// From the receiver, step 2(c).
    pub q_t: Vec<usize>,
    /// From the sender, step 3(c).
    pub res_t: Vec<Message>,
}

/// All that the receiver has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReceiverView {
    /// Its input.
    pub priorities: Vec<usize>,
    /// Its randomness.
    pub coins: Coins,
    /// From the helper, step 4(b).
    pub res_r: Vec<Message>,
}

/// The outcome of a run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// What the receiver obtains, highest priority first.
    pub output: Vec<Message>,
    /// What the sender saw.
    pub sender: SenderView,
    /// What the helper saw.
    pub helper: HelperView,
    /// What the receiver saw.
    pub receiver: ReceiverView,
}

/// Whether the priorities name distinct messages of the sender.
pub fn valid_inputs(messages: &[Message], priorities: &[usize]) -> bool {
    valid_messages(messages) && valid_indices(priorities, messages.len())
}

/// Whether these are coins for a run on `n` messages of `length` bytes.
pub fn valid_coins(coins: &Coins, n: usize, length: usize) -> bool {
    has_sizes(&coins.pads, n, length) && valid_draws(&coins.draws, n)
}

/// Whether the inputs are valid and the coins fit them.
pub fn valid_run(messages: &[Message], priorities: &[usize], coins: &Coins) -> bool {
    valid_inputs(messages, priorities) && valid_coins(coins, messages.len(), messages[0].len())
}

/// The whole protocol, steps 1 to 5.
#[hax_lib::requires(valid_run(messages, priorities, coins))]
pub fn run(messages: &[Message], priorities: &[usize], coins: &Coins) -> Run {
    let pads = setup(&coins.pads, priorities);
    let (q_s, q_t) = gen_query(&shuffle(&coins.draws), priorities);
    let res_t = gen_res(messages, &coins.pads, &q_s);
    let res_r = obl_filter(&res_t, &q_t);
    Run {
        output: retrieve(&res_r, &pads),
        sender: SenderView { messages: messages.to_vec(), pads: coins.pads.clone(), q_s },
        helper: HelperView { q_t, res_t },
        receiver: ReceiverView { priorities: priorities.to_vec(), coins: coins.clone(), res_r },
    }
}

/// Step 3 with the pads in the order of the sender's output: permutes first, then encrypts.
/// A sender can then answer each pad as it arrives.
#[hax_lib::requires(valid_gen_res(messages, pads, q_s))]
pub fn gen_res_streamed(messages: &[Message], pads: &[Message], q_s: &[usize]) -> Vec<Message> {
    xor_each(&permute(q_s, messages), pads)
}

/// `run` with the pads in the order of the sender's output. The wanted messages are then at the
/// positions in q_T, so those are the pads to keep.
#[hax_lib::requires(valid_run(messages, priorities, coins))]
pub fn run_streamed(messages: &[Message], priorities: &[usize], coins: &Coins) -> Run {
    let (q_s, q_t) = gen_query(&shuffle(&coins.draws), priorities);
    let pads = setup(&coins.pads, &q_t);
    let res_t = gen_res_streamed(messages, &coins.pads, &q_s);
    let res_r = obl_filter(&res_t, &q_t);
    Run {
        output: retrieve(&res_r, &pads),
        sender: SenderView { messages: messages.to_vec(), pads: coins.pads.clone(), q_s },
        helper: HelperView { q_t, res_t },
        receiver: ReceiverView { priorities: priorities.to_vec(), coins: coins.clone(), res_r },
    }
}

/// Whether the tape is long enough for a run on `n` messages of `length` bytes.
pub fn valid_tape(tape: &[u8], n: usize, length: usize) -> bool {
    if !valid_sizes(n, length) {
        return false;
    }
    let (draws, used) = draws_from_tape(tape, n);
    draws.len() == n && valid_pads_tape(&tape[used..tape.len()], n, length)
}

/// The coins on a tape of random bytes: first the draws, then the pads.
#[hax_lib::requires(valid_tape(tape, n, length))]
pub fn coins_from_tape(tape: &[u8], n: usize, length: usize) -> Coins {
    let (draws, used) = draws_from_tape(tape, n);
    let pads = pads_from_tape(&tape[used..tape.len()], n, length);
    Coins { pads, draws }
}
