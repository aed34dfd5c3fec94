//! The spec model: checks a phase's own precondition, then calls the phase.

use ot_spec::bits::{compose, height, leaves};
use ot_spec::message::{Message, valid_messages, valid_pad, valid_pads, valid_sizes};
use ot_spec::permutation::valid_indices;
use ot_spec::seed::{self, valid_expansion};
use ot_spec::shuffle::shuffle;
use ot_spec::supersonic::Pair;
use ot_spec::tbcs::{tbcs, valid_tbcs};
use ot_spec::{helix, helix_seeded, priority, priority_seeded, records, supersonic};
use verified_ot::DefaultRng;
use verified_ot::rand_core::Rng;

use crate::refusal::{Refusal, Result, require};
use crate::{PRIMITIVES, Reply, Request, aes256, two_party};

const TREE: &str = "2^e byte strings in each list, all of one non-zero length, and e bits";
const ONE_LENGTH: &str = "byte strings of one non-zero length";
const POWER_OF_TWO: &str = "an n that is a power of two, at most 2^28";
const SIZES: &str = "an n and a size of at least 1";
const PRIORITIES: &str = "one or more distinct priorities below n";
const SEED: &str = "a seed of 32 bytes";
const SHUFFLE: &str = "an n of at least 1, and a seed of 32 bytes that does not abort";

pub fn answer(request: &Request) -> Result<Reply> {
    Ok(match request {
        Request::Tbcs { bits, messages } => {
            require(valid_tbcs(bits, messages), TREE)?;
            Reply::Messages { messages: tbcs(bits, messages) }
        }
        Request::HelixGenQuery { n, index, coins } => {
            let (q_s, q_t) = helix_query(*n, *index, coins)?;
            Reply::Shares { q_s, q_t }
        }
        Request::HelixGenRes { messages, pads, q_s } => {
            require(helix::valid_gen_res(messages, pads, q_s), TREE)?;
            Reply::Response { res_t: helix::gen_res(messages, pads, q_s) }
        }
        Request::HelixOblFilter { res_t, q_t } => {
            require(valid_tbcs(q_t, res_t), TREE)?;
            Reply::Ciphertext { res_r: helix::obl_filter(res_t, q_t) }
        }
        Request::HelixRetrieve { res_r, pad } => {
            require(valid_pad(res_r, pad), ONE_LENGTH)?;
            Reply::Message { message: helix::retrieve(res_r, pad) }
        }
        &Request::HelixSample { n, size, index } => {
            let tape = random_tape(n, size, helix::valid_tape)?;
            let helix::Coins { pads, bits } = helix::coins_from_tape(&tape, n, size);
            let (q_s, q_t) = helix_query(n, index, &bits)?;
            Reply::HelixSample { pads, q_s, q_t }
        }
        Request::PriorityGenQuery { permutation, priorities } => {
            let valid = priority::valid_gen_query(permutation, priorities);
            require(valid, "a permutation, and one or more distinct entries of it")?;
            let (q_s, q_t) = priority::gen_query(permutation, priorities);
            Reply::Positions { q_s, q_t }
        }
        Request::PriorityGenRes { messages, pads, q_s } => {
            let valid = priority::valid_gen_res(messages, pads, q_s);
            require(valid, "n messages and n pads of one non-zero length, and a permutation of n")?;
            Reply::Response { res_t: priority::gen_res(messages, pads, q_s) }
        }
        Request::PriorityOblFilter { res_t, q_t } => {
            let valid = priority::valid_obl_filter(res_t, q_t);
            require(valid, "ciphertexts of one non-zero length, and distinct positions in them")?;
            Reply::Ciphertexts { res_r: priority::obl_filter(res_t, q_t) }
        }
        Request::PriorityRetrieve { res_r, pads } => {
            require(valid_pads(res_r, pads), "t ciphertexts and t pads of one non-zero length")?;
            Reply::Messages { messages: priority::retrieve(res_r, pads) }
        }
        Request::PrioritySample { n, size, priorities } => {
            require(valid_indices(priorities, *n), PRIORITIES)?;
            let tape = random_tape(*n, *size, priority::valid_tape)?;
            let priority::Coins { pads, draws } = priority::coins_from_tape(&tape, *n, *size);
            let (q_s, q_t) = priority::gen_query(&shuffle(&draws), priorities);
            Reply::PrioritySample { pads, q_s, q_t }
        }
        Request::SupersonicGenQuery { index, coins } => {
            require(*index < 2, "an index of 0 or 1")?;
            let (q_1, q_2) = supersonic::gen_query(*index == 1, bit(coins)?);
            Reply::Shares { q_s: vec![q_1], q_t: vec![q_2] }
        }
        Request::SupersonicGenRes { messages, pads, q_s } => {
            let (messages, keys) = (pair(messages)?, pair(pads)?);
            require(supersonic::valid_gen_res(&messages, &keys), ONE_LENGTH)?;
            let (first, second) = supersonic::gen_res(&messages, &keys, bit(q_s)?);
            Reply::Response { res_t: vec![first, second] }
        }
        Request::SupersonicOblFilter { res_t, q_t } => {
            let res = pair(res_t)?;
            require(supersonic::valid_pair(&res), ONE_LENGTH)?;
            Reply::Ciphertext { res_r: supersonic::obl_filter(&res, bit(q_t)?) }
        }
        Request::SupersonicRetrieve { res_r, pad } => {
            require(valid_pad(res_r, pad), ONE_LENGTH)?;
            Reply::Message { message: supersonic::retrieve(res_r, pad) }
        }
        Request::RecordsPad { records } => {
            require(records::valid_records(records), "one or more records")?;
            Reply::Messages { messages: records::pad_records(records) }
        }
        Request::RecordsUnpad { message } => {
            require(records::is_padded(message), "a message that ends in 80 and then only zeros")?;
            Reply::Record { record: records::unpad(message) }
        }
        Request::SeedPads { seed, n, size } => {
            require(seed::valid_seed(seed), SEED)?;
            require(valid_expansion(seed, *n, *size), SIZES)?;
            Reply::Pads { pads: seed::pads(aes256, seed, *n, *size) }
        }
        Request::SeedPermutation { seed, n } => {
            require(valid_expansion(seed, *n, 1), SHUFFLE)?;
            require(!priority_seeded::aborts(aes256, seed, *n), SHUFFLE)?;
            Reply::SenderQuery { q_s: shuffle(&seed::draws(aes256, seed, *n)) }
        }
        Request::HelixSeededGenRes { seed, messages, q_s } => {
            require(seed::valid_seed(seed), SEED)?;
            require(helix_seeded::valid_gen_res(messages, seed, q_s), TREE)?;
            Reply::Response { res_t: helix_seeded::gen_res(aes256, messages, seed, q_s) }
        }
        Request::HelixSeededRetrieve { seed, n, q_t, res_r } => {
            require(seed::valid_seed(seed), SEED)?;
            require(leaves(*n) == *n, POWER_OF_TWO)?;
            let valid = valid_expansion(seed, *n, res_r.len()) && q_t.len() == height(*n);
            require(valid, "a ciphertext that is not empty, and log2(n) bits")?;
            let pad = seed::pad_at(aes256, seed, compose(q_t), res_r.len());
            Reply::Message { message: helix::retrieve(res_r, &pad) }
        }
        Request::PrioritySeededGenQuery { seed, n, priorities } => {
            require(valid_indices(priorities, *n), PRIORITIES)?;
            require(priority_seeded::valid_gen_query(aes256, seed, *n, priorities), SHUFFLE)?;
            Reply::HelperQuery { q_t: priority_seeded::gen_query(aes256, seed, *n, priorities) }
        }
        Request::PrioritySeededGenRes { seed, messages } => {
            require(valid_messages(messages), ONE_LENGTH)?;
            require(priority_seeded::valid_gen_res(aes256, messages, seed), SHUFFLE)?;
            Reply::Response { res_t: priority_seeded::gen_res(aes256, messages, seed) }
        }
        Request::PrioritySeededRetrieve { seed, n, q_t, res_r } => {
            let valid = valid_indices(q_t, *n) && valid_messages(res_r) && res_r.len() == q_t.len();
            require(
                valid,
                "t ciphertexts of one non-zero length, and t distinct positions below n",
            )?;
            require(priority_seeded::valid_setup(seed, q_t, res_r[0].len()), SEED)?;
            let pads = priority_seeded::setup(aes256, seed, q_t, res_r[0].len());
            Reply::Messages { messages: priority::retrieve(res_r, &pads) }
        }
        _ => two_party::spec::answer(&PRIMITIVES, request)?,
    })
}

