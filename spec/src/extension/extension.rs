//! IKNP as it is run: a random OT for each choice, from any κ random base OTs of 32-byte seeds.
//!
//! A mask is a piece of its seed's keystream. The OTs are cut into segments, each with a matrix of
//! its own, so that neither party holds more than one.
//!
//! The session does not enter the keystream. So seeds must serve one run only: two matrices u from
//! the same seeds add up to the XOR of the choices.

use super::iknp::{Rows, column_bytes, correct, hash_q, hash_t, matrix_q, matrix_t, valid_kappa};
use crate::base_ot::bytes::pack;
use crate::base_ot::oracle::valid_session;
use crate::base_ot::pairs::{Pair, chosen, has_pairs};
use crate::base_ot::primitives::Primitives;
use crate::common::message::{Message, has_sizes, valid_sizes};
use crate::common::seed::{PAD_STREAM, SEED_BYTES, keystream};

/// The number of OTs in a segment. Only the last may have fewer.
pub const SEGMENT: usize = 8192;

/// The keystream that is set aside for a segment: a bit for each OT, and a block for `two_round`.
pub const SEGMENT_BYTES: usize = 1024 + 16;

/// What the parties agree on beforehand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    /// Names this run.
    pub session: Vec<u8>,
    /// The number of OTs.
    pub count: usize,
    /// The length of a key.
    pub length: usize,
}

/// Whether the plan is within the limits.
pub fn valid_plan(plan: &Plan) -> bool {
    valid_session(&plan.session) && valid_sizes(plan.count, plan.length)
}

/// The number of segments.
#[hax_lib::requires(valid_plan(plan))]
pub fn segments(plan: &Plan) -> usize {
    (plan.count + SEGMENT - 1) / SEGMENT
}

/// The OTs of segment `k`.
#[hax_lib::requires(valid_plan(plan) && k < segments(plan))]
pub fn segment(plan: &Plan, k: usize) -> Rows {
    let first = k * SEGMENT;
    let count = if plan.count - first < SEGMENT { plan.count - first } else { SEGMENT };
    Rows { session: plan.session.clone(), first, count, length: plan.length }
}

/// The choices of a segment, as a column.
#[hax_lib::requires(valid_sizes(rows.count, 1) && rows.first + rows.count <= choices.len())]
pub fn choice_column(rows: &Rows, choices: &[bool]) -> Vec<u8> {
    pack(&choices[rows.first..rows.first + rows.count], column_bytes(rows.count))
}

/// By the sender: its masks of `bytes` bytes for segment `k`.
#[hax_lib::requires(has_sizes(seeds, seeds.len(), SEED_BYTES) && bytes <= SEGMENT_BYTES)]
pub fn stretch(p: &Primitives, seeds: &[Message], k: usize, bytes: usize) -> Vec<Message> {
    let mut masks: Vec<Message> = Vec::new();
    for i in 0..seeds.len() {
        masks.push(keystream(p.aes, &seeds[i], PAD_STREAM, k * SEGMENT_BYTES, bytes));
    }
    masks
}

/// By the receiver: both masks of each column.
#[hax_lib::requires(has_pairs(seeds, seeds.len(), SEED_BYTES) && bytes <= SEGMENT_BYTES)]
pub fn stretch_pairs(p: &Primitives, seeds: &[Pair], k: usize, bytes: usize) -> Vec<Pair> {
    let mut masks: Vec<Pair> = Vec::new();
    for i in 0..seeds.len() {
        let both = stretch(p, &[seeds[i].0.clone(), seeds[i].1.clone()], k, bytes);
        masks.push((both[0].clone(), both[1].clone()));
    }
    masks
}

/// Whether there are κ pairs of seeds, and a choice for each OT.
pub fn valid_receive(plan: &Plan, seeds: &[Pair], choices: &[bool]) -> bool {
    valid_plan(plan)
        && valid_kappa(seeds.len())
        && has_pairs(seeds, seeds.len(), SEED_BYTES)
        && choices.len() == plan.count
}

/// Steps 1, 2 and 4 of `iknp`, by the receiver: the matrix u of each segment, which goes to the
/// sender, and its own keys.
#[hax_lib::requires(valid_receive(plan, seeds, choices))]
pub fn receive(
    p: &Primitives,
    plan: &Plan,
    seeds: &[Pair],
    choices: &[bool],
) -> (Vec<Vec<Message>>, Vec<Message>) {
    let mut u: Vec<Vec<Message>> = Vec::new();
    let mut keys: Vec<Message> = Vec::new();
    for k in 0..segments(plan) {
        let rows = segment(plan, k);
        let r = choice_column(&rows, choices);
        let masks = stretch_pairs(p, seeds, k, r.len());
        u.push(correct(&masks, &r));
        keys = [keys, hash_t(p, &rows, &matrix_t(&masks))].concat();
    }
    (u, keys)
}

/// Whether there are κ seeds, and `u` has a matrix of the right size for each segment.
pub fn valid_send(plan: &Plan, s: &[bool], seeds: &[Message], u: &[Vec<Message>]) -> bool {
    valid_plan(plan)
        && valid_kappa(s.len())
        && u.len() == segments(plan)
        && (0..u.len()).all(|k| has_sizes(&u[k], s.len(), column_bytes(segment(plan, k).count)))
        && has_sizes(seeds, s.len(), SEED_BYTES)
}

/// Step 3 of `iknp`, by the sender: both keys of each OT.
#[hax_lib::requires(valid_send(plan, s, seeds, u))]
pub fn send(
    p: &Primitives,
    plan: &Plan,
    s: &[bool],
    seeds: &[Message],
    u: &[Vec<Message>],
) -> Vec<Pair> {
    let mut pairs: Vec<Pair> = Vec::new();
    for k in 0..segments(plan) {
        let rows = segment(plan, k);
        let q = matrix_q(s, &stretch(p, seeds, k, column_bytes(rows.count)), &u[k]);
        pairs = [pairs, hash_q(p, &rows, s, &q)].concat();
    }
    pairs
}

/// The outcome of a run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// What the sender obtains.
    pub pairs: Vec<Pair>,
    /// What the receiver obtains.
    pub keys: Vec<Message>,
    /// From the receiver. Nothing else is sent.
    pub u: Vec<Vec<Message>>,
}

/// The whole protocol, after base OTs in which the sender chose `s` from `seeds`.
#[hax_lib::requires(valid_receive(plan, seeds, choices) && s.len() == seeds.len())]
pub fn run(p: &Primitives, plan: &Plan, choices: &[bool], s: &[bool], seeds: &[Pair]) -> Run {
    let (u, keys) = receive(p, plan, seeds, choices);
    Run { pairs: send(p, plan, s, &chosen(seeds, s), &u), keys, u }
}
