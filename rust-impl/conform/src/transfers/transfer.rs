//! A request, with its fields sorted by the part that they play.

use std::collections::HashSet;
use std::fmt;

use ot_spec::common::seed::SEED_BYTES;
use serde_json::Value;
use vot_adapter::{Kind, Protocol, encode};

use super::shape::Shape;
use crate::case::Case;
use crate::examiner::Rule;
use crate::peer::Answer;

/// It need not be valid. A field with one value is a list of one, and one that the op lacks is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transfer {
    pub op: Shape,
    pub n: usize,
    pub size: usize,
    pub picks: Vec<usize>,
    pub bits: Vec<bool>,
    pub permutation: Vec<usize>,
    pub messages: Vec<Vec<u8>>,
    pub pads: Vec<Vec<u8>>,
    pub seed: Vec<u8>,
}

impl Transfer {
    pub(super) fn blank(op: Shape) -> Self {
        let (picks, bits, permutation, messages, pads, seed) = Default::default();
        Self { op, n: 0, size: 0, picks, bits, permutation, messages, pads, seed }
    }

    /// Nothing unless each field has the right type.
    pub fn of(case: &Case) -> Option<Self> {
        let mut it = Self::blank(Shape(case.op));
        for &(name, kind) in &case.op.request {
            match kind {
                Kind::Count => it.n = case.read(name)?,
                Kind::Size => it.size = case.read(name)?,
                Kind::Index => it.picks = vec![case.read(name)?],
                Kind::Picks => it.picks = case.read(name)?,
                Kind::Bits => it.bits = case.read(name)?,
                Kind::Permutation => it.permutation = case.read(name)?,
                Kind::Message => it.messages = vec![case.read(name)?],
                Kind::Messages => it.messages = case.read(name)?,
                Kind::Pad => it.pads = vec![case.read(name)?],
                Kind::Pads => it.pads = case.read(name)?,
                Kind::Seed => it.seed = case.read(name)?,
                _ => return None,
            }
        }
        Some(it)
    }

    fn field(&self, kind: Kind) -> Value {
        match kind {
            Kind::Count => encode(&self.n),
            Kind::Size => encode(&self.size),
            Kind::Index => self.picks.first().map(encode).into(),
            Kind::Picks => encode(&self.picks),
            Kind::Bits => encode(&self.bits),
            Kind::Permutation => encode(&self.permutation),
            Kind::Message => self.messages.first().map(encode).into(),
            Kind::Messages => encode(&self.messages),
            Kind::Pad => self.pads.first().map(encode).into(),
            Kind::Pads => encode(&self.pads),
            Kind::Seed => encode(&self.seed),
            _ => unreachable!("a transfer has no {kind:?}"),
        }
    }

    /// The request, once `edit` has seen each field.
    pub fn edited(&self, mut edit: impl FnMut(Kind, &mut Value)) -> Case {
        let mut fields = Value::Null;
        for &(name, kind) in &self.op.request {
            fields[name] = self.field(kind);
            edit(kind, &mut fields[name]);
        }
        Case { op: self.op.0, fields }
    }

    /// The request with its hex in upper case.
    pub fn in_upper_case(&self) -> Case {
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
        self.edited(|_, _| ()).expected()
    }

    /// A copy, changed by `change`.
    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut case = self.clone();
        change(&mut case);
        case
    }

    /// The number of entries: the papers' n, or t in `priority.retrieve`.
    pub fn count(&self) -> usize {
        if self.op.has(Kind::Count) {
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
        if op.protocol == Protocol::Records && op.has(Kind::Message) {
            let last = self.messages[0].iter().rfind(|&&byte| byte != 0);
            return (last != Some(&0x80)).then_some("a message without its padding");
        }
        let repeats = |list: &[usize]| list.iter().collect::<HashSet<_>>().len() < list.len();
        let sized = op.protocol != Protocol::Records && (op.has_strings() || op.has(Kind::Size));
        let (length, map) = (self.length(), &self.permutation);
        let rules = [
            (n == 0, "no entries"),
            (op.has(Kind::Picks) && self.picks.is_empty(), "an empty list of indices"),
            (op.has(Kind::Seed) && self.seed.len() != SEED_BYTES, "a seed of the wrong length"),
            (
                op.has_only_picked() && self.messages.len() != self.picks.len().max(1),
                "too few or too many ciphertexts",
            ),
            (sized && length == 0, "byte strings of length 0"),
            (op.has(Kind::Pads) && self.pads.len() != n, "too few or too many pads"),
            (sized && self.strings().any(|s| s.len() != length), "byte strings of unequal length"),
            (op.is_tree() && !n.is_power_of_two(), "an n that is no power of two"),
            (op.protocol == Protocol::Supersonic && op.fit(n) != n, "an n other than 2"),
            (
                op.has(Kind::Bits) && self.bits.len() != n.trailing_zeros() as usize,
                "a bit string of the wrong length",
            ),
            (self.picks.iter().any(|&pick| pick >= n), "an index out of range"),
            (repeats(&self.picks), "a repeated index"),
            (op.has(Kind::Permutation) && map.len() != n, "a permutation of the wrong length"),
            (map.iter().any(|&entry| entry >= n), "a permutation with an entry out of range"),
            (repeats(map), "a permutation with a repeated entry"),
        ];
        rules.into_iter().find(|rule| rule.0).map(|rule| rule.1)
    }
}

impl fmt::Display for Transfer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.edited(|_, _| ()).fmt(f)
    }
}
