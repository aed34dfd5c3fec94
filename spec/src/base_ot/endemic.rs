//! Batch endemic OT, 1-out-of-2: Fig. 3 of *Batching Base Oblivious Transfers* by Ian McQuoid, Mike
//! Rosulek and Lawrence Roy. The two messages may be sent in either order (Theorem 11).
//!
//! It is a random OT in which a corrupt party may choose its own keys. The sender's message is
//! `key_agreement::message_1`.

use super::bytes::WIDTH;
use super::key_agreement::{
    Agreement, Secret, accepts_message_1, accepts_message_2, message_1, message_2, shared_1,
    shared_2, valid_secret,
};
use super::oracle::{Purpose, oracle_input};
use super::pairs::Pair;
use super::popf::{COIN_BYTES, Kind, Popf, accepts_phi, eval, program, valid_popf};
use super::primitives::Primitives;
use crate::common::message::{Message, valid_sizes};

/// What the parties agree on beforehand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Batch {
    /// The construction of the POPF.
    pub popf: Kind,
    /// The key agreement.
    pub agreement: Agreement,
    /// Names this batch.
    pub session: Vec<u8>,
}

/// The batch's POPF. Its values are the key agreement's second messages.
pub fn popf_of(batch: &Batch) -> Popf {
    let on_elements = matches!(batch.agreement, Agreement::DiffieHellman);
    Popf { kind: batch.popf, on_elements, session: batch.session.clone() }
}

/// Whether the POPF and the key agreement go together. Ten pairs do.
pub fn valid_batch(batch: &Batch) -> bool {
    valid_popf(&popf_of(batch))
}

/// The receiver's randomness for one instance.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coins {
    /// For its message in the key agreement.
    pub secret: Secret,
    /// For Program.
    pub popf: Vec<u8>,
}

/// Whether the number of choices is within the limits, and each has coins.
pub fn valid_choose(p: &Primitives, batch: &Batch, choices: &[bool], coins: &[Coins]) -> bool {
    valid_batch(batch)
        && valid_sizes(choices.len(), 1)
        && coins.iter().all(|own| {
            valid_secret(p, batch.agreement, &own.secret) && own.popf.len() == COIN_BYTES
        })
        && coins.len() == choices.len()
}

/// By the receiver: for each instance it makes a second message of the key agreement, and sends a φ
/// that has this value at its choice: φᵢ = Program(cᵢ, KA.msg₂(bᵢ)).
#[hax_lib::requires(valid_choose(p, batch, choices, coins))]
pub fn choose(p: &Primitives, batch: &Batch, choices: &[bool], coins: &[Coins]) -> Vec<Vec<u8>> {
    let mut phis: Vec<Vec<u8>> = Vec::new();
    for i in 0..choices.len() {
        let m_2 = message_2(p, batch.agreement, &coins[i].secret);
        phis.push(program(p, &popf_of(batch), choices[i], &m_2, &coins[i].popf));
    }
    phis
}

/// Whether the sender goes on: each φ is well-formed, and both its values are second messages.
#[hax_lib::requires(valid_batch(batch))]
pub fn accepts_phis(p: &Primitives, batch: &Batch, phis: &[Vec<u8>]) -> bool {
    let f = popf_of(batch);
    phis.iter().all(|phi| {
        accepts_phi(p, &f, phi)
            && accepts_message_2(p, batch.agreement, &eval(p, &f, phi, false))
            && accepts_message_2(p, batch.agreement, &eval(p, &f, phi, true))
    })
}

/// What H hashes for the key with the tag i ‖ j: both messages, then the shared point.
#[hax_lib::requires(valid_batch(batch))]
pub fn key_input(
    batch: &Batch,
    i: usize,
    j: bool,
    m_1: &[u8],
    m_2: &[u8],
    shared: &[u8],
) -> Vec<u8> {
    let head: Vec<u8> = vec![if j { 1 } else { 0 }, batch.popf as u8, batch.agreement as u8];
    let data = [head, m_1.to_vec(), m_2.to_vec(), shared.to_vec()].concat();
    oracle_input(Purpose::AgreedKey, &batch.session, i, &data)
}

