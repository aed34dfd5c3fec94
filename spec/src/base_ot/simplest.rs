//! Simplest OT: a batch of 1-out-of-n transfers. Steps are those of section 2.1 of *The Simplest
//! Protocol for Oblivious Transfer* by Tung Chou and Claudio Orlandi. It is not UC-secure.
//!
//! It differs from the paper in three ways. The group is ristretto255, which has no cofactor. The
//! identity is refused. A key's hash also takes the session and the instance: see `naive`.

use super::bytes::{WIDTH, widen};
use super::group::{accepts_element, accepts_elements};
use super::oracle::{Purpose, oracle_input, valid_session};
use super::primitives::{Element, Primitives};
use super::robust::{TAG_BYTES, decrypt, encrypt, opens};
use crate::common::message::{Message, has_sizes, valid_sizes};

/// Setup, by the sender: it draws a scalar y and sends S = yB, once for the whole batch.
#[hax_lib::requires(y.len() == WIDTH)]
pub fn setup(p: &Primitives, y: &[u8]) -> Element {
    (p.mul_base)(y)
}

/// Whether the receiver accepts `s`, and has a scalar for each choice.
pub fn valid_choose(p: &Primitives, s: &[u8], choices: &[usize], x: &[Vec<u8>]) -> bool {
    accepts_element(p, s) && has_sizes(x, choices.len(), WIDTH)
}

/// Choose, by the receiver: it hides each choice cⁱ behind a fresh scalar xⁱ, and sends
/// Rⁱ = cⁱS + xⁱB.
#[hax_lib::requires(valid_choose(p, s, choices, x))]
pub fn choose(p: &Primitives, s: &[u8], choices: &[usize], x: &[Vec<u8>]) -> Vec<Element> {
    let mut r: Vec<Element> = Vec::new();
    for i in 0..choices.len() {
        r.push((p.add)(&(p.mul)(&widen(choices[i]), s), &(p.mul_base)(&x[i])));
    }
    r
}

/// What H hashes for a key of instance `i`: the transcript (S, Rⁱ), then the shared element.
#[hax_lib::requires(valid_session(session))]
pub fn key_input(session: &[u8], i: usize, s: &[u8], r: &[u8], shared: &[u8]) -> Vec<u8> {
    let data = [s.to_vec(), r.to_vec(), shared.to_vec()].concat();
    oracle_input(Purpose::SimplestKey, session, i, &data)
}

/// Key derivation, step 1, for instance `i`: with T = yS, the sender's key for message j is
/// H(yRⁱ − jT). Only at j = cⁱ do the multiples of T cancel.
#[hax_lib::requires(valid_session(session) && y.len() == WIDTH && accepts_element(p, r))]
pub fn instance_keys(
    p: &Primitives,
    session: &[u8],
    i: usize,
    y: &[u8],
    r: &[u8],
    n: usize,
    length: usize,
) -> Vec<Message> {
    let s = setup(p, y);
    let t = (p.mul)(y, &s);
    let mut keys: Vec<Message> = Vec::new();
    for j in 0..n {
        let shared = (p.sub)(&(p.mul)(y, r), &(p.mul)(&widen(j), &t));
        keys.push((p.hash)(&key_input(session, i, &s, r, &shared), length));
    }
    keys
}

/// Key derivation, step 1, by the sender: `n` keys of `length` bytes for each instance.
#[hax_lib::requires(valid_session(session) && y.len() == WIDTH && accepts_elements(p, r))]
pub fn sender_keys(
    p: &Primitives,
    session: &[u8],
    y: &[u8],
    r: &[Element],
    n: usize,
    length: usize,
) -> Vec<Vec<Message>> {
    let mut keys: Vec<Vec<Message>> = Vec::new();
    for i in 0..r.len() {
        keys.push(instance_keys(p, session, i, y, &r[i], n, length));
    }
    keys
}

/// Key derivation, step 2, by the receiver: H(xⁱS) for each instance, which is the sender's key for
/// the chosen message.
#[hax_lib::requires(valid_session(session) && valid_choose(p, s, choices, x))]
pub fn receiver_keys(
    p: &Primitives,
    session: &[u8],
    s: &[u8],
    choices: &[usize],
    x: &[Vec<u8>],
    length: usize,
) -> Vec<Message> {
    let r = choose(p, s, choices, x);
    let mut keys: Vec<Message> = Vec::new();
    for i in 0..choices.len() {
        keys.push((p.hash)(&key_input(session, i, s, &r[i], &(p.mul)(&x[i], s)), length));
    }
    keys
}

