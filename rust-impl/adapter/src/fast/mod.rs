//! The fast model: puts each request to one of the library's parties.
//!
//! The library takes flat buffers, shares as numbers, and pads in the order of the sender's output.
//! The code here converts, and checks only what those forms cannot express.

mod flat;
mod helix;
mod priority;
mod records;
mod seeded;
mod supersonic;

use crate::refusal::Result;
use crate::{Reply, Request, two_party};

pub fn answer(request: &Request) -> Result<Reply> {
    match request {
        Request::Tbcs { bits, messages } => helix::tbcs(bits, messages),
        Request::HelixGenQuery { n, index, coins } => helix::gen_query(*n, *index, coins),
        Request::HelixGenRes { messages, pads, q_s } => helix::gen_res(messages, pads, q_s),
        Request::HelixOblFilter { res_t, q_t } => helix::obl_filter(res_t, q_t),
        Request::HelixRetrieve { res_r, pad } => helix::retrieve(res_r, pad),
        Request::HelixSample { n, size, index } => helix::sample(*n, *size, *index),
        Request::PriorityGenQuery { permutation, priorities } => {
            priority::gen_query(permutation, priorities)
        }
        Request::PriorityGenRes { messages, pads, q_s } => priority::gen_res(messages, pads, q_s),
        Request::PriorityOblFilter { res_t, q_t } => priority::obl_filter(res_t, q_t),
        Request::PriorityRetrieve { res_r, pads } => priority::retrieve(res_r, pads),
        Request::PrioritySample { n, size, priorities } => priority::sample(*n, *size, priorities),
        Request::SupersonicGenQuery { index, coins } => supersonic::gen_query(*index, coins),
        Request::SupersonicGenRes { messages, pads, q_s } => {
            supersonic::gen_res(messages, pads, q_s)
        }
        Request::SupersonicOblFilter { res_t, q_t } => supersonic::obl_filter(res_t, q_t),
        Request::SupersonicRetrieve { res_r, pad } => supersonic::retrieve(res_r, pad),
        Request::RecordsPad { records } => records::pad(records),
        Request::RecordsUnpad { message } => records::unpad(message),
        Request::SeedPads { seed, n, size } => seeded::pads(seed, *n, *size),
        Request::SeedPermutation { seed, n } => seeded::permutation(seed, *n),
        Request::HelixSeededGenRes { seed, messages, q_s } => {
            seeded::helix_gen_res(seed, messages, q_s)
        }
        Request::HelixSeededRetrieve { seed, n, q_t, res_r } => {
            seeded::helix_retrieve(seed, *n, q_t, res_r)
        }
        Request::PrioritySeededGenQuery { seed, n, priorities } => {
            seeded::priority_gen_query(seed, *n, priorities)
        }
        Request::PrioritySeededGenRes { seed, messages } => {
            seeded::priority_gen_res(seed, messages)
        }
        Request::PrioritySeededRetrieve { seed, n, q_t, res_r } => {
            seeded::priority_retrieve(seed, *n, q_t, res_r)
        }
        _ => two_party::fast::answer(request),
    }
}
