//! A request, with its fields sorted by the part that they play.

use std::collections::HashSet;
use std::fmt;

use ot_spec::seed::SEED_BYTES;
use serde::Deserialize;
use serde_json::{Value, json};
use vot_adapter::{Model, Request};

use super::{Family, Op, Slot};
use crate::peer::Answer;

/// It need not be valid. A field with one value is a list of one, and one that the op lacks is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub op: &'static Op,
    pub n: usize,
    pub size: usize,
    pub picks: Vec<usize>,
    pub bits: Vec<bool>,
    pub permutation: Vec<usize>,
    pub messages: Vec<Vec<u8>>,
    pub pads: Vec<Vec<u8>>,
    pub seed: Vec<u8>,
}

/// A way for a request to be invalid, as a phrase.
pub type Rule = &'static str;

impl Case {
    pub(super) fn blank(op: &'static Op) -> Self {
        let (picks, bits, permutation, messages, pads, seed) = Default::default();
        Self { op, n: 0, size: 0, picks, bits, permutation, messages, pads, seed }
    }

    /// The case on a line, if its op is known and each field has the right type.
    pub fn parse(line: &str) -> Option<Self> {
        let request: Value = serde_json::from_str(line).ok()?;
        Request::deserialize(&request).ok()?;
        let mut case = Self::blank(Op::named(request["op"].as_str()?)?);
        let bytes = |text: &Value| hex::decode(text.as_str()?).ok();
        let list = |texts: &Value| texts.as_array()?.iter().map(bytes).collect::<Option<_>>();
        for &(name, slot) in case.op.fields {
            let value = &request[name];
            match slot {
                Slot::N => case.n = usize::deserialize(value).ok()?,
                Slot::Size => case.size = usize::deserialize(value).ok()?,
                Slot::Index => case.picks = vec![usize::deserialize(value).ok()?],
                Slot::Picks => case.picks = Vec::deserialize(value).ok()?,
                Slot::Bits => case.bits = value.as_str()?.chars().map(|bit| bit == '1').collect(),
                Slot::Permutation => case.permutation = Vec::deserialize(value).ok()?,
                Slot::Message => case.messages = vec![bytes(value)?],
                Slot::Messages => case.messages = list(value)?,
                Slot::Pad => case.pads = vec![bytes(value)?],
                Slot::Pads => case.pads = list(value)?,
                Slot::Seed => case.seed = bytes(value)?,
            }
        }
        Some(case)
    }

    fn field(&self, slot: Slot) -> Value {
        match slot {
            Slot::N => json!(self.n),
            Slot::Size => json!(self.size),
            Slot::Index => json!(self.picks.first()),
            Slot::Picks => json!(self.picks),
            Slot::Bits => {
                json!(self.bits.iter().map(|&bit| if bit { '1' } else { '0' }).collect::<String>())
            }
            Slot::Permutation => json!(self.permutation),
            Slot::Message => json!(self.messages.first().map(hex::encode)),
            Slot::Messages => self.messages.iter().map(hex::encode).collect(),
            Slot::Pad => json!(self.pads.first().map(hex::encode)),
            Slot::Pads => self.pads.iter().map(hex::encode).collect(),
            Slot::Seed => json!(hex::encode(&self.seed)),
        }
    }

    /// The request as a line, once `edit` has seen each field.
    pub fn edited(&self, mut edit: impl FnMut(Slot, &mut Value)) -> String {
        let mut line = format!(r#"{{"op":"{}""#, self.op.name);
        for &(name, slot) in self.op.fields {
            let mut value = self.field(slot);
            edit(slot, &mut value);
            line += &format!(r#","{name}":{value}"#);
        }
        line + "}"
    }

    /// The request with its hex in upper case.
    pub fn in_upper_case(&self) -> String {
        let raise = |value: &mut Value| {
            if let Value::String(text) = value {
                text.make_ascii_uppercase();
            }
        };
        self.edited(|_, value| match value {
            Value::Array(list) => list.iter_mut().for_each(raise),
            _ => raise(value),
        })
    }

    /// What the spec replies.
    pub fn expected(&self) -> Answer {
        let reply =
            serde_json::from_str(&self.to_string()).map(|request| Model::Spec.answer(&request));
        match reply.and_then(serde_json::to_value) {
            Ok(Value::Object(answer)) => answer,
            _ => Answer::from_iter([("error".into(), "malformed".into())]),
        }
    }

    /// A copy, changed by `change`.
    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut case = self.clone();
        change(&mut case);
        case
    }

    /// The number of entries: the papers' n, or t in `priority.retrieve`.
    pub fn count(&self) -> usize {
        if self.op.has(Slot::N) {
            self.n
        } else if self.op.has_strings() {
            self.messages.len()
        } else {
            self.op.fit(self.permutation.len())
        }
    }

    /// The number that the bits spell.
    pub fn share(&self) -> usize {
        self.bits.iter().fold(0, |number, &bit| 2 * number + usize::from(bit))
    }

    /// The length of the longest byte string.
    pub fn length(&self) -> usize {
        self.strings().map(Vec::len).max().unwrap_or(self.size)
    }

    pub fn strings(&self) -> impl Iterator<Item = &Vec<u8>> {
        self.messages.iter().chain(&self.pads)
    }

    pub fn strings_mut(&mut self) -> impl Iterator<Item = &mut Vec<u8>> {
        self.messages.iter_mut().chain(&mut self.pads)
    }

    /// Why the request is invalid. The spec decides that it is; this puts a name to it.
    pub(crate) fn violation(&self) -> Option<Rule> {
        let (op, n) = (self.op, self.count());
        if op.family == Family::Records && op.has(Slot::Message) {
            let last = self.messages[0].iter().rfind(|&&byte| byte != 0);
            return (last != Some(&0x80)).then_some("a message without its padding");
        }
        let repeats = |list: &[usize]| list.iter().collect::<HashSet<_>>().len() < list.len();
        let sized = op.family != Family::Records && (op.has_strings() || op.has(Slot::Size));
        let (length, map) = (self.length(), &self.permutation);
        let rules = [
            (n == 0, "no entries"),
            (op.has(Slot::Picks) && self.picks.is_empty(), "an empty list of indices"),
            (op.has(Slot::Seed) && self.seed.len() != SEED_BYTES, "a seed of the wrong length"),
            (
                op.has_only_picked() && self.messages.len() != self.picks.len().max(1),
                "too few or too many ciphertexts",
            ),
            (sized && length == 0, "byte strings of length 0"),
            (op.has(Slot::Pads) && self.pads.len() != n, "too few or too many pads"),
            (sized && self.strings().any(|s| s.len() != length), "byte strings of unequal length"),
            (op.is_tree() && !n.is_power_of_two(), "an n that is no power of two"),
            (op.family == Family::Supersonic && op.fit(n) != n, "an n other than 2"),
            (
                op.has(Slot::Bits) && self.bits.len() != n.trailing_zeros() as usize,
                "a bit string of the wrong length",
            ),
            (self.picks.iter().any(|&pick| pick >= n), "an index out of range"),
            (repeats(&self.picks), "a repeated index"),
            (op.has(Slot::Permutation) && map.len() != n, "a permutation of the wrong length"),
            (map.iter().any(|&entry| entry >= n), "a permutation with an entry out of range"),
            (repeats(map), "a permutation with a repeated entry"),
        ];
        rules.into_iter().find(|rule| rule.0).map(|rule| rule.1)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.edited(|_, _| ()))
    }
}
