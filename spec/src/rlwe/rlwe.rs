//! 1-out-of-2 OT from additively homomorphic encryption. Steps are those of Fig. 2 (section 3.1) of
//! *Secure Two-Party Computation in a Quantum World* by Niklas Büscher, Daniel Demmler, Nikolaos
//! Karvelas, Stefan Katzenbeisser, Juliane Krämer, Deevashwer Rathee, Thomas Schneider and Patrick
//! Struck.
//!
//! It is semi-honest only: a receiver that encrypts anything but its choices learns of both messages.

use super::homomorphic::{Ciphertext, Scheme};
use super::packing::{
    Layout, capacity, pack_choices, pack_messages, unpack_messages, valid_batch, valid_layout,
};
use crate::base_ot::pairs::{Pair, chosen, valid_pairs};
use crate::common::message::Message;

/// The most batches in a run. Each may leak a little through the flood, and this bounds the sum.
pub const MAX_BATCHES: usize = 1 << 18;

/// The layout of messages of `length` bytes under this scheme.
pub fn layout_of(h: &Scheme, length: usize) -> Layout {
    Layout { slots: h.slots, length }
}

/// The setup phase, by the receiver: the public key, which goes to the sender.
pub fn setup(h: &Scheme, secret: &[u8]) -> Vec<u8> {
    (h.public_key)(secret)
}

/// The OT phase, by the receiver: it packs a batch of choices b into one plaintext, and sends its
/// encryption c_b.
#[hax_lib::requires(valid_batch(&layout_of(h, length), choices.len()))]
pub fn choose(
    h: &Scheme,
    secret: &[u8],
    length: usize,
    choices: &[bool],
    coins: &[u8],
) -> Ciphertext {
    (h.encrypt)(secret, &pack_choices(&layout_of(h, length), choices), coins)
}

/// Whether the pairs are one batch.
pub fn valid_transfer(h: &Scheme, messages: &[Pair]) -> bool {
    valid_pairs(messages) && valid_batch(&layout_of(h, messages[0].0.len()), messages.len())
}

/// The OT phase, by the sender: it packs the messages likewise, and selects under the encryption.
/// It sends an encryption of m₀·(1 − b) + m₁·b.
#[hax_lib::requires(valid_transfer(h, messages))]
pub fn transfer(
    h: &Scheme,
    public_key: &[u8],
    messages: &[Pair],
    c_b: &[u8],
    coins: &[u8],
) -> Ciphertext {
    let layout = layout_of(h, messages[0].0.len());
    let m_0 = pack_messages(&layout, &chosen(messages, &vec![false; messages.len()]));
    let m_1 = pack_messages(&layout, &chosen(messages, &vec![true; messages.len()]));
    let c_not_b = (h.subtract)(&vec![1; h.slots], c_b);
    let c_0 = (h.multiply)(&m_0, &c_not_b);
    let c_1 = (h.multiply)(&m_1, c_b);
    (h.sanitize)(public_key, &(h.add)(&c_0, &c_1), coins)
}

/// The OT phase, by the receiver: it decrypts the reply, and unpacks the `count` chosen messages.
#[hax_lib::requires(valid_batch(&layout_of(h, length), count))]
pub fn retrieve(
    h: &Scheme,
    secret: &[u8],
    length: usize,
    count: usize,
    reply: &[u8],
) -> Vec<Message> {
    unpack_messages(&layout_of(h, length), &(h.decrypt)(secret, reply), count)
}

/// All the randomness of a run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coins {
    /// The receiver's secret key.
    pub secret: Vec<u8>,
    /// The receiver's, for each batch.
    pub encrypt: Vec<Vec<u8>>,
    /// The sender's, for each batch.
    pub sanitize: Vec<Vec<u8>>,
}

/// All that the sender has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SenderView {
    /// Its input.
    pub messages: Vec<Pair>,
    /// Its randomness.
    pub sanitize: Vec<Vec<u8>>,
    /// From the receiver, in the setup phase.
    pub public_key: Vec<u8>,
    /// From the receiver, for each batch.
    pub queries: Vec<Ciphertext>,
}

/// All that the receiver has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReceiverView {
    /// Its input.
    pub choices: Vec<bool>,
    /// Its randomness, for the key.
    pub secret: Vec<u8>,
    /// Its randomness, for each batch.
    pub encrypt: Vec<Vec<u8>>,
    /// From the sender, for each batch.
    pub replies: Vec<Ciphertext>,
}

/// The outcome of a run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// What the receiver obtains.
    pub output: Vec<Message>,
    /// What the sender saw.
    pub sender: SenderView,
    /// What the receiver saw.
    pub receiver: ReceiverView,
}

/// The number of batches for `count` transfers. Only the last may have room to spare.
#[hax_lib::requires(valid_layout(layout) && 1 <= count)]
pub fn batches(layout: &Layout, count: usize) -> usize {
    (count - 1) / capacity(layout) + 1
}

/// Whether each pair has a choice, the sizes are within the limits, and each batch has its coins.
pub fn valid_run(h: &Scheme, messages: &[Pair], choices: &[bool], coins: &Coins) -> bool {
    valid_pairs(messages)
        && choices.len() == messages.len()
        && valid_layout(&layout_of(h, messages[0].0.len()))
        && coins.encrypt.len() == batches(&layout_of(h, messages[0].0.len()), messages.len())
        && coins.sanitize.len() == coins.encrypt.len()
        && coins.encrypt.len() <= MAX_BATCHES
}

/// The whole protocol: the setup phase, and then the OT phase for each batch.
#[hax_lib::requires(valid_run(h, messages, choices, coins))]
pub fn run(h: &Scheme, messages: &[Pair], choices: &[bool], coins: &Coins) -> Run {
    let length = messages[0].0.len();
    let layout = layout_of(h, length);
    let public_key = setup(h, &coins.secret);
    let mut queries: Vec<Ciphertext> = Vec::new();
    let mut replies: Vec<Ciphertext> = Vec::new();
    let mut output: Vec<Message> = Vec::new();
    for k in 0..batches(&layout, messages.len()) {
        let first = k * capacity(&layout);
        let full = first + capacity(&layout);
        let end = if full < messages.len() { full } else { messages.len() };
        let c_b = choose(h, &coins.secret, length, &choices[first..end], &coins.encrypt[k]);
        let reply = transfer(h, &public_key, &messages[first..end], &c_b, &coins.sanitize[k]);
        output = [output, retrieve(h, &coins.secret, length, end - first, &reply)].concat();
        queries.push(c_b);
        replies.push(reply);
    }
    Run {
        output,
        sender: SenderView {
            messages: messages.to_vec(),
            sanitize: coins.sanitize.clone(),
            public_key,
            queries,
        },
        receiver: ReceiverView {
            choices: choices.to_vec(),
            secret: coins.secret.clone(),
            encrypt: coins.encrypt.clone(),
            replies,
        },
    }
}
