//! Priority OT in seed mode: `priority::run_streamed`, with pads and a permutation that come from a
//! seed. The seed is all that the sender is sent. Steps 4 and 5 are Priority's own.

use super::permutation::valid_indices;
use super::priority::{HelperView, gen_res_streamed, obl_filter, retrieve, valid_inputs};
use crate::common::message::{MAX_MESSAGES, Message, valid_messages};
use crate::common::seed::{Cipher, draws, follow, pad_at, pads, valid_expansion, valid_seed};
use crate::common::shuffle::shuffle;

/// Whether the keystream runs out before the shuffle is done. This does not depend on the picks,
/// and the receiver finds it out before it sends anything.
#[hax_lib::requires(valid_expansion(seed, n, 1))]
pub fn aborts(aes: Cipher, seed: &[u8], n: usize) -> bool {
    draws(aes, seed, n).len() < n
}

/// Whether the seed does not abort, and the priorities are distinct and below `n`.
pub fn valid_gen_query(aes: Cipher, seed: &[u8], n: usize, priorities: &[usize]) -> bool {
    valid_seed(seed) && valid_indices(priorities, n) && !aborts(aes, seed, n)
}

/// Step 2, GenQuery, by the receiver: q_T, for the helper. It follows only its t picks through the
/// shuffle.
#[hax_lib::requires(valid_gen_query(aes, seed, n, priorities))]
pub fn gen_query(aes: Cipher, seed: &[u8], n: usize, priorities: &[usize]) -> Vec<usize> {
    let swaps = draws(aes, seed, n);
    let mut y: Vec<usize> = Vec::new();
    for j in 0..priorities.len() {
        y.push(follow(&swaps, priorities[j]));
    }
    y
}

/// Whether each position in `q_t` has a pad of `length` bytes.
pub fn valid_setup(seed: &[u8], q_t: &[usize], length: usize) -> bool {
    valid_expansion(seed, q_t.len(), length) && q_t.iter().all(|&position| position < MAX_MESSAGES)
}

/// Step 1(c), by the receiver: the t pads that it needs, which are those at the positions in q_T.
#[hax_lib::requires(valid_setup(seed, q_t, length))]
pub fn setup(aes: Cipher, seed: &[u8], q_t: &[usize], length: usize) -> Vec<Message> {
    let mut kept: Vec<Message> = Vec::new();
    for j in 0..q_t.len() {
        kept.push(pad_at(aes, seed, q_t[j], length));
    }
    kept
}

/// Whether the messages are valid, and the seed does not abort.
pub fn valid_gen_res(aes: Cipher, messages: &[Message], seed: &[u8]) -> bool {
    valid_messages(messages) && valid_seed(seed) && !aborts(aes, seed, messages.len())
}

/// Step 3, GenRes, by the sender: expands the seed into the pads and the map that it was not sent.
#[hax_lib::requires(valid_gen_res(aes, messages, seed))]
pub fn gen_res(aes: Cipher, messages: &[Message], seed: &[u8]) -> Vec<Message> {
    let n = messages.len();
    let q_s = shuffle(&draws(aes, seed, n));
    gen_res_streamed(messages, &pads(aes, seed, n, messages[0].len()), &q_s)
}

/// All that the sender has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SenderView {
    /// Its input.
    pub messages: Vec<Message>,
    /// From the receiver, steps 1 and 2.
    pub seed: Vec<u8>,
}

/// All that the receiver has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReceiverView {
    /// The public number of messages.
    pub n: usize,
    /// Its input.
    pub priorities: Vec<usize>,
    /// All its randomness.
    pub seed: Vec<u8>,
    /// From the helper, step 4(b).
    pub res_r: Vec<Message>,
}

/// The outcome of a run that is not aborted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// What the receiver obtains, highest priority first.
    pub output: Vec<Message>,
    /// What the sender saw.
    pub sender: SenderView,
    /// What the helper saw. It cannot tell which mode is in use.
    pub helper: HelperView,
    /// What the receiver saw.
    pub receiver: ReceiverView,
}

/// Whether the inputs and the seed are valid. The seed may still abort.
pub fn valid_run(messages: &[Message], priorities: &[usize], seed: &[u8]) -> bool {
    valid_inputs(messages, priorities) && valid_seed(seed)
}

/// The whole protocol, or `None` if the receiver aborts.
#[hax_lib::requires(valid_run(messages, priorities, seed))]
pub fn run(aes: Cipher, messages: &[Message], priorities: &[usize], seed: &[u8]) -> Option<Run> {
    let n = messages.len();
    if aborts(aes, seed, n) {
        return None;
    }
    let q_t = gen_query(aes, seed, n, priorities);
    let res_t = gen_res(aes, messages, seed);
    let res_r = obl_filter(&res_t, &q_t);
    let kept = setup(aes, seed, &q_t, res_r[0].len());
    Some(Run {
        output: retrieve(&res_r, &kept),
        sender: SenderView { messages: messages.to_vec(), seed: seed.to_vec() },
        helper: HelperView { q_t, res_t },
        receiver: ReceiverView { n, priorities: priorities.to_vec(), seed: seed.to_vec(), res_r },
    })
}