/// Whether `a` is a scalar and the sender accepts `phis`.
pub fn valid_sender_keys(p: &Primitives, batch: &Batch, a: &[u8], phis: &[Vec<u8>]) -> bool {
    valid_batch(batch) && a.len() == WIDTH && accepts_phis(p, batch, phis)
}

/// By the sender: it takes the value of φ at j for a second message, and agrees on a key under the
/// tag i ‖ j: rᵢ,ⱼ = KA.key₁(a, Eval(φ, j), i ‖ j).
#[hax_lib::requires(valid_sender_keys(p, batch, a, &[phi.to_vec()]))]
pub fn sender_key(
    p: &Primitives,
    batch: &Batch,
    i: usize,
    j: bool,
    a: &[u8],
    phi: &[u8],
    length: usize,
) -> Message {
    let m_1 = message_1(p, batch.agreement, a);
    let m_2 = eval(p, &popf_of(batch), phi, j);
    (p.hash)(&key_input(batch, i, j, &m_1, &m_2, &shared_1(p, batch.agreement, a, &m_2)), length)
}

/// By the sender: both keys of each instance, of `length` bytes.
#[hax_lib::requires(valid_sender_keys(p, batch, a, phis))]
pub fn sender_keys(
    p: &Primitives,
    batch: &Batch,
    a: &[u8],
    phis: &[Vec<u8>],
    length: usize,
) -> Vec<Pair> {
    let mut keys: Vec<Pair> = Vec::new();
    for i in 0..phis.len() {
        let r_0 = sender_key(p, batch, i, false, a, &phis[i], length);
        let r_1 = sender_key(p, batch, i, true, a, &phis[i], length);
        keys.push((r_0, r_1));
    }
    keys
}

/// By the receiver: it knows the scalar behind the one value that it programmed, and so obtains
/// KA.key₂(bᵢ, M_S, i ‖ cᵢ) in each instance.
#[hax_lib::requires(
    valid_choose(p, batch, choices, coins) && accepts_message_1(p, batch.agreement, m_1)
)]
pub fn receiver_keys(
    p: &Primitives,
    batch: &Batch,
    m_1: &[u8],
    choices: &[bool],
    coins: &[Coins],
    length: usize,
) -> Vec<Message> {
    let mut keys: Vec<Message> = Vec::new();
    for i in 0..choices.len() {
        let m_2 = message_2(p, batch.agreement, &coins[i].secret);
        let shared = shared_2(p, batch.agreement, &coins[i].secret, m_1);
        keys.push((p.hash)(&key_input(batch, i, choices[i], m_1, &m_2, &shared), length));
    }
    keys
}

/// The outcome of a run that is not aborted. A party's view is its own input and coins, and what
/// the other one sent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// What the sender obtains.
    pub pairs: Vec<Pair>,
    /// What the receiver obtains.
    pub keys: Vec<Message>,
    /// From the sender: M_S.
    pub m_1: Vec<u8>,
    /// From the receiver.
    pub phis: Vec<Vec<u8>>,
}

/// The whole protocol, with keys of `length` bytes, or `None` if a party aborts.
#[hax_lib::requires(a.len() == WIDTH && valid_choose(p, batch, choices, coins))]
pub fn run(
    p: &Primitives,
    batch: &Batch,
    choices: &[bool],
    length: usize,
    a: &[u8],
    coins: &[Coins],
) -> Option<Run> {
    let m_1 = message_1(p, batch.agreement, a);
    let phis = choose(p, batch, choices, coins);
    // Each party checks what the other has sent.
    if !accepts_message_1(p, batch.agreement, &m_1) || !accepts_phis(p, batch, &phis) {
        return None;
    }
    let pairs = sender_keys(p, batch, a, &phis, length);
    let keys = receiver_keys(p, batch, &m_1, choices, coins, length);
    Some(Run { pairs, keys, m_1, phis })
}
