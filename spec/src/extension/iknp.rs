//! The OT extension of Ishai, Kilian, Nissim and Petrank, over ideal base OTs. It holds against a
//! curious receiver. Steps are those of Fig. 3 (section 3.2) of *Secure Two-Party Computation in a
//! Quantum World* by Niklas Büscher, Daniel Demmler, Nikolaos Karvelas, Stefan Katzenbeisser,
//! Juliane Krämer, Deevashwer Rathee, Thomas Schneider and Patrick Struck.
//!
//! The base OTs are random ones, with the roles reversed: the receiver holds κ pairs of masks, and
//! the sender the halves that s chooses. A mask is a column of the matrix, with a bit for each OT.
//! `extension` makes the masks from short seeds.

use crate::base_ot::bytes::{bit, little_endian, pack};
use crate::base_ot::oracle::{Purpose, oracle_input, valid_session};
use crate::base_ot::pairs::{Pair, chosen, encrypt_pairs, has_pairs, valid_pairs};
use crate::base_ot::primitives::Primitives;
use crate::common::message::{Message, has_sizes, valid_sizes, xor, xor_each};
use crate::common::seed::BLOCK_BYTES;

/// Whether `kappa` is one of the two security parameters.
pub fn valid_kappa(kappa: usize) -> bool {
    kappa == 128 || kappa == 256
}

/// The length of a column for `count` OTs: whole blocks of 128 bits.
#[hax_lib::requires(valid_sizes(count, 1))]
pub fn column_bytes(count: usize) -> usize {
    (count + 127) / 128 * BLOCK_BYTES
}

/// Step 1, by the receiver: the random matrix T, which is the first mask of each pair.
pub fn matrix_t(masks: &[Pair]) -> Vec<Message> {
    chosen(masks, &vec![false; masks.len()])
}

/// Step 2, by the receiver: base OT i is to offer tⁱ and tⁱ ⊕ r, where r holds the choices. So it
/// sends the uⁱ that turns the second mask into tⁱ ⊕ r.
#[hax_lib::requires(has_pairs(masks, masks.len(), r.len()))]
pub fn correct(masks: &[Pair], r: &[u8]) -> Vec<Message> {
    let mut u: Vec<Message> = Vec::new();
    for i in 0..masks.len() {
        u.push(xor(&xor(&masks[i].0, &masks[i].1), r));
    }
    u
}

/// Whether there is a mask and a correction for each bit of `s`, all of one length.
pub fn valid_matrix_q(s: &[bool], masks: &[Message], u: &[Message]) -> bool {
    u.len() >= 1 && has_sizes(u, s.len(), u[0].len()) && has_sizes(masks, s.len(), u[0].len())
}

/// Step 3, by the sender: the matrix Q of what it has received, whose column i is tⁱ ⊕ sᵢ·r. Read
/// by rows, that is qⱼ = tⱼ ⊕ rⱼ·s.
#[hax_lib::requires(valid_matrix_q(s, masks, u))]
pub fn matrix_q(s: &[bool], masks: &[Message], u: &[Message]) -> Vec<Message> {
    let mut q: Vec<Message> = Vec::new();
    for i in 0..s.len() {
        q.push(if s[i] { xor(&masks[i], &u[i]) } else { masks[i].clone() });
    }
    q
}

/// Whether these are κ columns of one length, with at least `count` bits each.
pub fn valid_matrix(columns: &[Message], count: usize) -> bool {
    valid_kappa(columns.len())
        && has_sizes(columns, columns.len(), columns[0].len())
        && count <= 8 * columns[0].len()
}

/// Row `j` of a matrix.
#[hax_lib::requires(valid_matrix(columns, j + 1))]
pub fn row(columns: &[Message], j: usize) -> Vec<u8> {
    let mut bits: Vec<bool> = Vec::new();
    for i in 0..columns.len() {
        bits.push(bit(&columns[i], j));
    }
    pack(&bits, columns.len() / 8)
}

