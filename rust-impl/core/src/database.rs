//! The sender's messages.

use verified_ot_kernel::common::database as kernel;

use crate::{Error, Shape};

/// The sender's messages, borrowed from one flat buffer. Copying this copies no message.
#[derive(Clone, Copy)]
pub struct Database<'a>(pub(crate) kernel::Database<'a>);

impl<'a> Database<'a> {
    /// Messages of `length` bytes each, back to back. They are transferred as they are.
    ///
    /// # Errors
    /// If `bytes` is not a whole number of messages, or their [`Shape`] is invalid.
    pub fn fixed(bytes: &'a [u8], length: usize) -> Result<Self, Error> {
        Ok(Self(kernel::Database::fixed(bytes, length)?))
    }

    /// Records of any lengths, back to back; record i ends at `ends[i]`.
    ///
    /// Each is padded on the fly, to one byte more than the longest, so only that length becomes
    /// public. The receiver removes the padding with [`unpad`].
    ///
    /// # Errors
    /// If `ends` does not cut up `bytes`, or the padded records' [`Shape`] is invalid.
    pub fn records(bytes: &'a [u8], ends: &'a [usize]) -> Result<Self, Error> {
        Ok(Self(kernel::Database::records(bytes, ends)?))
    }

    /// The sizes that the other parties need to know.
    pub fn shape(self) -> Shape {
        Shape(self.0.shape)
    }

    /// Adds message `index`, padding included, to the start of `pad`. Which memory is read depends
    /// on `index`. It is for `verified-ot-two-party`, and not part of the stable API.
    ///
    /// # Errors
    /// If there is no such message, or `pad` is shorter than it.
    #[doc(hidden)]
    pub fn add_message(self, index: usize, pad: &mut [u8]) -> Result<(), Error> {
        let (count, unit) = (self.0.shape.count, self.0.shape.length);
        if index >= count {
            return Err(Error::PickOutOfRange { index, count });
        }
        self.0.encrypt(index, pad.get_mut(..unit).ok_or(Error::BufferTooSmall { unit })?);
        Ok(())
    }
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
    Ok(kernel::unpad(message)?)
}
