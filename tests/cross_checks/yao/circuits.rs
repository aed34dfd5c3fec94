//! Generated circuits, in the spec's form, the library's, and as Bristol text.

use fastrand::Rng;
use ot_spec::circuit::{AND, Circuit, Gate, NOT, XOR, inputs, wires};

pub fn random(rng: &mut Rng, gates: usize) -> Circuit {
    let garbler_inputs = rng.usize(0..6);
    let mut circuit = empty(garbler_inputs, rng.usize(usize::from(garbler_inputs == 0)..6));
    // Some circuits are mostly NOTs, and some read only recent wires and so reuse registers.
    let (kinds, reach) = (rng.u8(3..12), rng.usize(1..40));
    for _ in 0..gates {
        let count = wires(&circuit);
        let [left, right] = [(); 2].map(|()| rng.usize(count.saturating_sub(reach)..count));
        add(&mut circuit, rng.u8(..kinds).min(NOT), left, right);
    }
    circuit.outputs = (0..rng.usize(1..9)).map(|_| rng.usize(..wires(&circuit))).collect();
    circuit
}

/// The product of two numbers of `bits` bits, by shifting and adding.
pub fn multiplier(bits: usize) -> Circuit {
    let mut circuit = empty(bits, bits);
    let zero = add(&mut circuit, XOR, 0, 0);
    let mut sum = vec![zero; 2 * bits];
    for shift in 0..bits {
        let mut carry = zero;
        for k in 0..bits {
            let term = add(&mut circuit, AND, k, bits + shift);
            let [a, b] = [sum[shift + k], term].map(|wire| add(&mut circuit, XOR, wire, carry));
            sum[shift + k] = add(&mut circuit, XOR, a, term);
            let both = add(&mut circuit, AND, a, b);
            carry = add(&mut circuit, XOR, both, carry);
        }
        sum[shift + bits] = carry;
    }
    Circuit { outputs: sum, ..circuit }
}

fn empty(garbler_inputs: usize, evaluator_inputs: usize) -> Circuit {
    Circuit { garbler_inputs, evaluator_inputs, gates: Vec::new(), outputs: Vec::new() }
}

fn add(circuit: &mut Circuit, kind: u8, left: usize, right: usize) -> usize {
    circuit.gates.push(Gate { kind, left, right });
    wires(circuit) - 1
}

pub fn for_library(circuit: &Circuit) -> Result<verified_ot_yao::Circuit, verified_ot_yao::Error> {
    let gate = |&Gate { kind, left, right }| match kind {
        XOR => verified_ot_yao::Gate::Xor(left, right),
        AND => verified_ot_yao::Gate::And(left, right),
        _ => verified_ot_yao::Gate::Not(left),
    };
    let Circuit { garbler_inputs, evaluator_inputs, gates, outputs } = circuit;
    let gates = Vec::from_iter(gates.iter().map(gate));
    verified_ot_yao::Circuit::new(*garbler_inputs, *evaluator_inputs, &gates, outputs)
}

/// The gates' wires are numbered in a random order, and copied to the last wires if they are outputs.
pub fn bristol(rng: &mut Rng, circuit: &Circuit, fashion: bool) -> String {
    let Circuit { garbler_inputs: x, evaluator_inputs: y, gates, outputs } = circuit;
    let mut name = Vec::from_iter(0..wires(circuit));
    rng.shuffle(&mut name[inputs(circuit)..]);
    let (count, z) = (outputs.len(), name.len());
    let mut lines = vec![format!("{} {}", gates.len() + count, z + count)];
    lines.push(if fashion {
        format!("2 {x} {y} \n1 {count} \n")
    } else {
        format!("{x} {y}   {count}\n")
    });
    for (gate, out) in gates.iter().zip(&name[inputs(circuit)..]) {
        let (left, right) = (name[gate.left], name[gate.right]);
        lines.push(match gate.kind {
            XOR => format!("2 1 {left} {right} {out} XOR"),
            AND => format!("2 1 {left} {right} {out} AND"),
            _ => format!("1 1 {left} {out} INV"),
        });
    }
    lines.extend((z..).zip(outputs).map(|(out, &wire)| format!("1 1 {} {out} EQW", name[wire])));
    lines.join("\n") + "\n\n"
}

pub fn bits(number: u128, count: usize) -> Vec<bool> {
    (0..count).map(|k| number >> k & 1 == 1).collect()
}
