//! Keeps count of a stream of equal units that arrives in chunks.

use super::error::Error;

/// The number of units in so many bytes.
#[inline]
pub fn whole_units(bytes: usize, unit: usize) -> Result<usize, Error> {
    if bytes % unit == 0 { Ok(bytes / unit) } else { Err(Error::Ragged(bytes, unit)) }
}

/// A unit is a message or, in a batch, all the messages of one transfer. It counts units and not
/// bytes, which would not fit in 32 bits.
pub struct Stream {
    pub units: usize,
    /// The bytes in each.
    pub unit: usize,
    /// How many have arrived.
    pub done: usize,
}

impl Stream {
    #[inline]
    pub fn new(units: usize, unit: usize) -> Self {
        Self { units, unit, done: 0 }
    }

    /// Counts in a chunk of so many bytes, and returns the number of its first unit.
    #[inline]
    pub fn advance(&mut self, bytes: usize) -> Result<usize, Error> {
        let (first, units) = (self.done, whole_units(bytes, self.unit)?);
        if units > self.units - first {
            return Err(Error::TooMuchData);
        }
        self.done = first + units;
        Ok(first)
    }

    /// The bytes of the next chunk, in a buffer with this much `room`. Zero means that it is complete.
    #[inline]
    pub fn next_len(&self, room: usize) -> Result<usize, Error> {
        if self.done < self.units && room < self.unit {
            return Err(Error::BufferTooSmall(self.unit));
        }
        Ok((self.units - self.done).min(room / self.unit) * self.unit)
    }

    #[inline]
    pub fn finish(&self) -> Result<(), Error> {
        if self.done == self.units { Ok(()) } else { Err(Error::Incomplete) }
    }
}
