//! Which requests are published. The replies are the spec's.

use std::collections::BTreeMap;

use fastrand::Rng;
use ot_spec::seed::{DRAW_STREAM, keystream};
use ot_spec::tape::draws_from_tape;
use serde_json::{Value, json};
use vot_adapter::{Model, Reply, aes256};
use vot_conform::cases::{Case, DEFECTS, Family, Fill, OPS, Op, Pattern, Slot, Target};
use vot_conform::two_party;

/// The text of each file, by its name.
pub fn files() -> BTreeMap<&'static str, String> {
    let mut files = BTreeMap::<_, String>::new();
    for op in &OPS {
        let mut list = List { op, text: String::new() };
        if !op.is_sample() {
            list.orders();
            list.edges();
            list.contents();
            list.wide_indices();
        }
        if op.has(Slot::Seed) {
            list.expansions();
        }
        list.invalid();
        let name = match op.family {
            _ if op.has(Slot::Seed) => "seed.jsonl",
            Family::Helix => "helix.jsonl",
            Family::Priority => "priority.jsonl",
            Family::Supersonic => "supersonic.jsonl",
            Family::Records => "records.jsonl",
            Family::Seeds => unreachable!("these ops have a seed"),
        };
        *files.entry(name).or_default() += &list.text;
        *files.entry("large.jsonl").or_default() += &large(op);
    }
    for (name, text) in two_party::OPS.iter().map(crate::two_party::vectors) {
        *files.entry(name).or_default() += &text;
    }
    files.insert("malformed.jsonl", malformed());
    files
}

/// A line of a vector file. Any error stands for any other, so they all read the same.
pub fn vector(id: &str, comment: &str, flags: &[&str], request: &str) -> String {
    let reply = match serde_json::from_str(request).map(|request| Model::Spec.answer(&request)) {
        Ok(Reply::Error { .. }) | Err(_) => json!({"error": "invalid"}),
        Ok(reply) => json!(reply),
    };
    let is_json = serde_json::from_str::<Value>(request).is_ok();
    let request = if is_json { request.to_owned() } else { json!(request).to_string() };
    let (id, comment, flags) = (json!(id), json!(comment), json!(flags));
    format!(
        r#"{{"id":{id},"comment":{comment},"flags":{flags},"request":{request},"reply":{reply}}}"#
    ) + "\n"
}

/// Each vector has its own generator, so that adding one leaves the others as they are.
pub fn rng() -> Rng {
    Rng::with_seed(1)
}

/// The vectors for one op.
struct List {
    op: &'static Op,
    text: String,
}

impl List {
    fn add(&mut self, name: &str, comment: &str, flags: &[&str], request: impl ToString) {
        let id = format!("{}/{name}", self.op.name);
        self.text += &vector(&id, comment, flags, &request.to_string());
    }

    /// A case whose bits, permutation and picks have no symmetry.
    fn case(&self, n: usize, length: usize, fill: Fill) -> Case {
        Case::new(self.op, n, length, fill, &mut rng()).with(|c| {
            let n = c.count();
            if c.op.has(Slot::Bits) {
                c.set_bits(1);
            }
            c.permutation.sort();
            c.permutation.rotate_left(usize::from(c.op.has(Slot::Permutation)));
            if c.op.has(Slot::Picks) {
                c.set_picks([n / 2, n - 1, 0].into_iter().take(n.div_ceil(2)).collect());
            } else {
                c.picks.fill(n / 2);
            }
        })
    }

