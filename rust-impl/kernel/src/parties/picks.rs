//! What the receiver asks for, and the check that indices are distinct and in range.

use crate::common::error::Error;
use crate::common::memory::zero_words;
use crate::common::shape::Shape;
use crate::select::ranked::Ranked;
use crate::shell::Shell;

#[inline]
pub fn in_range(index: usize, count: usize) -> Result<u32, Error> {
    if index < count { Ok(index as u32) } else { Err(Error::PickOutOfRange(index, count)) }
}

/// An index that is repeated, by a bit for each number below `count`.
fn repeat_by_bits<S: Shell>(indices: &[u32], count: usize) -> Result<Option<u32>, Error> {
    let mut seen = zero_words::<S>((count + 31) / 32)?;
    for k in 0..indices.len() {
        let (word, bit) = (indices[k] as usize / 32, 1u32 << (indices[k] % 32));
        if seen[word] & bit != 0 {
            return Ok(Some(indices[k]));
        }
        seen[word] |= bit;
    }
    Ok(None)
}

fn repeat_by_sorting<S: Shell>(indices: &[u32]) -> Result<Option<u32>, Error> {
    let mut ranked = Ranked::<S>::reserve(indices.len())?;
    ranked.set(indices);
    for rank in 1..indices.len() {
        if ranked.positions[rank - 1] == ranked.positions[rank] {
            return Ok(Some(ranked.positions[rank]));
        }
    }
    Ok(None)
}

/// A repeat among `indices`, which are below `count`, in memory proportional to their number.
fn repeat<S: Shell>(indices: &[u32], count: usize) -> Result<Option<u32>, Error> {
    if count / 64 <= indices.len() {
        repeat_by_bits::<S>(indices, count)
    } else {
        repeat_by_sorting::<S>(indices)
    }
}

/// Checks that another party's query has some entries, and that they are distinct and below `count`.
pub fn check_query<S: Shell>(entries: &[u32], count: usize) -> Result<(), Error> {
    let mut highest = 0u32;
    for k in 0..entries.len() {
        highest = highest.max(entries[k]);
    }
    if entries.is_empty() || highest as usize >= count || repeat::<S>(entries, count)?.is_some() {
        return Err(Error::InvalidQuery);
    }
    Ok(())
}

pub struct Pick<S: Shell> {
    pub shape: Shape,
    pub index: S::Word,
}

impl<S: Shell> Pick<S> {
    pub fn new(shape: Shape, index: usize) -> Result<Self, Error> {
        Ok(Self { shape, index: S::word(in_range(index, shape.count)?) })
    }
}

pub struct Picks<S: Shell> {
    pub shape: Shape,
    pub indices: S::Words,
}

impl<S: Shell> Picks<S> {
    pub fn new(shape: Shape, indices: &[usize]) -> Result<Self, Error> {
        shape.reply_len(indices.len())?;
        if indices.is_empty() {
            return Err(Error::NoPicks);
        }
        let mut narrow = zero_words::<S>(indices.len())?;
        for slot in 0..indices.len() {
            let index = in_range(indices[slot], shape.count)?;
            narrow[slot] = index;
        }
        if let Some(index) = repeat::<S>(&narrow, shape.count)? {
            return Err(Error::RepeatedPick(index as usize));
        }
        Ok(Self { shape, indices: narrow })
    }
}
