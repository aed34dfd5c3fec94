//! Circuits for `vot circuit` to run.

pub const OTS: [&str; 6] = ["simplest", "popf", "iknp", "rlwe-iknp", "rlwe", "supersonic"];

/// The garbler's two bits, inverted. The evaluator has no input, and there is no table.
pub const GARBLER_ONLY: &str = "2 4\n1 2\n1 2\n\n1 1 0 2 INV\n1 1 1 3 INV\n";

/// The same for the evaluator.
pub const EVALUATOR_ONLY: &str = "2 4\n0 2 2\n\n1 1 0 2 INV\n1 1 1 3 INV\n";

/// The sum of two numbers of `bits` bits, with its carry, in 5·`bits` + 1 tables.
pub fn adder(bits: usize) -> String {
    let mut gates = Vec::new();
    let mut gate = |name: &str, reads: &[usize]| {
        let out = 2 * bits + gates.len();
        let wires = String::from_iter(reads.iter().map(|wire| format!("{wire} ")));
        gates.push(format!("{} 1 {wires}{out} {name}\n", reads.len()));
        out
    };
    let (mut carry, mut sum) = (gate("XOR", &[0, 0]), Vec::new());
    for k in 0..bits {
        let [x, y] = [k, bits + k].map(|wire| gate("XOR", &[wire, carry]));
        sum.push(gate("XOR", &[x, bits + k]));
        let both = gate("AND", &[x, y]);
        carry = gate("XOR", &[both, carry]);
    }
    for wire in sum.into_iter().chain([carry]) {
        gate("EQW", &[wire]);
    }
    let (count, outputs) = (gates.len(), bits + 1);
    format!("{count} {}\n2 {bits} {bits}\n1 {outputs}\n\n{}", 2 * bits + count, gates.concat())
}