    fn orders(&mut self) {
        let op = self.op;
        let flags = [
            (op.has(Slot::Bits) && op.family == Family::Helix, "bit-order"),
            (op.has(Slot::Permutation), "inverse-permutation"),
            (op.name.ends_with("gen_res") && op.has(Slot::Pads), "step-order"),
            (op.has(Slot::Picks), "priority-order"),
            (true, "wrong-reply"),
        ];
        let flags: Vec<_> = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
        let typical = self.case(5, 4, Fill::PLAIN);
        let comment = "Bits that are no palindrome, a permutation that is not its own inverse, and \
                       picks that are not sorted, as far as the op has them.";
        self.add("typical", comment, &flags, &typical);
        if op.has(Slot::Bits) {
            let small = self.case(8, 2, Fill::RANDOM);
            for share in 0..small.count() {
                let comment = format!("The bits spell {share}.");
                let flags = ["inverted-bits", "skipped-level"];
                let flags = if share == 0 { &flags[..1] } else { &flags };
                self.add(
                    &format!("bits-{share}"),
                    &comment,
                    flags,
                    small.with(|c| c.set_bits(share)),
                );
            }
        }
        let fields = op.fields.iter().rev().map(|&(name, _)| name).chain(["op"]);
        let request: Value = serde_json::from_str(&typical.to_string()).expect("a case is JSON");
        let fields: Vec<_> = fields.map(|name| format!(r#""{name}": {}"#, request[name])).collect();
        let comment = "The fields are in reverse order, with spaces.";
        self.add("layout", comment, &["json-layout"], format!("{{ {} }}", fields.join(", ")));
    }

    fn edges(&mut self) {
        let (op, plain) = (self.op, self.case(5, 2, Fill::PLAIN));
        if op.fit(1) != op.fit(2) {
            self.add("single", "One entry.", &["edge-size"], self.case(1, 2, Fill::PLAIN));
            self.add("pair", "Two entries.", &["edge-size"], self.case(2, 2, Fill::PLAIN));
        }
        if !plain.picks.is_empty() {
            let last = plain.count() - 1;
            self.add(
                "first",
                "Index 0 alone.",
                &["off-by-one"],
                plain.with(|c| c.set_picks(vec![0])),
            );
            let case = plain.with(|c| c.set_picks(vec![last]));
            self.add("last", "Index n - 1 alone.", &["off-by-one"], case);
        }
        if op.has(Slot::Picks) {
            let case = plain.with(|c| c.set_picks(vec![4, 0, 1, 3, 2]));
            self.add("all", "t = n.", &["edge-size", "priority-order"], case);
        }
        if op.has(Slot::Permutation) {
            let case = plain.with(|c| c.permutation.sort());
            self.add("identity", "The identity is a permutation too.", &["valid-refused"], case);
        }
        if op.name == "records.pad" {
            let case = plain.with(|c| c.messages = vec![vec![], vec![0x80], vec![0x80, 0]]);
            self.add(
                "like-padding",
                "Records that are empty or look padded.",
                &["edge-size"],
                case,
            );
        }
    }

    fn contents(&mut self) {
        if !self.op.has_strings() {
            return;
        }
        let has_pads = !self.case(1, 1, Fill::PLAIN).pads.is_empty();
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
                let case = self.case(3, 4, Fill(pattern, target));
                self.add(
                    &format!("{name}-{whose}"),
                    &format!("The {whose} {what}."),
                    &[flag],
                    case,
                );
            }
        }
        if self.op.family != Family::Records {
            let case =
                self.case(2, 4, Fill::PLAIN).with(|c| c.strings_mut().for_each(|s| s.fill(0)));
            self.add("all-zero", "Every byte is zero.", &["leading-zeros"], case);
        }
        for length in [1, 5, 8, 9, 16, 17, 32, 33, 65, 257] {
            let (name, comment) = (format!("length-{length}"), format!("{length}-byte strings."));
            let flag = if length == 1 { "partial-block" } else { "narrow-message" };
            self.add(&name, &comment, &[flag], self.case(2, length, Fill::RANDOM));
        }
        let request = self.case(2, 8, Fill(Pattern::HighBytes, Target::Messages)).in_upper_case();
        self.add("upper-case", "Hex is read in either case.", &["hex-case"], request);
    }

