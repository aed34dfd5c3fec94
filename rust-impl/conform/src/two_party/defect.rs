//! Ways to spoil an honest request. Each is one that every adapter must refuse.

use ot_spec::bytes::{WIDTH, widen};
use ot_spec::popf;
use ot_spec::robust::TAG_BYTES;
use ot_spec::seed::BLOCK_BYTES;
use ot_spec::two_round::KAPPA;
use serde_json::json;
use vot_adapter::PRIMITIVES;
use vot_adapter::two_party::{Agreement, Popf};

use super::case::can_hide;
use super::{Case, Protocol};

pub struct Defect {
    pub name: String,
    pub comment: String,
    pub flag: &'static str,
    pub case: Case,
}

pub(super) fn defect(flag: &'static str, name: &str, comment: &str, case: Case) -> Defect {
    Defect { name: name.into(), comment: comment.into(), flag, case }
}

impl Case {
    /// Points that the other party must not get away with.
    pub fn bad_points(&self) -> Vec<Defect> {
        let (Some(field), Some((popf, agreement))) = (self.op.points(), self.suite()) else {
            return Vec::new();
        };
        let on_elements =
            self.op.protocol == Protocol::Simplest || agreement == Agreement::DiffieHellman;
        let end =
            if field == "reply" { agreement.message_1_bytes() } else { self.get(field).len() };
        // The last point is the one that a check of only the first would miss.
        let last = end - WIDTH;
        let places = match (field, popf, agreement) {
            ("phis", ..) if !on_elements => vec![],
            ("phis", Popf::MasnyRindal, _) | ("m_1" | "reply", _, Agreement::Moeller) => {
                vec![("first-", last - WIDTH), ("second-", last)]
            }
            _ => vec![("", last)],
        };
        let points = if on_elements { bad_elements() } else { bad_abscissas() };
        let mut defects = Vec::new();
        let mut place = |name: &str, what: &str, at: usize, point: &[u8]| {
            let case =
                self.edited(field, |bytes| bytes[at..][..point.len()].copy_from_slice(point));
            let comment = format!("A point in {field} is {what}.");
            defects.push(defect("missing-point-validation", name, &comment, case));
        };
        for (which, at) in places {
            for (name, what, point) in &points {
                place(&format!("{which}{name}"), what, at, point);
            }
        }
        if field == "phis" && on_elements {
            let kind = if popf == Popf::Feistel { popf::FEISTEL } else { popf::MASNY_RINDAL };
            let f = popf::Popf { kind, on_elements, session: self.get("session") };
            let phi = popf::program(&PRIMITIVES, &f, true, &widen(0), &[7; popf::COIN_BYTES]);
            place("identity-value", "programmed to the identity", end - phi.len(), &phi);
        }
        defects
    }

    /// Messages that are well-formed, and fail the check that their protocol makes.
    pub fn forgeries(&self) -> Vec<Defect> {
        let flipped = |field, at: usize| self.edited(field, |bytes| bytes[at] ^= 1);
        let number = |value: &serde_json::Value| value.as_u64().unwrap_or(0) as usize;
        if self.op.has("e") {
            let (unit, n) = (number(&self.fields["size"]) + TAG_BYTES, number(&self.fields["n"]));
            let last = number(&self.fields["count"]) - 1;
            let end = |i: usize| (i * n + number(&self.fields["choices"][i]) + 1) * unit;
            let first = "The first chosen ciphertext's tag is wrong in its first byte.";
            let second = "The last chosen ciphertext's tag is wrong in its last byte.";
            vec![
                defect("unchecked-tag", "wrong-first-tag", first, flipped("e", end(0) - TAG_BYTES)),
                defect("unchecked-tag", "wrong-last-tag", second, flipped("e", end(last) - 1)),
            ]
        } else if self.op.has("reply") {
            let end = self.get("reply").len();
            let x = end - (KAPPA + 1) * BLOCK_BYTES;
            let spoilt = |(name, at)| {
                let comment =
                    format!("One bit of {name} is flipped, so the consistency check fails.");
                defect("skipped-check", &format!("wrong-{name}"), &comment, flipped("reply", at))
            };
            [("u", x - 1), ("x", x), ("t", end - 1)].map(spoilt).into()
        } else {
            Vec::new()
        }
    }

