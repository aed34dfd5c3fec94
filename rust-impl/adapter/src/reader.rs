//! Messages as the spec takes them: cut into their parts.

use ot_spec::base_ot::pairs::Pair;
use ot_spec::common::message::Message;

use crate::refusal::{Result, require};

/// A byte string that is read from its start, and must be read to its end.
pub struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    const LENGTH: &'static str =
        "byte strings of exactly the lengths that the other fields call for";

    pub fn string(&mut self, length: usize) -> Result<Vec<u8>> {
        require(length <= self.0.len(), Self::LENGTH)?;
        Ok(self.0.split_off(..length).unwrap_or_default().to_vec())
    }

    pub fn strings(&mut self, count: usize, length: usize) -> Result<Vec<Vec<u8>>> {
        (0..count).map(|_| self.string(length)).collect()
    }
}

pub fn read<T>(bytes: &[u8], parts: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
    let mut reader = Reader(bytes);
    let parts = parts(&mut reader)?;
    require(reader.0.is_empty(), Reader::LENGTH)?;
    Ok(parts)
}

pub fn strings(bytes: &[u8], count: usize, length: usize) -> Result<Vec<Vec<u8>>> {
    read(bytes, |reader| reader.strings(count, length))
}

pub fn lists(bytes: &[u8], count: usize, n: usize, length: usize) -> Result<Vec<Vec<Message>>> {
    read(bytes, |reader| (0..count).map(|_| reader.strings(n, length)).collect())
}

pub fn unpaired(pairs: Vec<Pair>) -> Vec<Message> {
    pairs.into_iter().flat_map(<[Message; 2]>::from).collect()
}
