//! The two adapter models agree on random requests, valid or not.

use std::collections::BTreeSet;

use fastrand::Rng;
use ot_spec::message::has_sizes;
use ot_spec::records::pad_records;
use ot_spec::seed::SEED_BYTES;
use proptest::prelude::*;
use serde_json::Value;
use test_support::coins::seeded;
use test_support::{distinct, random_messages};
use verified_ot::with_portable_kernels;
use vot_adapter::{Model, Reply, Request, decode};

/// A valid request for each op. Helix has 2^`e` messages, and Priority `n`.
fn valid_requests(e: usize, n: usize, size: usize, rng: &mut Rng) -> Vec<Request> {
    let (leaves, t) = (1 << e, rng.usize(1..=n));
    let (mut data, mut coins, mut order) = (rng.fork(), rng.fork(), rng.fork());
    let mut list = |count| random_messages(count, size, &mut data);
    let mut bits = |count| Vec::from_iter((0..count).map(|_| coins.bool()));
    let mut picks = |count| distinct(count, n, &mut order);
    let mut records = list(n);
    records.iter_mut().for_each(|record| record.truncate(rng.usize(..=size)));
    let seed = random_messages(1, SEED_BYTES, rng).concat();
    let (seed, far) = (|| seed.clone(), rng.usize(..=28));
    vec![
        Request::Tbcs { bits: bits(e), messages: list(leaves) },
        Request::HelixGenQuery { n: leaves, index: rng.usize(..leaves), coins: bits(e) },
        Request::HelixGenRes { messages: list(leaves), pads: list(leaves), q_s: bits(e) },
        Request::HelixOblFilter { res_t: list(leaves), q_t: bits(e) },
        Request::HelixRetrieve { res_r: list(1).concat(), pad: list(1).concat() },
        Request::HelixSample { n: leaves, size, index: rng.usize(..leaves) },
        Request::PriorityGenQuery { permutation: picks(n), priorities: picks(t) },
        Request::PriorityGenRes { messages: list(n), pads: list(n), q_s: picks(n) },
        Request::PriorityOblFilter { res_t: list(n), q_t: picks(t) },
        Request::PriorityRetrieve { res_r: list(t), pads: list(t) },
        Request::PrioritySample { n, size, priorities: picks(t) },
        Request::SupersonicGenQuery { index: rng.usize(..2), coins: bits(1) },
        Request::SupersonicGenRes { messages: list(2), pads: list(2), q_s: bits(1) },
        Request::SupersonicOblFilter { res_t: list(2), q_t: bits(1) },
        Request::SupersonicRetrieve { res_r: list(1).concat(), pad: list(1).concat() },
        Request::RecordsUnpad { message: pad_records(&records).swap_remove(0) },
        Request::RecordsPad { records },
        Request::SeedPads { seed: seed(), n, size },
        Request::SeedPermutation { seed: seed(), n },
        Request::HelixSeededGenRes { seed: seed(), messages: list(leaves), q_s: bits(e) },
        Request::HelixSeededRetrieve {
            seed: seed(),
            n: 1 << far,
            q_t: bits(far),
            res_r: list(1).concat(),
        },
        Request::PrioritySeededGenQuery { seed: seed(), n, priorities: picks(t) },
        Request::PrioritySeededGenRes { seed: seed(), messages: list(n) },
        Request::PrioritySeededRetrieve { seed: seed(), n, q_t: picks(t), res_r: list(t) },
    ]
}

/// Makes one small change somewhere in `value`.
pub fn damage(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Object(fields) => {
            let arguments = Vec::from_iter(fields.iter_mut().filter(|(name, _)| *name != "op"));
            damage(rng.choice(arguments).unwrap().1, rng);
        }
        Value::Array(items) if !items.is_empty() => {
            let (i, j) = (rng.usize(..items.len()), rng.usize(..items.len()));
            match rng.u8(..6) {
                0 => items.truncate(i),
                1 => items.push(items[i].clone()),
                2 => items[i] = items[j].clone(),
                3 => items.iter_mut().for_each(|item| damage(item, &mut rng.clone())),
                _ => damage(&mut items[i], rng),
            }
        }
        Value::String(text) if rng.bool() => text.push_str(["0", "00", "01"][rng.usize(..3)]),
        Value::String(text) => text.truncate(text.len().saturating_sub(rng.usize(1..=2))),
        Value::Number(number) => {
            let old = number.as_u64().unwrap();
            let new = [0, old.wrapping_add(1), old.wrapping_sub(1), old << 1, old | 1 << 32];
            *number = new[rng.usize(..new.len())].into();
        }
        _ => {}
    }
}

