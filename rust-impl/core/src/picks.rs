//! What the receiver asks for. These types can only be built distinct and in range.

use zeroize::Zeroizing;

use crate::secret::Secret;
use crate::{Error, Shape};

/// One index into a database.
pub struct Pick {
    pub(crate) shape: Shape,
    pub(crate) index: Zeroizing<u32>,
}

impl Pick {
    /// Picks message `index`, counting from 0.
    ///
    /// # Errors
    /// If there is no such message.
    pub fn new(shape: Shape, index: usize) -> Result<Self, Error> {
        Ok(Self { shape, index: Zeroizing::new(in_range(index, shape.count())?) })
    }
}

/// Distinct indices into a database, highest priority first.
pub struct Picks {
    pub(crate) shape: Shape,
    pub(crate) indices: Secret<u32>,
}

impl Picks {
    /// Picks the messages at `indices`, counting from 0, in that order.
    ///
    /// # Errors
    /// If there are none, if one is out of range or repeated (the helper would see the repeat), or
    /// if they add up to more than [`MAX_REPLY_BYTES`](crate::MAX_REPLY_BYTES).
    pub fn new(shape: Shape, indices: &[usize]) -> Result<Self, Error> {
        shape.reply_len(indices.len())?;
        let mut narrow = Secret::zeroed(indices.len())?;
        for (narrow, &index) in narrow.iter_mut().zip(indices) {
            *narrow = in_range(index, shape.count())?;
        }
        check_distinct(&narrow, shape.count())?;
        Ok(Self { shape, indices: narrow })
    }
}

#[inline(always)]
pub(crate) fn in_range(index: usize, count: usize) -> Result<u32, Error> {
    if index < count { Ok(index as u32) } else { Err(Error::PickOutOfRange { index, count }) }
}

/// Checks that there are some `indices`, and that they are distinct and below `count`, in memory
/// proportional to their number.
pub(crate) fn check_distinct(indices: &[u32], count: usize) -> Result<(), Error> {
    in_range(*indices.iter().max().ok_or(Error::NoPicks)? as usize, count)?;
    let words = count.div_ceil(64);
    let repeat = if words <= indices.len() {
        let mut seen = Secret::<u64>::zeroed(words)?;
        indices.iter().copied().find(|&index| {
            let (word, bit) = (&mut seen[index as usize / 64], 1 << (index % 64));
            core::mem::replace(word, *word | bit) & bit != 0
        })
    } else {
        let mut sorted = Secret::collect(indices.iter().copied())?;
        sorted.sort_unstable();
        sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
    };
    repeat.map_or(Ok(()), |index| Err(Error::RepeatedPick { index: index as usize }))
}

/// [`check_distinct`] for another party's query, whose entries must stay out of error messages.
pub(crate) fn check_query(entries: &[u32], count: usize) -> Result<(), Error> {
    check_distinct(entries, count).map_err(|error| match error {
        Error::OutOfMemory => error,
        _ => Error::InvalidQuery,
    })
}
