//! Which requests are published for Yao's protocol and for the packing of the RLWE OT.

use ot_spec::bytes::WIDTH;
use serde_json::json;
use vot_adapter::two_party::Circuit;
use vot_adapter::two_party::Gate::{self, And, Not, Xor};
use vot_conform::two_party::{Case, Setting};

use crate::catalogue::rng;
use crate::two_party::List;

impl List {
    fn on_gates(&self, inputs: [usize; 2], gates: &[Gate], outputs: &[usize]) -> Case {
        let [garbler_inputs, evaluator_inputs] = inputs;
        let (gates, outputs) = (gates.to_vec(), outputs.to_vec());
        let circuit = Circuit { garbler_inputs, evaluator_inputs, gates, outputs };
        Case::on_circuit(self.op, circuit, &mut rng())
    }

    pub fn yao(&mut self) {
        let (and, xor) = (And { left: 0, right: 1 }, Xor { left: 0, right: 1 });
        let is_garbler = self.op.has("coins");
        let single = self.on_gates([1, 1], &[and], &[2]);
        self.add("and", "One AND gate.", &["wrong-reply"], &single);
        self.add(
            "xor",
            "An XOR has a table too.",
            &["wrong-reply"],
            &self.on_gates([1, 1], &[xor], &[2]),
        );

        let mut flags = vec!["incomplete-tweak", "tweak-order", "gate-number", "signal-bit"];
        flags.extend(is_garbler.then_some("row-order"));
        let case = self.case(Setting { count: 32, n: 4, ..Setting::PLAIN });
        self.add("typical", "32 gates of all kinds. Each is an output.", &flags, &case);

        // With 256, a number that is cut to a byte would look like one that skips the NOTs.
        let gates = [vec![Not { left: 0 }; 257], [and, xor].repeat(8)].concat();
        let case = self.on_gates([1, 1], &gates, &Vec::from_iter(259..275));
        let comment = "16 gates after 257 NOTs, so their numbers need nine bits.";
        self.add("gate-257", comment, &["gate-number", "wrong-reply"], &case);

        let nots = [Not { left: 0 }, Not { left: 2 }];
        let twice = [And { left: 1, right: 1 }, Xor { left: 2, right: 2 }];
        for (name, comment, case) in [
            (
                "no-gates",
                "The outputs are inputs, and one repeats.",
                self.on_gates([1, 1], &[], &[1, 0, 1]),
            ),
            (
                "only-nots",
                "A NOT has no coins and no table.",
                self.on_gates([1, 1], &nots, &[3, 2]),
            ),
            ("same-wire", "A gate reads one wire twice.", self.on_gates([1, 1], &twice, &[2, 3])),
            ("no-garbler-input", "The garbler has no input.", self.on_gates([0, 2], &[and], &[2])),
            (
                "no-evaluator-input",
                "The evaluator has no input.",
                self.on_gates([2, 0], &[and], &[2]),
            ),
        ] {
            self.add(name, comment, &["valid-refused", "wrong-reply"], &case);
        }

        let field = if is_garbler { "coins" } else { "tables" };
        if is_garbler {
            for (name, signals) in [("equal-signals", [1, 1]), ("opposite-signals", [1, 0])] {
                let case = single.edited(field, |coins| {
                    let labels = coins.chunks_mut(WIDTH).zip(signals.iter().cycle());
                    labels.for_each(|(label, signal)| label[0] = label[0] & !1 | signal);
                });
                let comment = "A wire's second signal is flipped only if it equals the first.";
                self.add(name, comment, &["signal-bit"], &case);
            }
        } else {
            let comment = "Tables carry no check, so any bytes give an output.";
            let case = single.edited(field, |tables| tables.fill(0));
            self.add("zero-table", comment, &["valid-refused"], &case);
        }
        self.upper_case(field, &single);
        self.add_invalid("", self.on_gates([1, 1], &[and, xor], &[2, 3]).misfits());
    }

    pub fn packing(&mut self) {
        let op = self.op;
        let batch = |count: usize, size, spare: usize| {
            let setting = Setting { count, size, n: spare + 1, ..Setting::PLAIN };
            Case::new(op, setting, &mut rng()).with("choices", &"1011"[..count])
        };
        let [even, odd] = match op.has("choices") {
            true => ["unspread-choice"; 2],
            false => ["slot-order", "shared-slot"],
        };
        let plain = batch(3, 4, 2);
        for (name, comment, flag, case) in [
            ("typical", "Three messages of two slots, and room for one more.", even, &plain),
            ("odd-size", "The last slot of each message has one byte.", odd, &batch(3, 3, 0)),
            ("size-1", "Each message has a slot of its own.", "wrong-reply", &batch(4, 1, 0)),
            ("size-32", "Labels, and slots left that hold no third.", even, &batch(2, 32, 15)),
            ("whole-plaintext", "One message fills all slots.", "valid-refused", &batch(1, 16, 0)),
            ("one-slot", "The smallest plaintext.", "valid-refused", &batch(1, 2, 0)),
        ] {
            self.add(name, comment, &[flag], case);
        }
        if op.has("messages") {
            let case = plain.edited("messages", |bytes| bytes.fill(0xff));
            self.add("all-ones", "A slot is unsigned: 65,535.", &["wrong-reply"], &case);
            self.upper_case("messages", &plain);
        }
        if op.has("packed") {
            let case = batch(2, 3, 0).with("packed", json!([65_536, 0x1234, 65_535, 0]));
            let comment = "The bits of a slot that no message has are ignored.";
            self.add("unused-bits", comment, &["valid-refused"], &case);
        }
        self.add_invalid("", plain.misfits());
    }
}
