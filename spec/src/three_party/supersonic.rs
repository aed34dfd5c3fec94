//! Supersonic OT: 1-out-of-2. Steps are those of Fig. 1 in *Supersonic OT: Fast Unconditionally
//! Secure Oblivious Transfer* by Aydin Abadi and Yvo Desmedt. That paper's P is the helper.

use super::sharing::share;
use super::swap::controlled_swap;
use crate::common::message::{Message, valid_pad, xor};

/// Two messages, keys or ciphertexts.
pub type Pair = (Message, Message);

/// Whether both halves are of one length, within the limits.
pub fn valid_pair(pair: &Pair) -> bool {
    valid_pad(&pair.0, &pair.1)
}

/// Step 1, Setup, by the receiver: draw two `keys` k₀ and k₁, and send both to the sender. The
/// result is k_s, which step 5 needs.
#[hax_lib::requires(valid_pair(keys))]
pub fn setup(keys: &Pair, s: bool) -> Message {
    if s { keys.1.clone() } else { keys.0.clone() }
}

/// Step 2, GenQuery, by the receiver.
///
/// - (a) Split the choice `s` into two shares.
/// - (b) Send the first, q₁, to the sender, and the second, q₂, to the helper.
pub fn gen_query(s: bool, coin: bool) -> (bool, bool) {
    let shares = share(s, &[coin]);
    (shares[0], shares[1])
}

/// Whether both messages and both keys are of one length, within the limits.
pub fn valid_gen_res(messages: &Pair, keys: &Pair) -> bool {
    valid_pair(messages) && valid_pair(keys) && valid_pad(&messages.0, &keys.0)
}

/// Step 3, GenRes, by the sender.
///
/// - (a) Encrypt each message under its key: e = (m₀ ⊕ k₀, m₁ ⊕ k₁).
/// - (b) Swap the pair if q₁ is set.
/// - (c) Send it, as res, to the helper.
#[hax_lib::requires(valid_gen_res(messages, keys))]
pub fn gen_res(messages: &Pair, keys: &Pair, q_1: bool) -> Pair {
    let e = (xor(&messages.0, &keys.0), xor(&messages.1, &keys.1));
    controlled_swap(q_1, e)
}

/// Step 4, OblFilter, by the helper.
///
/// - (a) Swap the pair again if q₂ is set.
/// - (b) Send its first half to the receiver, and drop the second.
#[hax_lib::requires(valid_pair(res))]
pub fn obl_filter(res: &Pair, q_2: bool) -> Message {
    controlled_swap(q_2, res.clone()).0
}

/// Step 5, Retrieve, by the receiver: its message is the reply ⊕ k_s.
#[hax_lib::requires(valid_pad(reply, key))]
pub fn retrieve(reply: &[u8], key: &[u8]) -> Message {
    xor(reply, key)
}

/// All the randomness of a run. Only the receiver has any.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coins {
    /// Step 1: k₀ and k₁.
    pub keys: Pair,
    /// Step 2(a): the coin of the sharing.
    pub bit: bool,
}

/// All that the sender has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SenderView {
    /// Its input.
    pub messages: Pair,
    /// From the receiver, step 1.
    pub keys: Pair,
    /// From the receiver, step 2(b).
    pub q_1: bool,
}

/// All that the helper receives. It has no input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HelperView {
    /// From the receiver, step 2(b).
    pub q_2: bool,
    /// From the sender, step 3(c).
    pub res: Pair,
}

/// All that the receiver has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReceiverView {
    /// Its input.
    pub s: bool,
    /// Its randomness.
    pub coins: Coins,
    /// From the helper, step 4(b): the paper's res′.
    pub reply: Message,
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

/// Whether the messages are valid and the coins fit them.
pub fn valid_run(messages: &Pair, coins: &Coins) -> bool {
    valid_gen_res(messages, &coins.keys)
}

/// The whole protocol, steps 1 to 5.
#[hax_lib::requires(valid_run(messages, coins))]
pub fn run(messages: &Pair, s: bool, coins: &Coins) -> Run {
    let key = setup(&coins.keys, s);
    let (q_1, q_2) = gen_query(s, coins.bit);
    let res = gen_res(messages, &coins.keys, q_1);
    let reply = obl_filter(&res, q_2);
    Run {
        output: retrieve(&reply, &key),
        sender: SenderView { messages: messages.clone(), keys: coins.keys.clone(), q_1 },
        helper: HelperView { q_2, res },
        receiver: ReceiverView { s, coins: coins.clone(), reply },
    }
}