/// The model's reply, where any error matches any other. A sample differs each time, so it is
/// checked and then emptied.
fn comparable(model: Model, request: &Request) -> Option<Reply> {
    let mut reply = Some(model.answer(request)).filter(|reply| !reply.contains_key("error"))?;
    let (n, size, query) = match request.clone() {
        Request::HelixSample { n, size, index } => {
            (n, size, Request::HelixGenQuery { n, index, coins: decode(&reply["q_s"]).unwrap() })
        }
        Request::PrioritySample { n, size, priorities } => {
            let permutation: Vec<usize> = decode(&reply["q_s"]).unwrap();
            assert_eq!(permutation.len(), n);
            (n, size, Request::PriorityGenQuery { permutation, priorities })
        }
        _ => return Some(reply),
    };
    let pads: Vec<Vec<u8>> = decode(&reply.remove("pads").unwrap()).unwrap();
    assert!(has_sizes(&pads, n, size), "{model:?}: {request:?}");
    assert_eq!(Model::SPEC.answer(&query), reply, "{model:?}: {request:?}");
    Some(Reply::new())
}

/// Whether the request is valid. Panics unless both models, on both paths, say the same.
pub fn agreed_valid(request: &Request) -> bool {
    let expected = comparable(Model::SPEC, request);
    let fast = || comparable(Model::Fast, request);
    for reply in [fast(), with_portable_kernels(fast)] {
        assert_eq!(reply, expected, "{request:?}");
    }
    expected.is_some_and(|reply| !reply.contains_key("unsupported"))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn on_valid_requests(e in 0..8usize, n in 1..100usize, size in 1..40usize, seed: u64) {
        for request in valid_requests(e, n, size, &mut Rng::with_seed(seed)) {
            let line = serde_json::to_string(&request).unwrap();
            prop_assert_eq!(&serde_json::from_str::<Request>(&line).unwrap(), &request);
            prop_assert!(agreed_valid(&request), "{}", line);
        }
    }
}

#[test]
fn on_damaged_requests() {
    let rng = &mut Rng::with_seed(1);
    let mut outcomes = BTreeSet::new();
    let mut ops = BTreeSet::new();
    for _ in 0..2000 {
        for request in valid_requests(rng.usize(..3), rng.usize(1..5), rng.usize(1..3), rng) {
            let mut json = serde_json::json!(request);
            (0..rng.u8(1..=3)).for_each(|_| damage(&mut json, rng));
            let op = json["op"].to_string();
            if let Ok(request) = serde_json::from_value(json) {
                outcomes.insert((op.clone(), agreed_valid(&request)));
            }
            ops.insert(op);
        }
    }
    assert_eq!(outcomes.len(), 2 * ops.len(), "each op must be both accepted and refused");
}

/// A correct model misses one of the 4 shares or 6 maps with a probability below 2⁻¹⁰⁰.
#[test]
fn samples_are_fresh_and_reach_every_query() {
    let helix = Request::HelixSample { n: 4, size: 32, index: 1 };
    let priority = Request::PrioritySample { n: 3, size: 32, priorities: vec![2] };
    for model in [Model::Fast, Model::SPEC] {
        let (mut all_pads, mut queries) = (BTreeSet::new(), BTreeSet::new());
        for request in [&helix, &priority].repeat(400) {
            let reply = model.answer(request);
            all_pads.extend(decode::<Vec<Vec<u8>>>(&reply["pads"]).unwrap());
            queries.insert(reply["q_s"].to_string());
        }
        assert_eq!((all_pads.len(), queries.len()), (400 * (4 + 3), 4 + 6), "{model:?}");
    }
}
