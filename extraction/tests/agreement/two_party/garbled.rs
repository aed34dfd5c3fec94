//! Inputs and calls for circuits and Yao's protocol.

use fastrand::Rng;
use ot_spec::bytes::WIDTH;
use ot_spec::pairs::Pair;
use ot_spec::yao::circuit::{self, Circuit, Gate, Kind, MAX_WIRES};
use ot_spec::yao::garbling::{self, Label, Table};
use ot_spec::yao::yao;

use super::base::pair;
use crate::case::{Case, TOY};
use crate::inputs::{Spoil, spoil_half};

structs! {
    circuit::Gate { kind, left, right }
    circuit::Circuit { garbler_inputs, evaluator_inputs, gates, outputs }
    yao::Garbling { labels, tables, decoding }
    yao::GarblerView { x, coins, result }
    yao::EvaluatorView { y, labels, tables, decoding }
    yao::Run { output, garbler, evaluator }
}

enums! {
    circuit::Kind { Xor, And, Not }
}

impl Spoil for Gate {
    fn spoil(&mut self, rng: &mut Rng) {
        *(if rng.bool() { &mut self.left } else { &mut self.right }) += 8;
    }
}

/// The inputs, coins and messages of a run on a gate of each kind.
pub struct Garbled {
    circuit: Circuit,
    x: Vec<bool>,
    y: Vec<bool>,
    coins: Vec<Pair>,
    sent: yao::EvaluatorView,

    /// One gate.
    gate: Gate,
    wires: [Pair; 3],
    label: Label,
    table: Table,
}

impl Garbled {
    pub fn valid(rng: &mut Rng) -> Self {
        let gates = [(Kind::And, 0, 1), (Kind::Not, 2, 0), (Kind::Xor, 3, 1)];
        let gates = Vec::from(gates.map(|(kind, left, right)| Gate { kind, left, right }));
        let gate = gates[0].clone();
        let circuit =
            Circuit { garbler_inputs: 1, evaluator_inputs: 1, gates, outputs: vec![4, 2, 0] };
        let coins = Vec::from_iter((0..5).map(|_| pair(WIDTH, rng)));
        let (x, y) = (vec![true], vec![false]);
        let sent = yao::run(TOY, &circuit, &x, &y, &coins).evaluator;
        let wires = [0, 1, 2].map(|wire| garbling::fresh_labels(&coins[wire]));
        let (label, table) = (wires[0].1.clone(), sent.tables[0].clone());
        Self { circuit, x, y, coins, sent, gate, wires, label, table }
    }

    pub fn spoiled(mut self, rng: &mut Rng) -> Self {
        spoil_half(
            [
                &mut self.circuit.garbler_inputs,
                &mut self.circuit.gates,
                &mut self.circuit.outputs,
                &mut self.x,
                &mut self.coins,
                &mut self.sent.labels,
                &mut self.sent.tables,
                &mut self.sent.decoding,
                &mut self.gate,
                &mut self.wires[0],
                &mut self.label,
                &mut self.table,
            ],
            rng,
        );
        self
    }

    /// A line for each function. On valid inputs, its arguments must meet its precondition.
    pub fn calls(&self) -> Vec<Case> {
        let Self { circuit, x, y, coins, gate, wires: [left, right, out], label, .. } = self;
        let yao::EvaluatorView { labels, tables, decoding, .. } = &self.sent;
        cases! {
            circuit::valid_size(circuit);
            circuit::inputs(circuit);
            circuit::wires(circuit);
            circuit::valid_gate(gate, 2);
            circuit::well_formed(circuit);
            circuit::valid_inputs(circuit, x, y);
            circuit::apply(gate.kind, true, true);
            circuit::compute(circuit, x, y);

            garbling::valid_label(label);
            garbling::valid_labels(left);
            garbling::signal(label);
            garbling::signal(&left.0);
            garbling::fresh_labels(left);
            garbling::label_of(left, true);
            garbling::row_of(label, &right.0);
            garbling::pad(TOY, label, 258, 2, 1u8);
            garbling::seal(TOY, 1, label, &right.0, &out.1);
            garbling::valid_wire(left);
            garbling::garble_gate(TOY, 0, gate.kind, left, right, out);
            garbling::open_gate(TOY, 0, label, &right.0, &self.table);

            yao::valid_garble(circuit, coins);
            yao::garble(TOY, circuit, coins);
            yao::valid_evaluate(circuit, labels, tables, decoding);
            yao::evaluate(TOY, circuit, labels, tables, decoding);
            yao::valid_run(circuit, x, y, coins);
            yao::run(TOY, circuit, x, y, coins);
        }
    }
}

/// The other gates, circuits at and past the limit, and coins with equal signals.
pub fn edges(rng: &mut Rng) -> Vec<Case> {
    let Garbled { circuit, label, .. } = Garbled::valid(rng);
    let [full, over, endless] = [MAX_WIRES - 4, MAX_WIRES - 3, usize::MAX]
        .map(|garbler_inputs| Circuit { garbler_inputs, ..circuit.clone() });
    cases! {
        circuit::apply(Kind::Xor, true, true);
        circuit::apply(Kind::Not, true, false);
        circuit::valid_size(&full);
        circuit::valid_size(&over);
        circuit::valid_size(&endless);
        circuit::inputs(&endless);
        circuit::wires(&endless);
        garbling::fresh_labels(&(label.clone(), label.clone()));
    }
}
