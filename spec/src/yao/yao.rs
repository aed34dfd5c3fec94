//! Yao's protocol, as in section 2.4 of the paper that `rlwe` follows. It is semi-honest only.
//!
//! The evaluator's labels come by an ideal OT, `chosen`. Each of our 1-out-of-2 OTs is proved to
//! deliver just that.

use super::circuit::{Circuit, Kind, inputs, valid_inputs, well_formed, wires};
use super::garbling::{Label, Table, fresh_labels, garble_gate, open_gate, signal};
use crate::base_ot::bytes::WIDTH;
use crate::base_ot::pairs::{Pair, chosen, has_pairs};
use crate::common::message::has_sizes;
use crate::common::seed::Cipher;

/// What the garbler makes of a circuit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Garbling {
    /// Both labels of each input wire. The evaluator gets one.
    pub labels: Vec<Pair>,
    /// For each gate. That of a `Not` is empty.
    pub tables: Vec<Table>,
    /// For each output, the signal of its label for `false`.
    pub decoding: Vec<bool>,
}

/// Whether the circuit is well formed, and each wire has two random strings.
pub fn valid_garble(circuit: &Circuit, coins: &[Pair]) -> bool {
    well_formed(circuit) && has_pairs(coins, wires(circuit), WIDTH)
}

/// By the garbler: it draws two labels for each wire, and for each gate encrypts the labels of its
/// output under those of its inputs. A `Not` only swaps two labels, and leaves its coins unused.
#[hax_lib::requires(valid_garble(circuit, coins))]
pub fn garble(aes: Cipher, circuit: &Circuit, coins: &[Pair]) -> Garbling {
    let mut labels: Vec<Pair> = Vec::new();
    for i in 0..inputs(circuit) {
        labels.push(fresh_labels(&coins[i]));
    }
    let mut tables: Vec<Table> = Vec::new();
    for j in 0..circuit.gates.len() {
        let gate = &circuit.gates[j];
        let left = labels[gate.left].clone();
        if let Kind::Not = gate.kind {
            tables.push(Vec::new());
            labels.push((left.1, left.0));
        } else {
            let out = fresh_labels(&coins[inputs(circuit) + j]);
            tables.push(garble_gate(aes, j, gate.kind, &left, &labels[gate.right], &out));
            labels.push(out);
        }
    }
    let mut decoding: Vec<bool> = Vec::new();
    for k in 0..circuit.outputs.len() {
        decoding.push(signal(&labels[circuit.outputs[k]].0));
    }
    Garbling { labels: labels[0..inputs(circuit)].to_vec(), tables, decoding }
}

/// Whether there is a label for each input, a table for each gate and a bit for each output.
pub fn valid_evaluate(
    circuit: &Circuit,
    labels: &[Label],
    tables: &[Table],
    decoding: &[bool],
) -> bool {
    well_formed(circuit)
        && tables.len() == circuit.gates.len()
        && (0..tables.len()).all(|j| {
            let rows: usize = if let Kind::Not = circuit.gates[j].kind { 0 } else { 4 };
            has_sizes(&tables[j], rows, WIDTH)
        })
        && has_sizes(labels, inputs(circuit), WIDTH)
        && decoding.len() == circuit.outputs.len()
}

/// By the evaluator: from one label of each input wire it opens one row of each table in turn, and
/// then decodes the labels of the outputs.
#[hax_lib::requires(valid_evaluate(circuit, labels, tables, decoding))]
pub fn evaluate(
    aes: Cipher,
    circuit: &Circuit,
    labels: &[Label],
    tables: &[Table],
    decoding: &[bool],
) -> Vec<bool> {
    let mut known = labels.to_vec();
    for j in 0..circuit.gates.len() {
        let gate = &circuit.gates[j];
        let label = if let Kind::Not = gate.kind {
            known[gate.left].clone()
        } else {
            open_gate(aes, j, &known[gate.left], &known[gate.right], &tables[j])
        };
        known.push(label);
    }
    let mut result: Vec<bool> = Vec::new();
    for k in 0..circuit.outputs.len() {
        result.push(signal(&known[circuit.outputs[k]]) ^ decoding[k]);
    }
    result
}

/// All that the garbler has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GarblerView {
    /// Its input.
    pub x: Vec<bool>,
    /// Its randomness.
    pub coins: Vec<Pair>,
    /// From the evaluator, at the end.
    pub result: Vec<bool>,
}

/// All that the evaluator has or receives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EvaluatorView {
    /// Its input.
    pub y: Vec<bool>,
    /// Those of x from the garbler, and then those of y from the OTs.
    pub labels: Vec<Label>,
    /// From the garbler.
    pub tables: Vec<Table>,
    /// From the garbler.
    pub decoding: Vec<bool>,
}

/// The outcome of a run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// What both parties obtain.
    pub output: Vec<bool>,
    /// What the garbler saw.
    pub garbler: GarblerView,
    /// What the evaluator saw.
    pub evaluator: EvaluatorView,
}

/// Whether the inputs and the coins fit a well-formed circuit.
pub fn valid_run(circuit: &Circuit, x: &[bool], y: &[bool], coins: &[Pair]) -> bool {
    valid_inputs(circuit, x, y) && valid_garble(circuit, coins)
}

/// The whole protocol.
#[hax_lib::requires(valid_run(circuit, x, y, coins))]
pub fn run(aes: Cipher, circuit: &Circuit, x: &[bool], y: &[bool], coins: &[Pair]) -> Run {
    let garbling = garble(aes, circuit, coins);
    // The garbler sends the labels of its own input, and the evaluator obtains the others by OT.
    let sent = chosen(&garbling.labels[0..x.len()], x);
    let transferred = chosen(&garbling.labels[x.len()..inputs(circuit)], y);
    let labels = [sent, transferred].concat();
    let output = evaluate(aes, circuit, &labels, &garbling.tables, &garbling.decoding);
    Run {
        garbler: GarblerView { x: x.to_vec(), coins: coins.to_vec(), result: output.clone() },
        evaluator: EvaluatorView {
            y: y.to_vec(),
            labels,
            tables: garbling.tables,
            decoding: garbling.decoding,
        },
        output,
    }
}
