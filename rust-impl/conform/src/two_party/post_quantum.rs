//! Honest and spoilt requests for Yao's protocol and for the packing of the RLWE OT.

use fastrand::Rng;
use ot_spec::bytes::WIDTH;
use serde_json::{Value, json};
use vot_adapter::two_party::{Circuit, Gate, YaoGarble};
use vot_adapter::{Model, Reply, Request};

use super::case::{bits, bytes};
use super::defect::defect;
use super::{Case, Defect, Op, Setting};

/// `count` gates on `n` inputs. Each gate is an output, so that no wrong label goes unseen.
pub(super) fn random_circuit(Setting { count, n, .. }: Setting, rng: &mut Rng) -> Circuit {
    let gate = |wire| {
        let (left, right) = (rng.usize(..wire), rng.usize(..wire));
        [Gate::Xor { left, right }, Gate::And { left, right }, Gate::Not { left }][rng.usize(..3)]
    };
    let gates = (n..n + count).map(gate).collect();
    let mut outputs = Vec::from_iter((n..n + count).chain([rng.usize(..n + count)]));
    rng.shuffle(&mut outputs);
    let garbler_inputs = rng.usize(..=n);
    Circuit { garbler_inputs, evaluator_inputs: n - garbler_inputs, gates, outputs }
}

impl Case {
    /// A run of Yao's protocol on a well-formed circuit, with random inputs and coins.
    pub fn on_circuit(op: &'static Op, circuit: Circuit, rng: &mut Rng) -> Self {
        let inputs = circuit.garbler_inputs + circuit.evaluator_inputs;
        let tables = circuit.gates.iter().filter(|gate| !matches!(gate, Gate::Not { .. })).count();
        let garbler = YaoGarble { circuit, coins: bytes((inputs + tables) * 2 * WIDTH, rng) };
        let mut case = Self { op, fields: json!(garbler) };
        let reply = Model::Fast.answer(&Request::YaoGarble(garbler));
        let Reply::Garbling { labels, tables, .. } = &reply else {
            unreachable!("an honest garbler gave {reply:?}")
        };
        let chosen = labels.chunks(2 * WIDTH).map(|pair| &pair[WIDTH * rng.usize(..2)..][..WIDTH]);
        case.set("labels", Vec::from_iter(chosen).concat());
        case.set("tables", tables);
        case.with("decoding", json!(reply)["decoding"].take())
    }

    /// `count` messages of `size` bytes, with `n` − 1 slots to spare. The plaintext has random
    /// numbers even in those.
    pub(super) fn on_slots(op: &'static Op, setting: Setting, rng: &mut Rng) -> Self {
        let Setting { count, n, size, .. } = setting;
        let slots = count * size.div_ceil(2) + n - 1;
        let fields = json!({
            "slots": slots, "size": size, "count": count, "choices": bits(count, rng),
            "messages": hex::encode(bytes(count * size, rng)),
            "packed": Vec::from_iter((0..slots).map(|_| rng.u16(..))),
        });
        Self { op, fields }
    }

    fn number(&self, field: &str) -> usize {
        self.fields[field].as_u64().unwrap_or(0) as usize
    }

    fn list(&self, field: &str) -> &[Value] {
        self.fields[field].as_array().map_or(&[], Vec::as_slice)
    }

    pub(super) fn circuit_misfits(&self) -> Vec<Defect> {
        let inputs = self.number("garbler_inputs") + self.number("evaluator_inputs");
        let (gates, outputs) = (self.list("gates"), self.list("outputs"));
        let wires = inputs + gates.len();
        let changed = |pointer: String, wire: usize| {
            let mut case = self.clone();
            *case.fields.pointer_mut(&pointer)? = wire.into();
            Some(case)
        };
        let last = gates.len().saturating_sub(1);
        let binary = gates.iter().position(|gate| gate["kind"] != "not").unwrap_or(0);
        let decoding = self.fields["decoding"].as_str().filter(|_| self.op.has("decoding"));
        misfits([
            (
                "own-wire",
                "The last gate reads its own wire.",
                changed(format!("/gates/{last}/left"), wires - 1),
            ),
            (
                "later-wire",
                "A gate reads the wire of the next.",
                changed(format!("/gates/{binary}/right"), inputs + binary + 1),
            ),
            (
                "no-such-output",
                "The last output is one past the last wire.",
                changed(format!("/outputs/{}", outputs.len() - 1), wires),
            ),
            (
                "no-outputs",
                "The circuit has no output.",
                Some(self.with("outputs", json!([])).with("decoding", "")),
            ),
            (
                "short-decoding",
                "decoding is a bit short.",
                decoding.map(|bits| self.with("decoding", &bits[1..])),
            ),
            (
                "long-decoding",
                "decoding is a bit too long.",
                decoding.map(|bits| self.with("decoding", format!("{bits}0"))),
            ),
        ])
    }

    pub(super) fn slot_misfits(&self) -> Vec<Defect> {
        let (size, slots) = (self.number("size"), self.number("slots"));
        let with_numbers = |count| self.with("packed", vec![1; count]);
        let with_slots = |slots| Some(with_numbers(slots).with("slots", slots));
        let if_packed = |count| self.op.has("packed").then(|| with_numbers(count));
        let is_raggable = self.op.has("messages") && size > 1;
        misfits([
            ("zero-slots", "slots is 0.", with_slots(0)),
            (
                "overfull",
                "The last message lacks a slot.",
                with_slots(self.number("count") * size.div_ceil(2) - 1),
            ),
            (
                "no-messages",
                "There is no OT.",
                self.op.has("messages").then(|| self.with("messages", "")),
            ),
            (
                "ragged-messages",
                "The last message is a byte short.",
                is_raggable.then(|| self.edited("messages", |bytes| _ = bytes.pop())),
            ),
            ("short-packed", "packed is a number short.", if_packed(slots - 1)),
            ("long-packed", "packed is a number too long.", if_packed(slots + 1)),
        ])
    }
}

/// Each has a name and a comment, and no case if it does not apply.
fn misfits<const N: usize>(list: [(&str, &str, Option<Case>); N]) -> Vec<Defect> {
    let misfit = |(name, comment, case): (_, _, Option<Case>)| {
        Some(defect("missing-validation", name, comment, case?))
    };
    list.into_iter().filter_map(misfit).collect()
}
