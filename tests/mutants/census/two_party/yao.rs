//! The theorems on Yao's protocol.

use ot_spec::yao::circuit::{Circuit, Gate, Kind, compute};
use ot_spec::yao::yao;

use crate::claim::{Search, gives, hypothesis};
use crate::space::pairs;
use crate::toys::{aes, wide};

/// The run gives what the circuit computes: here x ∧ y and its negation.
pub fn yao_correct() -> Search {
    let and = Gate { kind: Kind::And, left: 0, right: 1 };
    let gates = vec![and, Gate { kind: Kind::Not, left: 2, right: 2 }];
    let circuit = Circuit { garbler_inputs: 1, evaluator_inputs: 1, gates, outputs: vec![2, 3] };
    // The two strings of a wire have the same signal.
    let coins = Vec::from_iter((0..4).map(|wire| (wide(16 * wire), wide(16 * wire + 8))));
    for (x, y) in pairs(&[[false], [true]], &[[false], [true]]) {
        hypothesis(yao::valid_run(&circuit, &x, &y, &coins));
        let output = || yao::run(aes, &circuit, &x, &y, &coins).output;
        given!(circuit, x, y => gives("the output", output, compute(&circuit, &x, &y)));
    }
    Ok(())
}
