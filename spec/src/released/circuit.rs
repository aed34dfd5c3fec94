//! [`crate::yao::circuit`], on codes.

pub use spec::*;

use super::forward::forward;
use crate::yao::circuit as spec;

/// [`Kind::Xor`].
pub const XOR: u8 = Kind::Xor as u8;
/// [`Kind::And`].
pub const AND: u8 = Kind::And as u8;
/// [`Kind::Not`].
pub const NOT: u8 = Kind::Not as u8;

/// A gate, with a code for its kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the fields are the specification's")]
pub struct Gate {
    pub kind: u8,
    pub left: usize,
    pub right: usize,
}

/// A circuit of such gates.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the fields are the specification's")]
pub struct Circuit {
    pub garbler_inputs: usize,
    pub evaluator_inputs: usize,
    pub gates: Vec<Gate>,
    pub outputs: Vec<usize>,
}

pub(super) fn is_known(circuit: &Circuit) -> bool {
    circuit.gates.iter().all(|gate| gate.kind <= NOT)
}

pub(super) fn decode_kind(kind: u8) -> Kind {
    match kind {
        XOR => Kind::Xor,
        AND => Kind::And,
        _ => Kind::Not,
    }
}

fn decode_gate(&Gate { kind, left, right }: &Gate) -> spec::Gate {
    spec::Gate { kind: decode_kind(kind), left, right }
}

pub(super) fn decode(circuit: &Circuit) -> spec::Circuit {
    let Circuit { garbler_inputs, evaluator_inputs, .. } = *circuit;
    let gates = circuit.gates.iter().map(decode_gate).collect();
    spec::Circuit { garbler_inputs, evaluator_inputs, gates, outputs: circuit.outputs.clone() }
}

/// The number of input wires. It decodes nothing, since callers ask once for each gate.
pub fn inputs(circuit: &Circuit) -> usize {
    circuit.garbler_inputs + circuit.evaluator_inputs
}

/// The number of wires.
pub fn wires(circuit: &Circuit) -> usize {
    inputs(circuit) + circuit.gates.len()
}

forward! {
    kind => decode_kind(kind);
    fn apply(kind: u8, left: bool, right: bool) -> bool;
}

forward! {
    gate => &decode_gate(gate);
    fn valid_gate(gate: &Gate, wire: usize) -> bool where gate.kind <= NOT;
}

forward! {
    circuit => &decode(circuit);
    fn valid_size(circuit: &Circuit) -> bool;
    fn well_formed(circuit: &Circuit) -> bool where is_known(circuit);
    fn valid_inputs(circuit: &Circuit, x: &[bool], y: &[bool]) -> bool where is_known(circuit);
    fn compute(circuit: &Circuit, x: &[bool], y: &[bool]) -> Vec<bool>;
}
