//! The sender's messages.

use crate::kernel::xor_into;
use crate::stream::whole_units;
use crate::{Error, MAX_RECORD_BYTES, Shape, cpu};

/// Follows a record in its message; the rest is zeros.
const MARKER: u8 = 0x80;

/// The sender's messages, borrowed from one flat buffer. Copying this copies no message.
#[derive(Clone, Copy)]
pub struct Database<'a> {
    shape: Shape,
    messages: Messages<'a>,
}

impl<'a> Database<'a> {
    /// Messages of `length` bytes each, back to back. They are transferred as they are.
    ///
    /// # Errors
    /// If `bytes` is not a whole number of messages, or their [`Shape`] is invalid.
    pub fn fixed(bytes: &'a [u8], length: usize) -> Result<Self, Error> {
        if length == 0 {
            return Err(Error::EmptyMessage);
        }
        let shape = Shape::new(whole_units(bytes.len(), length)?, length)?;
        Ok(Self { shape, messages: Messages { bytes, ends: None, length } })
    }

    /// Records of any lengths, back to back; record i ends at `ends[i]`.
    ///
    /// Each is padded on the fly, to one byte more than the longest, so only that length becomes
    /// public. The receiver removes the padding with [`unpad`].
    ///
    /// # Errors
    /// If `ends` does not cut up `bytes`, or the padded records' [`Shape`] is invalid.
    pub fn records(bytes: &'a [u8], ends: &'a [usize]) -> Result<Self, Error> {
        let (mut start, mut longest) = (0, 0);
        for &end in ends {
            longest = end.checked_sub(start).ok_or(Error::BadRecordEnds)?.max(longest);
            start = end;
        }
        if start != bytes.len() {
            return Err(Error::BadRecordEnds);
        }
        if longest > MAX_RECORD_BYTES {
            return Err(Error::RecordTooLong);
        }
        let length = longest + 1;
        let shape = Shape::new(ends.len(), length)?;
        Ok(Self { shape, messages: Messages { bytes, ends: Some(ends), length } })
    }

    /// The sizes that the other parties need to know.
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// Adds message `index`, padding included, to the start of `pad`. Which memory is read depends
    /// on `index`. It is for `verified-ot-two-party`, and not part of the stable API.
    ///
    /// # Errors
    /// If there is no such message, or `pad` is shorter than it.
    #[doc(hidden)]
    pub fn add_message(self, index: usize, pad: &mut [u8]) -> Result<(), Error> {
        let (count, unit) = (self.shape.count(), self.shape.length());
        if index >= count {
            return Err(Error::PickOutOfRange { index, count });
        }
        self.messages.encrypt(index, pad.get_mut(..unit).ok_or(Error::BufferTooSmall { unit })?);
        Ok(())
    }

    /// Runs a kernel on the messages, compiled apart for each layout.
    #[inline(always)]
    pub(crate) fn tuned(self, kernel: impl FnOnce(Messages<'a>)) {
        let Messages { bytes, ends, length } = self.messages;
        match ends {
            None => cpu::tuned_for(
                length,
                #[inline(always)]
                |length| kernel(Messages { bytes, ends: None, length }),
            ),
            Some(ends) => cpu::tuned(
                #[inline(always)]
                || kernel(Messages { bytes, ends: Some(ends), length }),
            ),
        }
    }
}

/// A database as the kernels see it.
#[derive(Clone, Copy)]
pub(crate) struct Messages<'a> {
    bytes: &'a [u8],
    ends: Option<&'a [usize]>,
    pub length: usize,
}

impl Messages<'_> {
    /// Encrypts message `index` into `pad`.
    #[inline(always)]
    pub fn encrypt(self, index: usize, pad: &mut [u8]) {
        match self.ends {
            None => xor_into(pad, &self.bytes[index * self.length..][..self.length]),
            Some(ends) => {
                let record = &self.bytes[start(ends, index)..ends[index]];
                pad[record.len()] ^= MARKER;
                xor_into(pad, record);
            }
        }
    }

    /// The first of two hints that message `index` is needed soon: fetches where it is.
    #[inline(always)]
    pub fn prefetch_location(self, index: usize) {
        if let Some(ends) = self.ends {
            cpu::prefetch(ends, index.wrapping_sub(1));
        }
    }

    /// The second hint: fetches its first bytes. For both, the index may be out of range.
    #[inline(always)]
    pub fn prefetch(self, index: usize) {
        let start = self.ends.map_or(index.wrapping_mul(self.length), |ends| start(ends, index));
        cpu::prefetch(self.bytes, start);
    }
}

#[inline(always)]
fn start(ends: &[usize], index: usize) -> usize {
    ends.get(index.wrapping_sub(1)).copied().unwrap_or(0)
}

/// What the sender's records are. Each discriminant is a code on the wire of `vot-net`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The messages of [`Database::fixed`].
    Fixed = 1,
    /// Lines of text, in [`Database::records`].
    Lines = 2,
    /// Files or any other byte strings, likewise.
    Folder = 3,
}

impl Kind {
    /// The record in a transferred message.
    ///
    /// # Errors
    /// As for [`unpad`]. Do not let the sender find out.
    pub fn record(self, message: &[u8]) -> Result<&[u8], Error> {
        if self == Self::Fixed { Ok(message) } else { unpad(message) }
    }
}

/// The record in a message that came from [`Database::records`].
///
/// The time this takes depends on the record's length.
///
/// # Errors
/// If the message is not a padded record, which means that a party misbehaved. Do not tell the
/// sender: it could have spoilt one record in order to see whether that one was picked.
pub fn unpad(message: &[u8]) -> Result<&[u8], Error> {
    match message.iter().rposition(|&byte| byte != 0) {
        Some(end) if message[end] == MARKER => Ok(&message[..end]),
        _ => Err(Error::BadPadding),
    }
}
