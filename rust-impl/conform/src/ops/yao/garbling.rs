//! Yao's protocol as it comes out with one of the usual mistakes.

use ot_spec::base_ot::bytes::WIDTH;
use ot_spec::common::message::xor;
use ot_spec::common::seed::BLOCK_BYTES;
use serde_json::{Value, json};
use vot_adapter::ops::yao::{Circuit, Evaluate, Garble, Gate};
use vot_adapter::{Request, aes256, encode};

use crate::case::Case;
use crate::trial::{Mistake, Trial, mistake};

const TWEAK: &str = "The block that AES encrypts lacks a field, so a pad is used twice and labels \
    can leak. It is the gate's number in eight bytes, then the row, the side and the half.";
const TWEAK_ORDER: &str =
    "The gate's number is big-endian in the block that AES encrypts. Write its lowest byte first.";
const NUMBERING: &str = "Gates are numbered without the NOTs, or by their wires. A gate's number \
    is its position in the list of all gates, from 0.";
const SIGNAL: &str =
    "The signal is taken from the wrong end of a label. It is the lowest bit of the first byte.";
const ROWS: &str = "A table's rows are in the order of the wires' values, so the row that the \
    evaluator opens gives those away. Row e is for the two labels whose signals spell e.";

#[rustfmt::skip]
pub static MISTAKES: &[Mistake<Case>] = &[
    mistake("incomplete-tweak", TWEAK, |t| with_tweak(|block| block[..8].fill(0)).fits(t)),
    mistake("incomplete-tweak", TWEAK, |t| with_tweak(|block| block[8] = 0).fits(t)),
    mistake("incomplete-tweak", TWEAK, |t| with_tweak(|block| block[9] = 0).fits(t)),
    mistake("incomplete-tweak", TWEAK, |t| with_tweak(|block| block[10] = 0).fits(t)),
    mistake("tweak-order", TWEAK_ORDER, |t| with_tweak(|block| block[..8].reverse()).fits(t)),
    mistake("gate-number", NUMBERING, |t| Variant { number: tables_before, ..RIGHT }.fits(t)),
    mistake("gate-number", NUMBERING, |t| Variant { number: |c, j| c.inputs() + j, ..RIGHT }.fits(t)),
    mistake("signal-bit", SIGNAL, |t| Variant { signal: (0, 0x80), ..RIGHT }.fits(t)),
    mistake("signal-bit", SIGNAL, |t| Variant { signal: (WIDTH - 1, 1), ..RIGHT }.fits(t)),
    mistake("signal-bit", SIGNAL, |t| Variant { signal: (WIDTH - 1, 0x80), ..RIGHT }.fits(t)),
    mistake("row-order", ROWS, |t| Variant { row: |_, values| (values, values), ..RIGHT }.fits(t)),
    mistake("row-order", ROWS, |t| Variant { row: |signals, values| (values, signals), ..RIGHT }.fits(t)),
];

/// The decisions that an implementer can get wrong. The spec has no handle on most of them.
struct Variant {
    /// Changes a block before it is encrypted.
    tweak: fn(&mut [u8]),
    /// The number of the gate at a position.
    number: fn(&Circuit, usize) -> usize,
    /// A byte of a label, and a mask.
    signal: (usize, u8),
    /// From what two signals and two values spell: the garbler's row, and the e in its tweak.
    row: fn(usize, usize) -> (usize, usize),
}

const RIGHT: Variant =
    Variant { tweak: |_| {}, number: |_, j| j, signal: (0, 1), row: |e, _| (e, e) };

fn with_tweak(tweak: fn(&mut [u8])) -> Variant {
    Variant { tweak, ..RIGHT }
}

fn tables_before(circuit: &Circuit, j: usize) -> usize {
    circuit.gates[..j].iter().filter(|gate| !matches!(gate, Gate::Not { .. })).count()
}

impl Variant {
    /// The trial's request must be valid.
    fn fits(&self, trial: &Trial<Case>) -> bool {
        let reply = match trial.case.request() {
            Some(Request::YaoGarble(it)) => self.garble(&it),
            Some(Request::YaoEvaluate(it)) => self.evaluate(&it),
            _ => None,
        };
        matches!(reply, Some(Value::Object(reply)) if trial.gives(&reply))
    }

