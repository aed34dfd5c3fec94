//! A request for any op, as JSON that can be changed a field at a time.

use std::fmt;

use serde_json::Value;
use vot_adapter::{Encoded, Model, Op, Request, decode};

use crate::peer::Answer;

/// It need not be valid.
#[derive(Clone, Debug)]
pub struct Case {
    pub op: &'static Op,
    /// It may have more than the op takes.
    pub fields: Value,
}

impl Case {
    /// The case on a line, if its op is known and each field has the right type.
    pub fn parse(line: &str) -> Option<Self> {
        let fields: Value = serde_json::from_str(line).ok()?;
        let case = Self { op: Op::named(fields["op"].as_str()?)?, fields };
        case.request().map(|_| case)
    }

    pub fn request(&self) -> Option<Request> {
        serde_json::from_str(&self.to_string()).ok()
    }

    /// What the spec replies.
    pub fn expected(&self) -> Answer {
        expected(&self.to_string())
    }

    /// A field, unless it is missing or of another type.
    pub fn read<T: Encoded>(&self, field: &str) -> Option<T> {
        decode(&self.fields[field])
    }

    pub fn bytes(&self, field: &str) -> Vec<u8> {
        self.read(field).unwrap_or_default()
    }

    pub fn number(&self, field: &str) -> usize {
        self.read(field).unwrap_or_default()
    }

    pub fn set(&mut self, field: &str, bytes: impl AsRef<[u8]>) {
        self.fields[field] = hex::encode(bytes).into();
    }

    /// A copy, with another value for one field.
    pub fn with(&self, field: &str, value: impl Into<Value>) -> Self {
        let mut case = self.clone();
        case.fields[field] = value.into();
        case
    }

    /// A copy, with the bytes of one field changed by `change`.
    pub fn edited(&self, field: &str, change: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut bytes = self.bytes(field);
        change(&mut bytes);
        self.with(field, hex::encode(bytes))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, r#"{{"op":"{}""#, self.op.name)?;
        self.op
            .request
            .iter()
            .try_for_each(|(name, _)| write!(f, r#","{name}":{}"#, self.fields[name]))?;
        f.write_str("}")
    }
}

/// What the spec replies to a line.
pub fn expected(line: &str) -> Answer {
    let request = serde_json::from_str(line);
    request.map_or_else(|_| answer("error", "malformed"), |request| Model::SPEC.answer(&request))
}

/// A reply with one field.
pub fn answer(field: &str, value: impl Into<Value>) -> Answer {
    Answer::from_iter([(field.into(), value.into())])
}
