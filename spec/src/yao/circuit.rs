//! Boolean circuits, and what they compute in the clear.
//!
//! The garbler's inputs are the first wires, and the evaluator's the next. Each gate then adds one.

/// What a gate computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The sum of two wires.
    Xor,
    /// The product of two wires.
    And,
    /// The complement of the left wire.
    Not,
}

/// The most wires in a circuit.
pub const MAX_WIRES: usize = 1 << 24;

/// A gate, and the wires that it reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gate {
    /// What it computes.
    pub kind: Kind,
    /// An earlier wire.
    pub left: usize,
    /// An earlier wire, which `Not` ignores.
    pub right: usize,
}

/// A function of two parties' inputs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Circuit {
    /// The bits in x.
    pub garbler_inputs: usize,
    /// The bits in y.
    pub evaluator_inputs: usize,
    /// In the order of evaluation.
    pub gates: Vec<Gate>,
    /// The wires that make up the result. They may be any, and may repeat.
    pub outputs: Vec<usize>,
}

/// Whether the circuit has no more wires than the limit.
pub fn valid_size(circuit: &Circuit) -> bool {
    circuit.garbler_inputs <= MAX_WIRES
        && circuit.evaluator_inputs <= MAX_WIRES - circuit.garbler_inputs
        && circuit.gates.len() <= MAX_WIRES - circuit.garbler_inputs - circuit.evaluator_inputs
}

/// The number of input wires.
#[hax_lib::requires(valid_size(circuit))]
pub fn inputs(circuit: &Circuit) -> usize {
    circuit.garbler_inputs + circuit.evaluator_inputs
}

/// The number of wires.
#[hax_lib::requires(valid_size(circuit))]
pub fn wires(circuit: &Circuit) -> usize {
    inputs(circuit) + circuit.gates.len()
}

/// Whether the gate reads only wires below `wire`.
pub fn valid_gate(gate: &Gate, wire: usize) -> bool {
    gate.left < wire && gate.right < wire
}

/// Whether each gate reads only earlier wires, and each output is a wire.
pub fn well_formed(circuit: &Circuit) -> bool {
    valid_size(circuit)
        && (0..circuit.gates.len()).all(|j| valid_gate(&circuit.gates[j], inputs(circuit) + j))
        && circuit.outputs.iter().all(|&output| output < wires(circuit))
}

/// Whether the circuit is well formed, and takes these inputs.
pub fn valid_inputs(circuit: &Circuit, x: &[bool], y: &[bool]) -> bool {
    well_formed(circuit) && x.len() == circuit.garbler_inputs && y.len() == circuit.evaluator_inputs
}

/// What a gate of this kind makes of two bits.
pub fn apply(kind: Kind, left: bool, right: bool) -> bool {
    match kind {
        Kind::Xor => left ^ right,
        Kind::And => left && right,
        Kind::Not => !left,
    }
}

/// C(x, y).
#[hax_lib::requires(valid_inputs(circuit, x, y))]
pub fn compute(circuit: &Circuit, x: &[bool], y: &[bool]) -> Vec<bool> {
    let mut values = [x.to_vec(), y.to_vec()].concat();
    for j in 0..circuit.gates.len() {
        let gate = &circuit.gates[j];
        values.push(apply(gate.kind, values[gate.left], values[gate.right]));
    }
    let mut result: Vec<bool> = Vec::new();
    for k in 0..circuit.outputs.len() {
        result.push(values[circuit.outputs[k]]);
    }
    result
}
