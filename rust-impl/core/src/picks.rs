//! What the receiver asks for. These types can only be built distinct and in range.

use verified_ot_kernel::parties::picks as kernel;

use crate::shell::Host;
use crate::{Error, Shape};

/// One index into a database.
pub struct Pick(pub(crate) kernel::Pick<Host>);

impl Pick {
    /// Picks message `index`, counting from 0.
    ///
    /// # Errors
    /// If there is no such message.
    pub fn new(shape: Shape, index: usize) -> Result<Self, Error> {
        Ok(Self(kernel::Pick::new(shape.0, index)?))
    }
}

/// Distinct indices into a database, highest priority first.
pub struct Picks(pub(crate) kernel::Picks<Host>);

impl Picks {
    /// Picks the messages at `indices`, counting from 0, in that order.
    ///
    /// # Errors
    /// If there are none, if one is out of range or repeated (the helper would see the repeat), or
    /// if they add up to more than [`MAX_REPLY_BYTES`](crate::MAX_REPLY_BYTES).
    pub fn new(shape: Shape, indices: &[usize]) -> Result<Self, Error> {
        Ok(Self(kernel::Picks::new(shape.0, indices)?))
    }
}