/// Whether there are `count` lists, each of `n` strings of `length` bytes.
pub fn has_lists(lists: &[Vec<Message>], count: usize, n: usize, length: usize) -> bool {
    lists.len() == count && lists.iter().all(|list| has_sizes(list, n, length))
}

/// Whether all instances have equally many messages, all of one length, within the limits.
pub fn valid_batch(messages: &[Vec<Message>]) -> bool {
    valid_sizes(messages.len(), 1) && messages[0].len() >= 1 && {
        let (n, length) = (messages[0].len(), messages[0][0].len());
        valid_sizes(n, length) && has_lists(messages, messages.len(), n, length)
    }
}

/// Whether each message has a key that fits it.
pub fn valid_transfer(keys: &[Vec<Message>], messages: &[Vec<Message>]) -> bool {
    valid_batch(messages)
        && has_lists(keys, messages.len(), messages[0].len(), messages[0][0].len() + TAG_BYTES)
}

/// Transfer, by the sender: it encrypts each message under its key, and sends them all.
#[hax_lib::requires(valid_transfer(keys, messages))]
pub fn transfer(keys: &[Vec<Message>], messages: &[Vec<Message>]) -> Vec<Vec<Message>> {
    let mut e: Vec<Vec<Message>> = Vec::new();
    for i in 0..messages.len() {
        let mut ciphertexts: Vec<Message> = Vec::new();
        for j in 0..messages[i].len() {
            ciphertexts.push(encrypt(&keys[i][j], &messages[i][j]));
        }
        e.push(ciphertexts);
    }
    e
}

/// Whether each chosen ciphertext is there and opens. If not, the receiver's output is ⊥.
pub fn accepts_ciphertexts(keys: &[Message], choices: &[usize], e: &[Vec<Message>]) -> bool {
    keys.len() == choices.len()
        && e.len() == choices.len()
        && (0..choices.len()).all(|i| choices[i] < e[i].len() && opens(&keys[i], &e[i][choices[i]]))
}

/// Retrieve, by the receiver: it decrypts the chosen ciphertext of each instance.
#[hax_lib::requires(accepts_ciphertexts(keys, choices, e))]
pub fn retrieve(keys: &[Message], choices: &[usize], e: &[Vec<Message>]) -> Vec<Message> {
    let mut z: Vec<Message> = Vec::new();
    for i in 0..choices.len() {
        z.push(decrypt(&keys[i], &e[i][choices[i]]));
    }
    z
}

/// All the randomness of a run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coins {
    /// The sender's scalar.
    pub y: Vec<u8>,
    /// The receiver's scalar for each instance.
    pub x: Vec<Vec<u8>>,
}

/// The outcome of a run that is not aborted. A party's view is its own input and coins, and what
/// the other one sent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// What the receiver obtains.
    pub output: Vec<Message>,
    /// From the sender, in Setup.
    pub s: Element,
    /// From the receiver, in Choose.
    pub r: Vec<Element>,
    /// From the sender, in Transfer.
    pub e: Vec<Vec<Message>>,
}

/// Whether each instance has a choice that names one of its messages, and the coins fit.
pub fn valid_run(
    session: &[u8],
    messages: &[Vec<Message>],
    choices: &[usize],
    coins: &Coins,
) -> bool {
    valid_session(session)
        && valid_batch(messages)
        && choices.len() == messages.len()
        && choices.iter().all(|&choice| choice < messages[0].len())
        && coins.y.len() == WIDTH
        && has_sizes(&coins.x, choices.len(), WIDTH)
}

/// The whole protocol with chosen messages, or `None` if a party aborts.
#[hax_lib::requires(valid_run(session, messages, choices, coins))]
pub fn run(
    p: &Primitives,
    session: &[u8],
    messages: &[Vec<Message>],
    choices: &[usize],
    coins: &Coins,
) -> Option<Run> {
    let (n, length) = (messages[0].len(), messages[0][0].len() + TAG_BYTES);
    let s = setup(p, &coins.y);
    // Setup, step 2: the receiver checks S.
    if !accepts_element(p, &s) {
        return None;
    }
    let r = choose(p, &s, choices, &coins.x);
    // Choose, step 2: the sender checks each Rⁱ.
    if !accepts_elements(p, &r) {
        return None;
    }
    let e = transfer(&sender_keys(p, session, &coins.y, &r, n, length), messages);
    let keys = receiver_keys(p, session, &s, choices, &coins.x, length);
    // Retrieve: a chosen ciphertext that does not open makes the output ⊥.
    if !accepts_ciphertexts(&keys, choices, &e) {
        return None;
    }
    Some(Run { output: retrieve(&keys, choices, &e), s, r, e })
}
