//! Lists of messages as the library takes them: back to back.

use verified_ot::{Database, Error, Shape};

use crate::refusal::{Result, require};

pub struct Flat {
    pub shape: Shape,
    pub bytes: Vec<u8>,
}

impl Flat {
    pub fn zeros(shape: Shape) -> Self {
        Self { shape, bytes: vec![0; shape.count() * shape.length()] }
    }

    pub fn new(messages: &[Vec<u8>]) -> Result<Self> {
        let shape = Shape::new(messages.len(), messages.first().map_or(0, Vec::len))?;
        let even = messages.iter().all(|message| message.len() == shape.length());
        require(even, "byte strings of one length")?;
        Ok(Self { shape, bytes: messages.concat() })
    }

    /// A pad for each message of `shape`.
    pub fn pads(pads: &[Vec<u8>], shape: Shape) -> Result<Self> {
        let pads = Self::new(pads)?;
        require(pads.shape == shape, "a pad for each message, of the same length")?;
        Ok(pads)
    }

    pub fn database(&self) -> std::result::Result<Database<'_>, Error> {
        Database::fixed(&self.bytes, self.shape.length())
    }

    /// The messages again, with message `source(i)` at position i.
    pub fn reordered(&self, source: impl Fn(usize) -> usize) -> Self {
        let length = self.shape.length();
        let message = |position| &self.bytes[source(position) * length..][..length];
        let bytes = (0..self.shape.count()).flat_map(message).copied().collect();
        Self { shape: self.shape, bytes }
    }

    pub fn list(&self) -> Vec<Vec<u8>> {
        list(&self.bytes, self.shape.length())
    }
}

pub fn list(bytes: &[u8], size: usize) -> Vec<Vec<u8>> {
    bytes.chunks(size).map(<[u8]>::to_vec).collect()
}