    /// Fields of the wrong length, and numbers out of range.
    pub fn misfits(&self) -> Vec<Defect> {
        let op = self.op;
        let mut defects = match op.protocol {
            Protocol::Yao => self.circuit_misfits(),
            Protocol::Packing => self.slot_misfits(),
            _ => Vec::new(),
        };
        let mut add = |name: &str, comment: &str, case| {
            defects.push(defect("missing-validation", name, comment, case));
        };
        let is_simplest = op.protocol == Protocol::Simplest;
        for field in op.fields() {
            match field {
                "popf" if self.suite().is_some_and(|(popf, _)| popf.phi_bytes() == WIDTH) => {
                    let case = self.with("agreement", json!(Agreement::DiffieHellman));
                    add("no-such-suite", "A cipher cannot hold an element.", case);
                }
                "popf" | "agreement" | "slots" | "packed" | "decoding" => {}
                "garbler_inputs" | "evaluator_inputs" | "gates" | "outputs" => {}
                "messages" if op.protocol == Protocol::Packing => {}
                // A circuit of NOTs has no byte of these to lose.
                "tables" if self.get(field).is_empty() => {}
                "n" | "count" | "size" => {
                    add(&format!("zero-{field}"), &format!("{field} is 0."), self.with(field, 0));
                }
                "choices" if is_simplest => {
                    add("no-choices", "There is no OT.", self.with(field, json!([])).with("x", ""));
                    let mut case = self.clone();
                    case.fields[field][0] = case.fields["n"].clone();
                    add("choice-n", "A choice is n.", case);
                }
                "choices" => {
                    let case = self.with(field, "").with("coins", "").with("blinds", "");
                    add("no-choices", "There is no OT.", case);
                }
                "s" if !is_simplest => {
                    let bits = self.fields[field].as_str().unwrap_or_default();
                    add("short-s", "s is a bit short.", self.with(field, &bits[1..]));
                }
                _ => {
                    let short = self.edited(field, |bytes| _ = bytes.pop());
                    add(&format!("short-{field}"), &format!("{field} is a byte short."), short);
                    let long = self.edited(field, |bytes| bytes.push(0));
                    add(&format!("long-{field}"), &format!("{field} is a byte too long."), long);
                    if op.points() == Some(field) || matches!(field, "e" | "u") {
                        let comment = format!("{field} is empty.");
                        add(&format!("empty-{field}"), &comment, self.with(field, ""));
                    }
                }
            }
        }
        if op.has("coins") && self.suite().is_some_and(|suite| suite.1 == Agreement::Elligator) {
            let case = self.edited("coins", |coins| {
                while can_hide(coins) {
                    coins[0] = coins[0].wrapping_add(1);
                }
            });
            add("no-representative", "Elligator cannot hide the first point.", case);
        }
        defects
    }
}

/// A name, a description and the encoding.
type BadPoint = (&'static str, &'static str, Vec<u8>);

fn bad_elements() -> Vec<BadPoint> {
    vec![
        ("identity", "the identity", widen(0)),
        ("not-in-group", "not in the group", widen(2)),
        ("negative", "odd, which no canonical encoding is", widen(1)),
        ("unreduced", "p + 5, which is past the modulus", past_the_modulus(5)),
        (
            "top-bit",
            "the generator with bit 255 set",
            with_top_bit((PRIMITIVES.mul_base)(&widen(1))),
        ),
    ]
}

fn bad_abscissas() -> Vec<BadPoint> {
    let order_8 = hex::decode("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800");
    vec![
        ("identity", "0: the identity, or of order 2", widen(0)),
        ("order-4", "of order 4, on the curve", widen(1)),
        ("twist-order-4", "of order 4, on the twist", past_the_modulus(-1)),
        ("order-8", "of order 8", order_8.expect("this is hex")),
        ("unreduced", "p + 9, which is past the modulus", past_the_modulus(9)),
        ("top-bit", "9 with bit 255 set", with_top_bit(widen(9))),
    ]
}

/// 2²⁵⁵ − 19 + `excess`.
fn past_the_modulus(excess: i8) -> Vec<u8> {
    [&[0xedu8.wrapping_add_signed(excess)][..], &[0xff; 30], &[0x7f]].concat()
}

fn with_top_bit(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes[WIDTH - 1] |= 0x80;
    bytes
}