    fn signal(&self, label: &[u8]) -> bool {
        label[self.signal.0] & self.signal.1 != 0
    }

    fn spelled(&self, keys: [&[u8]; 2]) -> usize {
        2 * usize::from(self.signal(keys[0])) + usize::from(self.signal(keys[1]))
    }

    fn seal(&self, number: usize, e: usize, keys: [&[u8]; 2], label: &[u8]) -> Vec<u8> {
        let half_pad = |side: u8, half: u8| {
            let mut block = [&(number as u64).to_le_bytes()[..], &[e as u8, side, half]].concat();
            block.resize(BLOCK_BYTES, 0);
            (self.tweak)(&mut block);
            aes256(keys[usize::from(side)], &block)
        };
        let [left, right] = [0, 1].map(|side| [half_pad(side, 0), half_pad(side, 1)].concat());
        xor(label, &xor(&left, &right))
    }

    fn garble(&self, Garble { circuit, coins }: &Garble) -> Option<Value> {
        let mut fresh = coins.chunks(2 * WIDTH).map(|coins| {
            let mut pair = [coins[..WIDTH].to_vec(), coins[WIDTH..].to_vec()];
            if self.signal(&pair[0]) == self.signal(&pair[1]) {
                pair[1][self.signal.0] ^= self.signal.1;
            }
            pair
        });
        let mut wires = Vec::from_iter(fresh.by_ref().take(circuit.inputs()));
        let (labels, mut tables) = (wires.concat().concat(), Vec::new());
        for (j, gate) in circuit.gates.iter().enumerate() {
            let (left, right, truth) = match *gate {
                Gate::Xor { left, right } => (left, right, [0, 1, 1, 0]),
                Gate::And { left, right } => (left, right, [0, 0, 0, 1]),
                Gate::Not { left } => {
                    wires.push([1, 0].map(|value| wires[left][value].clone()));
                    continue;
                }
            };
            let (out, mut table) = (fresh.next()?, vec![Vec::new(); 4]);
            for (values, result) in truth.into_iter().enumerate() {
                let keys = [&wires[left][values / 2][..], &wires[right][values % 2]];
                let (row, e) = (self.row)(self.spelled(keys), values);
                table[row] = self.seal((self.number)(circuit, j), e, keys, &out[result]);
            }
            tables.extend(table.concat());
            wires.push(out);
        }
        let decoding: Vec<_> =
            circuit.outputs.iter().map(|&wire| self.signal(&wires[wire][0])).collect();
        let [labels, tables] = [labels, tables].map(hex::encode);
        Some(json!({"labels": labels, "tables": tables, "decoding": encode(&decoding)}))
    }

    fn evaluate(&self, it: &Evaluate) -> Option<Value> {
        let mut known = Vec::from_iter(it.labels.chunks(WIDTH).map(<[u8]>::to_vec));
        let mut tables = it.tables.chunks(4 * WIDTH);
        for (j, gate) in it.circuit.gates.iter().enumerate() {
            known.push(match *gate {
                Gate::Not { left } => known[left].clone(),
                Gate::Xor { left, right } | Gate::And { left, right } => {
                    let keys = [&known[left][..], &known[right]];
                    let e = self.spelled(keys);
                    let row = tables.next()?.chunks(WIDTH).nth(e)?;
                    self.seal((self.number)(&it.circuit, j), e, keys, row)
                }
            });
        }
        let outputs = it.circuit.outputs.iter().zip(&it.decoding);
        let output: Vec<_> =
            outputs.map(|(&wire, flip)| self.signal(&known[wire]) ^ flip).collect();
        Some(json!({"output": encode(&output)}))
    }
}

#[cfg(test)]
mod tests {
    use vot_adapter::Op;

    use super::*;
    use crate::ops::yao::KIT;
    use crate::runs::Setting;

    #[test]
    fn without_a_mistake_it_is_the_spec() {
        for op in ["yao.garble", "yao.evaluate"].map(|name| Op::named(name).unwrap()) {
            let case = KIT.published(op, Setting { count: 96, n: 4, ..Setting::PLAIN });
            assert!(RIGHT.fits(&Trial {
                expected: case.expected(),
                actual: case.expected(),
                case
            }));
        }
    }
}