    fn wide_indices(&mut self) {
        let op = self.op;
        let counts: &[usize] = match op.family {
            _ if op.fit(4) < 4 => &[],
            _ if op.takes_huge_n() => &[1 << 8, 1 << 9, 1 << 16, 1 << 17, 1 << 25, 1 << 28],
            Family::Helix => &[256, 512],
            _ => &[256, 257],
        };
        for &n in counts {
            let comment = format!("n = {n}, and the top bit of an index matters.");
            let case = Case::large(op, n, 2, &mut rng());
            self.add(&format!("n-{n}"), &comment, &["narrow-index"], case);
        }
    }

    /// The ways to get the keystream, the pads or the shuffle wrong.
    fn expansions(&mut self) {
        let op = self.op;
        if op.has_strings() || op.has(Slot::Size) {
            let comment = "Each pad is one block of the keystream, and block 1 is used.";
            self.add(
                "whole-blocks",
                comment,
                &["counter-block", "reused-pad"],
                self.case(2, 16, Fill::PLAIN),
            );
            let comment = "Pads of 21 bytes start and end inside blocks.";
            let flags = ["pad-alignment", "pad-order"];
            let flags = if op.name.ends_with("gen_res") { &flags } else { &flags[..1] };
            self.add("inside-blocks", comment, flags, self.case(8, 21, Fill::PLAIN));
            let comment = "The keystream has more than 256 blocks, so its counter carries.";
            self.add("carry", comment, &["counter-block"], Case::large(op, 32, 131, &mut rng()));
        }
        if op.takes_huge_n() {
            let case = self.case(1 << 28, 255, Fill::PLAIN).with(|c| c.set_bits((1 << 28) - 1));
            self.add(
                "far-pad",
                "The pad's place in the keystream needs 36 bits.",
                &["narrow-index"],
                case,
            );
        }
        if !op.is_tree() && !op.has(Slot::Size) && !op.has_only_picked() {
            let flags = ["counter-block", "shared-stream", "draw-by-remainder", "word-order"];
            self.add(
                "shuffle",
                "A shuffle that takes five blocks.",
                &flags,
                self.case(20, 1, Fill::PLAIN),
            );
            let case = self.case(300, 1, Fill::PLAIN).with(|c| c.seed = rejecting_seed());
            self.add(
                "rejection",
                "The word for the bound 272 is rejected.",
                &["no-rejection"],
                case,
            );
        }
        let case = self.case(5, 4, Fill::PLAIN).with(|c| c.seed.fill(0));
        self.add("zero-seed", "A seed of zeros is a seed too.", &["valid-refused"], case);
    }

    fn invalid(&mut self) {
        let valid = self.case(if self.op.is_tree() { 4 } else { 5 }, 2, Fill::PLAIN);
        for defect in DEFECTS {
            if let Some(request) = defect.apply(&valid, &mut rng()) {
                self.add(defect.name, defect.comment, &[defect.flag], request);
            }
        }
    }
}

/// Found by counting up from zero: so early a rejection is rare.
fn rejecting_seed() -> Vec<u8> {
    let seed = [&[0; 28][..], &130_245u32.to_be_bytes()].concat();
    let words = keystream(aes256, &seed, DRAW_STREAM, 0, 4 * 272);
    assert_eq!(draws_from_tape(&words, 272).0.len(), 271);
    seed
}

/// Indices past 16 bits, for the two ops whose replies are short and need no search.
fn large(op: &'static Op) -> String {
    let mut list = List { op, text: String::new() };
    if op.name.ends_with("obl_filter") && !op.is_optional() {
        let case = Case::large(op, (1 << 16) + 1, 1, &mut rng());
        let name = format!("n-{}", case.count());
        list.add(&name, "An index needs 17 bits.", &["narrow-index"], case);
    }
    list.text
}

fn malformed() -> String {
    let lines = [
        ("text", "The line is not JSON.", "hello"),
        ("cut-short", "The line ends inside a list.", r#"{"op":"tbcs","bits":"","messages":["00""#),
        ("open-string", "The line ends inside a string.", r#"{"op":"helix.retrieve","pad":"0"#),
    ];
    let line = |(name, comment, request)| {
        vector(&format!("malformed/{name}"), comment, &["missing-validation"], request)
    };
    lines.map(line).concat()
}