fn helix_query(n: usize, index: usize, coins: &[bool]) -> Result<(Vec<bool>, Vec<bool>)> {
    // The spec takes any n, but the protocol keeps to the paper's.
    require(leaves(n) == n, POWER_OF_TWO)?;
    require(helix::valid_gen_query(n, index, coins), "an index below n, and log2(n) coins")?;
    Ok(helix::gen_query(n, index, coins))
}

/// Random bytes, enough to be a `valid_tape` for `n` messages of `size` bytes.
fn random_tape(
    n: usize,
    size: usize,
    valid_tape: fn(&[u8], usize, usize) -> bool,
) -> Result<Vec<u8>> {
    require(valid_sizes(n, size), SIZES)?;
    let mut rng = DefaultRng::new()?;
    let mut tape = Vec::new();
    // Bytes are only ever appended: starting afresh would favour tapes with few rejected draws.
    while !valid_tape(&tape, n, size) {
        let drawn = tape.len();
        tape.resize(drawn + n * size, 0);
        rng.fill_bytes(&mut tape[drawn..]);
    }
    Ok(tape)
}

fn pair(list: &[Message]) -> Result<Pair> {
    let [first, second] = list else { return Err(Refusal::Expected("two byte strings")) };
    Ok((first.clone(), second.clone()))
}

fn bit(bits: &[bool]) -> Result<bool> {
    require(bits.len() == 1, "one bit").map(|()| bits[0])
}
