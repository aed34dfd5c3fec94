//! The published transfers that every protocol has.

use vot_adapter::{Kind, Protocol};

use super::defect::DEFECTS;
use super::generate::{Fill, Pattern, Target};
use super::shape::Shape;
use super::transfer::Transfer;
use crate::catalogue::{List, flags, rng};

impl List<'_> {
    /// All the vectors below. `own` adds the protocol's valid ones.
    pub fn transfers(&mut self, own: fn(&mut List)) {
        if !self.op.is_sample() {
            self.orders();
            self.edges();
            self.contents();
            self.wide_indices();
            own(self);
        }
        self.invalid();
    }

    /// Indices past 16 bits, for an op whose replies are short and need no search.
    pub fn large_filter(&mut self) {
        if self.op.name.ends_with("obl_filter") {
            let case = Transfer::large(Shape(self.op), (1 << 16) + 1, 1, &mut rng());
            let mut list = List { op: self.op, file: "large.jsonl", files: self.files };
            let name = format!("n-{}", case.count());
            list.add(&name, "An index needs 17 bits.", &["narrow-index"], case);
        }
    }

    /// A case whose bits, permutation and picks have no symmetry.
    pub fn transfer(&self, n: usize, length: usize, fill: Fill) -> Transfer {
        Transfer::new(Shape(self.op), n, length, fill, &mut rng()).with(|c| {
            let n = c.count();
            if c.op.has(Kind::Bits) {
                c.set_bits(1);
            }
            c.permutation.sort();
            c.permutation.rotate_left(usize::from(c.op.has(Kind::Permutation)));
            if c.op.has(Kind::Picks) {
                c.set_picks([n / 2, n - 1, 0].into_iter().take(n.div_ceil(2)).collect());
            } else {
                c.picks.fill(n / 2);
            }
        })
    }

    fn orders(&mut self) {
        let op = Shape(self.op);
        let flags = flags(&[
            (op.has(Kind::Bits) && op.protocol != Protocol::Supersonic, "bit-order"),
            (op.has(Kind::Permutation), "inverse-permutation"),
            (op.name.ends_with("gen_res") && op.has(Kind::Pads), "step-order"),
            (op.has(Kind::Picks), "priority-order"),
        ]);
        let typical = self.transfer(5, 4, Fill::PLAIN);
        let comment = "Bits that are no palindrome, a permutation that is not its own inverse, and \
                       picks that are not sorted, as far as the op has them.";
        self.add("typical", comment, &flags, &typical);
        if op.has(Kind::Bits) {
            let small = self.transfer(8, 2, Fill::RANDOM);
            for share in 0..small.count() {
                let comment = format!("The bits spell {share}.");
                let flags = ["inverted-bits", "skipped-level"];
                let flags = if share == 0 { &flags[..1] } else { &flags };
                let case = small.with(|c| c.set_bits(share));
                self.add(&format!("bits-{share}"), &comment, flags, case);
            }
        }
        let fields = op.request.iter().rev().map(|&(name, _)| name).chain(["op"]);
        let request = typical.edited(|_, _| ()).with("op", op.name).fields;
        let fields: Vec<_> = fields.map(|name| format!(r#""{name}": {}"#, request[name])).collect();
        let comment = "The fields are in reverse order, with spaces.";
        self.add("layout", comment, &["json-layout"], format!("{{ {} }}", fields.join(", ")));
    }

    fn edges(&mut self) {
        let (op, plain) = (Shape(self.op), self.transfer(5, 2, Fill::PLAIN));
        if op.fit(1) != op.fit(2) {
            self.add("single", "One entry.", &["edge-size"], self.transfer(1, 2, Fill::PLAIN));
            self.add("pair", "Two entries.", &["edge-size"], self.transfer(2, 2, Fill::PLAIN));
        }
        if !plain.picks.is_empty() {
            let last = plain.count() - 1;
            let case = plain.with(|c| c.set_picks(vec![0]));
            self.add("first", "Index 0 alone.", &["off-by-one"], case);
            let case = plain.with(|c| c.set_picks(vec![last]));
            self.add("last", "Index n - 1 alone.", &["off-by-one"], case);
        }
        if op.has(Kind::Picks) {
            let case = plain.with(|c| c.set_picks(vec![4, 0, 1, 3, 2]));
            self.add("all", "t = n.", &["edge-size", "priority-order"], case);
        }
        if op.has(Kind::Permutation) {
            let case = plain.with(|c| c.permutation.sort());
            self.add("identity", "The identity is a permutation too.", &["valid-refused"], case);
        }
        if op.name == "records.pad" {
            let case = plain.with(|c| c.messages = vec![vec![], vec![0x80], vec![0x80, 0]]);
            let comment = "Records that are empty or look padded.";
            self.add("like-padding", comment, &["edge-size"], case);
        }
    }

    fn contents(&mut self) {
        if !Shape(self.op).has_strings() {
            return;
        }
        let has_pads = !self.transfer(1, 1, Fill::PLAIN).pads.is_empty();
        for (name, pattern, flag, what) in [
            ("leading-zeros", Pattern::LeadingZeros, "leading-zeros", "start with zeros"),
            ("trailing-zeros", Pattern::TrailingZeros, "leading-zeros", "end in zeros"),
            ("zero-byte", Pattern::InnerZero, "zero-byte", "have a zero byte inside"),
            ("high-bytes", Pattern::HighBytes, "high-byte", "have only bytes from 80 up"),
            ("special-bytes", Pattern::Special, "data-dependent", "have bytes such as 0a and ff"),
            ("equal", Pattern::Equal, "data-dependent", "are all the same"),
        ] {
            let targets = Target::ALL.into_iter().zip(["inputs", "pads", "outputs"]);
            for (target, whose) in targets.take(if has_pads { 3 } else { 1 }) {
                let case = self.transfer(3, 4, Fill(pattern, target));
                let comment = &format!("The {whose} {what}.");
                self.add(&format!("{name}-{whose}"), comment, &[flag], case);
            }
        }
        if self.op.protocol != Protocol::Records {
            let case =
                self.transfer(2, 4, Fill::PLAIN).with(|c| c.strings_mut().for_each(|s| s.fill(0)));
            self.add("all-zero", "Every byte is zero.", &["leading-zeros"], case);
        }
        for length in [1, 5, 8, 9, 16, 17, 32, 33, 65, 257] {
            let (name, comment) = (format!("length-{length}"), format!("{length}-byte strings."));
            let flag = if length == 1 { "partial-block" } else { "narrow-message" };
            self.add(&name, &comment, &[flag], self.transfer(2, length, Fill::RANDOM));
        }
        let case = self.transfer(2, 8, Fill(Pattern::HighBytes, Target::Messages));
        self.add_upper_case(case.in_upper_case());
    }

    fn wide_indices(&mut self) {
        let op = Shape(self.op);
        let counts: &[usize] = match op.fit(4) {
            ..4 => &[],
            _ if op.takes_huge_n() => &[1 << 8, 1 << 9, 1 << 16, 1 << 17, 1 << 25, 1 << 28],
            _ if op.is_tree() => &[256, 512],
            _ => &[256, 257],
        };
        for &n in counts {
            let comment = format!("n = {n}, and the top bit of an index matters.");
            let case = Transfer::large(op, n, 2, &mut rng());
            self.add(&format!("n-{n}"), &comment, &["narrow-index"], case);
        }
    }

    fn invalid(&mut self) {
        let valid = self.transfer(if Shape(self.op).is_tree() { 4 } else { 5 }, 2, Fill::PLAIN);
        for defect in DEFECTS {
            if let Some(request) = (defect.damage)(&valid, &mut rng()) {
                self.add(defect.name, defect.comment, &[defect.flag], request);
            }
        }
    }
}
