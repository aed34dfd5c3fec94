//! Which two-party requests are published. One for an extension has tens of kilobytes, so they are
//! few.

use ot_spec::bytes::WIDTH;
use ot_spec::robust::TAG_BYTES;
use serde_json::json;
use vot_adapter::two_party::{Agreement, Popf};
use vot_conform::two_party::{Case, Defect, Op, Protocol, SUITES, Setting};

use crate::catalogue::{rng, vector};

const PLAIN: Setting = Setting::PLAIN;
const SINGLE: Setting = Setting { count: 1, ..PLAIN };

/// The name of the op's file, and its vectors.
pub fn vectors(op: &'static Op) -> (&'static str, String) {
    let mut list = List { op, text: String::new() };
    let (name, fill): (_, fn(&mut List)) = match op.protocol {
        Protocol::Simplest => ("simplest.jsonl", List::simplest),
        Protocol::Endemic => ("endemic.jsonl", List::endemic),
        Protocol::Iknp => ("extension.jsonl", List::iknp),
        Protocol::TwoRound => ("extension.jsonl", List::two_round),
        Protocol::Yao => ("yao.jsonl", List::yao),
        Protocol::Packing => ("rlwe.jsonl", List::packing),
    };
    fill(&mut list);
    (name, list.text)
}

pub struct List {
    pub op: &'static Op,
    text: String,
}

impl List {
    pub fn add(&mut self, name: &str, comment: &str, flags: &[&str], case: &Case) {
        self.text +=
            &vector(&format!("{}/{name}", self.op.name), comment, flags, &case.to_string());
    }

    pub fn add_invalid(&mut self, prefix: &str, defects: impl IntoIterator<Item = Defect>) {
        for Defect { name, comment, flag, case } in defects {
            self.add(&format!("{prefix}{name}"), &comment, &[flag], &case);
        }
    }

    pub fn case(&self, setting: Setting) -> Case {
        Case::new(self.op, setting, &mut rng())
    }

    pub fn upper_case(&mut self, field: &str, plain: &Case) {
        let case = plain.with(field, hex::encode_upper(plain.get(field)));
        self.add("upper-case", "Hex is read in either case.", &["hex-case"], &case);
    }

    /// What Simplest OT and the endemic OT have in common.
    fn base(&mut self, plain: &Case) {
        for field in ["y", "a", "x", "coins"] {
            if self.op.has(field) && !self.op.has("e") {
                let comment = format!("Each bit of {field} is set: any 32 bytes are a scalar.");
                let case = plain.edited(field, |bytes| bytes.fill(0xff));
                self.add("large-scalar", &comment, &["valid-refused"], &case);
            }
        }
        if self.op.has("size") {
            let case = self.case(Setting { size: 65, ..SINGLE });
            self.add("size-65", "More than one block of the hash.", &["narrow-message"], &case);
        }
        if let Some(field) = self.op.points() {
            self.upper_case(field, plain);
        }
        self.add_invalid("", self.case(SINGLE).misfits());
    }

    fn repeated(&mut self, prefix: &str, case: &Case) {
        if let Some(case) = case.repeated() {
            let comment = "The receiver sends one message twice, and the keys must still differ.";
            self.add(&format!("{prefix}repeated"), comment, &["naive-batching"], &case);
        }
    }

    fn simplest(&mut self) {
        let (op, plain) = (self.op, self.case(PLAIN));
        let flags = if op.has("session") { ["naive-batching"] } else { ["wrong-reply"] };
        self.add("typical", "Two OTs, each 1 of 2.", &flags, &plain);
        self.repeated("", &plain);
        if op.has("n") {
            let case = self.case(Setting { n: 1, ..SINGLE });
            self.add("single", "One OT, 1 of 1.", &["edge-size"], &case);
            let case = self.case(Setting { count: 3, n: 5, size: 3, ..PLAIN });
            self.add("n-5", "Three OTs, each 1 of 5.", &["edge-size"], &case);
        }
        if op.has("choices") && !op.has("e") {
            let case = self.case(SINGLE).with("n", 257).with("choices", json!([256]));
            self.add("n-257", "The choice needs nine bits.", &["narrow-index"], &case);
        }
        if op.has("r") {
            let case = plain.edited("r", |r| r[..WIDTH].copy_from_slice(&plain.get("s")));
            let comment = "R is S, so one shared element is the identity. That is allowed.";
            self.add("own-point", comment, &["valid-refused"], &case);
        }
        if op.has("e") {
            let single = self.case(SINGLE);
            let other = usize::from(single.fields["choices"][0] == 0);
            let case =
                single.edited("e", |e| e[other * (SINGLE.size + TAG_BYTES) + SINGLE.size] ^= 1);
            let comment = "The wrong tag is on a ciphertext that was not chosen.";
            self.add("other-tag", comment, &["valid-refused"], &case);
        }
        self.base(&plain);
        self.add_invalid("", plain.bad_points().into_iter().chain(plain.forgeries()));
    }