/// The oracle H(j, x), for `length` bytes. Each block of it has a tweak of its own.
///
/// At κ = 128 a block is π(π(x) ⊕ tweak) ⊕ π(x), with AES under a public key as π: the tweakable
/// correlation-robust hash of Guo, Katz, Wang and Yu. It has about 128 − log₂ B bits of security
/// over the B blocks of a session. At κ = 256 a block is SHA-256(tweak ‖ x).
#[hax_lib::requires(valid_session(session) && valid_kappa(8 * x.len()) && valid_sizes(1, length))]
pub fn row_hash(p: &Primitives, session: &[u8], j: usize, x: &[u8], length: usize) -> Message {
    let key = (p.hash)(&oracle_input(Purpose::RowKey, session, 0, &Vec::new()), BLOCK_BYTES);
    let mut output: Vec<u8> = Vec::new();
    for number in 0..(length + x.len() - 1) / x.len() {
        let tweak = [little_endian(j), little_endian(number)].concat();
        let block = if x.len() == BLOCK_BYTES {
            let inner = (p.aes)(&key, x);
            xor(&(p.aes)(&key, &xor(&inner, &tweak)), &inner)
        } else {
            (p.sha256)(&[tweak, x.to_vec()].concat())
        };
        for k in 0..block.len() {
            output.push(block[k]);
        }
    }
    output[0..length].to_vec()
}

/// Which OTs a matrix serves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rows {
    /// Names the run.
    pub session: Vec<u8>,
    /// The number, in that run, of the OT in row 0.
    pub first: usize,
    /// How many OTs.
    pub count: usize,
    /// The length of a key.
    pub length: usize,
}

/// Whether the matrix has these rows, and they are within the limits.
pub fn valid_rows(rows: &Rows, columns: &[Message]) -> bool {
    valid_session(&rows.session)
        && valid_sizes(rows.first + rows.count, rows.length)
        && valid_matrix(columns, rows.count)
}

/// Step 3, by the sender: the keys H(j, qⱼ) and H(j, qⱼ ⊕ s), which encrypt pair j.
#[hax_lib::requires(valid_rows(rows, q) && s.len() == q.len())]
pub fn hash_q(p: &Primitives, rows: &Rows, s: &[bool], q: &[Message]) -> Vec<Pair> {
    let mut keys: Vec<Pair> = Vec::new();
    for j in 0..rows.count {
        let q_j = row(q, j);
        let flipped = xor(&q_j, &pack(s, q_j.len()));
        keys.push((
            row_hash(p, &rows.session, rows.first + j, &q_j, rows.length),
            row_hash(p, &rows.session, rows.first + j, &flipped, rows.length),
        ));
    }
    keys
}

/// Step 4, by the receiver: the keys H(j, tⱼ). Each opens the chosen half of its pair, and the
/// other half would need s.
#[hax_lib::requires(valid_rows(rows, t))]
pub fn hash_t(p: &Primitives, rows: &Rows, t: &[Message]) -> Vec<Message> {
    let mut keys: Vec<Message> = Vec::new();
    for j in 0..rows.count {
        keys.push(row_hash(p, &rows.session, rows.first + j, &row(t, j), rows.length));
    }
    keys
}

/// All that the sender has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SenderView {
    /// Its input.
    pub messages: Vec<Pair>,
    /// Its randomness.
    pub s: Vec<bool>,
    /// From the base OTs.
    pub masks: Vec<Message>,
    /// From the receiver, step 2.
    pub u: Vec<Message>,
}

/// All that the receiver has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReceiverView {
    /// Its input.
    pub choices: Vec<bool>,
    /// From the base OTs.
    pub masks: Vec<Pair>,
    /// From the sender, step 3.
    pub y: Vec<Pair>,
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

/// Whether each pair of messages has a choice, and the base OTs fit.
pub fn valid_run(messages: &[Pair], choices: &[bool], s: &[bool], masks: &[Pair]) -> bool {
    valid_pairs(messages)
        && choices.len() == messages.len()
        && valid_kappa(s.len())
        && has_pairs(masks, s.len(), column_bytes(choices.len()))
}

/// The whole protocol, steps 1 to 4.
#[hax_lib::requires(valid_session(session) && valid_run(messages, choices, s, masks))]
pub fn run(
    p: &Primitives,
    session: &[u8],
    messages: &[Pair],
    choices: &[bool],
    s: &[bool],
    masks: &[Pair],
) -> Run {
    let count = choices.len();
    let rows = Rows { session: session.to_vec(), first: 0, count, length: messages[0].0.len() };
    let received = chosen(masks, s);
    let u = correct(masks, &pack(choices, column_bytes(count)));
    let y = encrypt_pairs(messages, &hash_q(p, &rows, s, &matrix_q(s, &received, &u)));
    Run {
        output: xor_each(&chosen(&y, choices), &hash_t(p, &rows, &matrix_t(masks))),
        sender: SenderView { messages: messages.to_vec(), s: s.to_vec(), masks: received, u },
        receiver: ReceiverView { choices: choices.to_vec(), masks: masks.to_vec(), y },
    }
}
