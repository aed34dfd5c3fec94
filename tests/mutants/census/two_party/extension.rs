//! The theorems on OT extension.

use ot_spec::base_ot::pairs::{chosen, valid_pairs};
use ot_spec::extension::extension::{self, Plan, SEGMENT};
use ot_spec::extension::{iknp, two_round};

use crate::claim::{Search, gives, hypothesis, returns, same_distribution};
use crate::space::{pairs, product};
use crate::toys::{PRIMITIVES as P, wide};

const SESSION: [u8; 32] = [0; 32];

/// The strings of `length` bytes that are zero but for their last bit.
fn strings(length: usize) -> [Vec<u8>; 2] {
    [0, 1].map(|last| [vec![0; length - 1], vec![last]].concat())
}

/// The sender's masks and the corrections are uniform, and are as many as the coins.
pub fn iknp_receiver_private() -> Search {
    let (messages, choices, s) = ([(vec![3], vec![6])], [true], [false; 128]);
    hypothesis(valid_pairs(&messages) && iknp::valid_kappa(s.len()));
    let coins = pairs(&strings(16), &strings(16));
    let view = |pair: &(Vec<u8>, Vec<u8>)| {
        iknp::run(&P, &SESSION, &messages, &choices, &s, &vec![pair.clone(); s.len()]).sender
    };
    given!(choices => same_distribution(&coins, view, |_| 1));
    Ok(())
}

/// The receiver has the chosen key of each pair, also in the second segment.
pub fn extension_correct() -> Search {
    let count = SEGMENT + 1;
    let plan = Plan { session: SESSION.into(), count, length: 2 };
    let choices = Vec::from_iter((0..count).map(|j| j == 0));
    let seeds = Vec::from_iter((0..128).map(|i| (wide(2 * i), wide(2 * i + 1))));
    let s = Vec::from_iter((0..seeds.len()).map(|i| i % 3 == 0));
    hypothesis(extension::valid_receive(&plan, &seeds, &choices));
    let run = given!(count => returns(|| extension::run(&P, &plan, &choices, &s, &seeds)));
    let claimed = given!(count => returns(|| chosen(&run.pairs, &choices)));
    for (j, claimed) in claimed.iter().enumerate() {
        given!(count, j => gives("the receiver's key j", || &run.keys[j], claimed));
    }
    Ok(())
}

/// The sender's masks, the corrections and x are uniform, and are as many as the coins.
pub fn two_round_proof_private() -> Search {
    let (s, choices) = ([false], vec![1; 16]);
    let coins = pairs(&product(vec![strings(32).into(); 2]), &strings(16));
    let view = |(masks, blind): &(Vec<Vec<u8>>, Vec<u8>)| {
        let masks = [(masks[0].clone(), masks[1].clone())];
        let column = [choices.clone(), blind.clone()].concat();
        (chosen(&masks, &s), two_round::prove(&P, &SESSION, 0, &masks, &column))
    };
    given!(s, choices => same_distribution(&coins, view, |_| 1));
    Ok(())
}
