//! Yao's protocol.

use ot_spec::base_ot::bytes::WIDTH;
use ot_spec::yao::circuit::Kind::{And, Not, Xor};
use ot_spec::yao::circuit::{self, inputs, well_formed};
use ot_spec::yao::yao;
use serde::{Deserialize, Serialize};
use verified_ot_yao::{self as library, Evaluator, Garbler, LABEL_BYTES, TABLE_BYTES};

use crate::encoding::Plain;
use crate::fields::*;
use crate::limits::MAX_WIRES;
use crate::model::Model::{self, Spec};
use crate::reader::{read, strings, unpaired};
use crate::refusal::{Refusal, Result, at_most, require};
use crate::tape::{Tape, on_tape};

/// A gate, and the wires that it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Gate {
    Xor { left: usize, right: usize },
    And { left: usize, right: usize },
    Not { left: usize },
}

pub type Gates = Vec<Gate>;

impl Plain for Gates {}

structs! {
    /// The garbler's inputs are the first wires, and the evaluator's the next. Each gate adds one.
    Circuit { garbler_inputs: Number, evaluator_inputs: Number, gates: Gates, outputs: Numbers }
    Garble { circuit: ..Circuit, coins: Bytes }
    /// What the evaluator needs, after the OTs.
    Evaluate { circuit: ..Circuit, labels: Bytes, tables: Bytes, decoding: Bits }
}

pub fn garble(model: Model, it: &Garble) -> Result<(Bytes, Bytes, Bits)> {
    it.circuit.limit()?;
    if let Spec(p) = model {
        let circuit = it.circuit.for_spec()?;
        // A NOT ignores its coins, so a request has none for it.
        let of_gates = circuit.gates.iter().map(|gate| gate.kind != Not);
        let has_coins = std::iter::repeat_n(true, inputs(&circuit)).chain(of_gates);
        let coins: Vec<_> = read(&it.coins, |reader| {
            let pair = |has_coins| match has_coins {
                true => Ok((reader.string(WIDTH)?, reader.string(WIDTH)?)),
                false => Ok((vec![0; WIDTH], vec![0; WIDTH])),
            };
            has_coins.map(pair).collect()
        })?;
        let yao::Garbling { labels, tables, decoding } = yao::garble(p.aes, &circuit, &coins);
        return Ok((unpaired(labels).concat(), tables.concat().concat(), decoding));
    }
    let circuit = it.circuit.for_library()?;
    let start =
        |bit, tape: &mut Tape| Garbler::new(&circuit, &vec![bit; circuit.garbler_inputs()], tape);
    // A garbler shows one label for each bit of its own input, so it takes two to see both.
    let (_, ones) = start(true, &mut Tape { unread: &it.coins })?;
    on_tape(&it.coins, |tape| -> Result<_> {
        let (mut garbler, zeros) = start(false, tape)?;
        let own = zeros.own.chunks(LABEL_BYTES).zip(ones.own.chunks(LABEL_BYTES));
        let mut labels = Vec::from_iter(own.flat_map(|(zero, one)| [zero, one].concat()));
        labels.extend(zeros.pairs.iter());
        let mut tables = vec![0; circuit.tables() * TABLE_BYTES];
        garbler.next_tables(tape, &mut tables)?;
        Ok((labels, tables, garbler.finish()?))
    })
}

pub fn evaluate(model: Model, it: &Evaluate) -> Result<Bits> {
    it.circuit.limit()?;
    if let Spec(p) = model {
        let circuit = it.circuit.for_spec()?;
        let labels = strings(&it.labels, inputs(&circuit), WIDTH)?;
        let tables: Vec<_> = read(&it.tables, |reader| {
            let rows = circuit.gates.iter().map(|gate| if gate.kind == Not { 0 } else { 4 });
            rows.map(|rows| reader.strings(rows, WIDTH)).collect()
        })?;
        let fits = yao::valid_evaluate(&circuit, &labels, &tables, &it.decoding);
        require(fits, "a bit of decoding for each output")?;
        return Ok(yao::evaluate(p.aes, &circuit, &labels, &tables, &it.decoding));
    }
    let circuit = it.circuit.for_library()?;
    let own = it.labels.len().min(circuit.garbler_inputs() * LABEL_BYTES);
    let (sent, chosen) = it.labels.split_at(own);
    let mut evaluator = Evaluator::new(&circuit, sent, chosen)?;
    evaluator.absorb(&it.tables)?;
    Ok(evaluator.finish(&it.decoding)?)
}

impl Circuit {
    pub fn inputs(&self) -> usize {
        self.garbler_inputs.saturating_add(self.evaluator_inputs)
    }

    fn limit(&self) -> Result<()> {
        let wires = self.inputs().saturating_add(self.gates.len());
        at_most(wires.max(self.outputs.len()), MAX_WIRES, Refusal::TooManyWires)
    }

    fn for_spec(&self) -> Result<circuit::Circuit> {
        let gates = self.gates.iter().map(|gate| match *gate {
            Gate::Xor { left, right } => circuit::Gate { kind: Xor, left, right },
            Gate::And { left, right } => circuit::Gate { kind: And, left, right },
            Gate::Not { left } => circuit::Gate { kind: Not, left, right: left },
        });
        let circuit = circuit::Circuit {
            garbler_inputs: self.garbler_inputs,
            evaluator_inputs: self.evaluator_inputs,
            gates: gates.collect(),
            outputs: self.outputs.clone(),
        };
        require(!circuit.outputs.is_empty(), "one or more outputs")?;
        require(well_formed(&circuit), "gates and outputs that read only earlier wires")?;
        Ok(circuit)
    }

    fn for_library(&self) -> Result<library::Circuit> {
        let gates = Vec::from_iter(self.gates.iter().map(|gate| match *gate {
            Gate::Xor { left, right } => library::Gate::Xor(left, right),
            Gate::And { left, right } => library::Gate::And(left, right),
            Gate::Not { left } => library::Gate::Not(left),
        }));
        let Self { garbler_inputs, evaluator_inputs, outputs, .. } = self;
        Ok(library::Circuit::new(*garbler_inputs, *evaluator_inputs, &gates, outputs)?)
    }
}
