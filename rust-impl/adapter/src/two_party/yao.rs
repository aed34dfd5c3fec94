//! The ops of Yao's protocol: their arguments, and both models.

#![allow(missing_docs, reason = "the fields are those of docs/adapter-two-party.md")]

use ot_spec::bytes::WIDTH;
use ot_spec::circuit::{self, AND, NOT, XOR, inputs, well_formed};
use ot_spec::seed::Cipher;
use ot_spec::yao;
use serde::{Deserialize, Serialize};
use verified_ot_yao::{self as library, Evaluator, Garbler, LABEL_BYTES, TABLE_BYTES};

use super::fast::on_tape;
use super::spec::{read, strings, unpaired};
use crate::encoding::bit_string;
use crate::refusal::{Result, require};
use crate::{Reply, Tape};

/// A gate, and the wires that it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Gate {
    Xor { left: usize, right: usize },
    And { left: usize, right: usize },
    Not { left: usize },
}

/// The garbler's inputs are the first wires, and the evaluator's the next. Each gate adds one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Circuit {
    pub garbler_inputs: usize,
    pub evaluator_inputs: usize,
    pub gates: Vec<Gate>,
    pub outputs: Vec<usize>,
}

/// What the garbler needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct YaoGarble {
    #[serde(flatten)]
    pub circuit: Circuit,
    #[serde(with = "hex")]
    pub coins: Vec<u8>,
}

/// What the evaluator needs, after the OTs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct YaoEvaluate {
    #[serde(flatten)]
    pub circuit: Circuit,
    #[serde(with = "hex")]
    pub labels: Vec<u8>,
    #[serde(with = "hex")]
    pub tables: Vec<u8>,
    #[serde(with = "bit_string")]
    pub decoding: Vec<bool>,
}

impl Circuit {
    fn for_spec(&self) -> Result<circuit::Circuit> {
        let gates = self.gates.iter().map(|gate| match *gate {
            Gate::Xor { left, right } => circuit::Gate { kind: XOR, left, right },
            Gate::And { left, right } => circuit::Gate { kind: AND, left, right },
            Gate::Not { left } => circuit::Gate { kind: NOT, left, right: left },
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

impl YaoGarble {
    pub(super) fn by_spec(&self, aes: Cipher) -> Result<Reply> {
        let circuit = self.circuit.for_spec()?;
        // A NOT ignores its coins, so a request has none for it.
        let of_gates = circuit.gates.iter().map(|gate| gate.kind != NOT);
        let has_coins = std::iter::repeat_n(true, inputs(&circuit)).chain(of_gates);
        let coins: Vec<_> = read(&self.coins, |reader| {
            let pair = |has_coins| match has_coins {
                true => Ok((reader.string(WIDTH)?, reader.string(WIDTH)?)),
                false => Ok((vec![0; WIDTH], vec![0; WIDTH])),
            };
            has_coins.map(pair).collect()
        })?;
        let yao::Garbling { labels, tables, decoding } = yao::garble(aes, &circuit, &coins);
        let (labels, tables) = (unpaired(labels).concat(), tables.concat().concat());
        Ok(Reply::Garbling { labels, tables, decoding })
    }

    pub(super) fn by_library(&self) -> Result<Reply> {
        let circuit = self.circuit.for_library()?;
        let start = |bit, tape: &mut Tape| {
            Garbler::new(&circuit, &vec![bit; circuit.garbler_inputs()], tape)
        };
        // A garbler shows one label for each bit of its own input, so it takes two to see both.
        let (_, ones) = start(true, &mut Tape { unread: &self.coins })?;
        on_tape(&self.coins, |tape| -> Result<_> {
            let (mut garbler, zeros) = start(false, tape)?;
            let own = zeros.own.chunks(LABEL_BYTES).zip(ones.own.chunks(LABEL_BYTES));
            let mut labels = Vec::from_iter(own.flat_map(|(zero, one)| [zero, one].concat()));
            labels.extend(zeros.pairs.iter());
            let mut tables = vec![0; circuit.tables() * TABLE_BYTES];
            garbler.next_tables(tape, &mut tables)?;
            Ok(Reply::Garbling { labels, tables, decoding: garbler.finish()? })
        })
    }
}

impl YaoEvaluate {
    pub(super) fn by_spec(&self, aes: Cipher) -> Result<Reply> {
        let circuit = self.circuit.for_spec()?;
        let labels = strings(&self.labels, inputs(&circuit), WIDTH)?;
        let tables: Vec<_> = read(&self.tables, |reader| {
            let rows = circuit.gates.iter().map(|gate| if gate.kind == NOT { 0 } else { 4 });
            rows.map(|rows| reader.strings(rows, WIDTH)).collect()
        })?;
        let fits = yao::valid_evaluate(&circuit, &labels, &tables, &self.decoding);
        require(fits, "a bit of decoding for each output")?;
        Ok(Reply::Output { output: yao::evaluate(aes, &circuit, &labels, &tables, &self.decoding) })
    }

    pub(super) fn by_library(&self) -> Result<Reply> {
        let circuit = self.circuit.for_library()?;
        let own = self.labels.len().min(circuit.garbler_inputs() * LABEL_BYTES);
        let (sent, chosen) = self.labels.split_at(own);
        let mut evaluator = Evaluator::new(&circuit, sent, chosen)?;
        evaluator.absorb(&self.tables)?;
        Ok(Reply::Output { output: evaluator.finish(&self.decoding)? })
    }
}