    fn endemic(&mut self) {
        let op = self.op;
        for suite @ (popf, agreement) in SUITES {
            let is_first_popf = SUITES.iter().find(|it| it.1 == agreement) == Some(&suite);
            let name = match op.has("popf") {
                true => format!("{}-{}", word(popf), word(agreement)),
                false if is_first_popf => word(agreement),
                false => continue,
            };
            // Four instances have each choice with each value of the lowest spare bit.
            let mut case = self.case(Setting { suite, count: 4, size: 4, ..PLAIN });
            if agreement != Agreement::Elligator {
                case = case.edited("coins", |coins| {
                    let each = coins.chunks_mut(popf.coin_bytes()).zip([0, 0, 1, 1]);
                    each.for_each(|(own, coin)| own[WIDTH] = own[WIDTH] & !1 | coin);
                });
            }
            let on_curve = agreement != Agreement::DiffieHellman;
            let flags = [
                (op.has("size"), "naive-batching"),
                (on_curve, "clamped-scalar"),
                (on_curve, "prime-order-base"),
                (true, "wrong-reply"),
            ];
            let flags = Vec::from_iter(flags.iter().filter(|flag| flag.0).map(|flag| flag.1));
            self.add(&name, "An honest run.", &flags, &case.with("choices", "0101"));

            let (prefix, single) = (name + "-", self.case(Setting { suite, ..SINGLE }));
            self.repeated(&prefix, &single);
            if op.has("phis") && on_curve {
                let comment = "Each string is a φ, even one of zeros.";
                let case = single.edited("phis", |phi| phi.fill(0));
                self.add(&format!("{prefix}zero-phi"), comment, &["valid-refused"], &case);
            }
            if op.has("phis") || is_first_popf {
                self.add_invalid(&prefix, single.bad_points());
            }
            if is_first_popf {
                self.add_invalid(&prefix, named(single.misfits(), &["no-representative"]));
            }
        }
        self.base(&self.case(PLAIN));
    }

    fn counts(&mut self, counts: &[usize]) {
        for &count in counts {
            let comment = format!("{count} OTs. A block of a column has 128.");
            let case = self.case(Setting { count, size: 1, ..PLAIN });
            self.add(&format!("count-{count}"), &comment, &["edge-size"], &case);
        }
    }

    fn iknp(&mut self) {
        self.counts(&[127, 128, 129]);
        let case = self.case(Setting { kappa: 256, size: 33, ..PLAIN });
        self.add("kappa-256", "κ = 256, and keys of two blocks.", &["wrong-reply"], &case);
        let single = self.case(SINGLE);
        if self.op.has("u") {
            let comment = "Keys of three blocks, each with its own tweak.";
            self.add("size-33", comment, &["narrow-message"], &single.with("size", 33));
        }
        let case = single.edited("seeds", |seeds| seeds.truncate(64)).with("s", "01");
        let case = case.edited("u", |u| u.truncate(32));
        self.add("small-kappa", "There are too few base OTs.", &["missing-validation"], &case);
        self.add_invalid("", named(single.misfits(), &["short-u"]));
    }

    fn two_round(&mut self) {
        self.counts(&[129]);
        // Only Diffie–Hellman has φs that can be invalid.
        let suite = if self.op.has("phis") {
            (Popf::Feistel, Agreement::DiffieHellman)
        } else {
            PLAIN.suite
        };
        let points = self.case(Setting { suite, ..SINGLE }).bad_points();
        self.add_invalid("", named(points, &["identity", "second-order-8"]));
        let single = self.case(SINGLE);
        self.add_invalid("", named(single.misfits(), &["short-phis", "short-reply"]));
        self.add_invalid("", named(single.forgeries(), &["wrong-t"]));
    }
}

fn named(defects: Vec<Defect>, names: &[&str]) -> impl Iterator<Item = Defect> {
    defects.into_iter().filter(|defect| names.contains(&&*defect.name))
}

/// The name in JSON.
fn word(value: impl serde::Serialize) -> String {
    json!(value).as_str().expect("a unit variant").into()
}
