//! A buffer that is wiped when it is dropped.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use crate::Error;

/// Never grows, so no stale copy is left behind. `zeroize::Zeroizing` would do, but its volatile
/// writes, one element at a time, cost as much as a whole batch of small transfers.
pub struct Secret<T: Copy + Default>(Vec<T>);

impl<T: Copy + Default> Secret<T> {
    /// Holds `len` default items.
    pub fn zeroed(len: usize) -> Result<Self, Error> {
        Self::collect(core::iter::repeat_n(T::default(), len))
    }

    pub(crate) fn collect(items: impl ExactSizeIterator<Item = T>) -> Result<Self, Error> {
        let mut buffer = reserved(items.len())?;
        // Or zeros could become fresh pages, whose first use takes time and may find no memory.
        zeroize::optimization_barrier(&buffer);
        buffer.extend(items);
        Ok(Self(buffer))
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        wipe(&mut self.0[len..]);
        self.0.truncate(len);
    }

    /// Gives up the contents without wiping them.
    pub(crate) fn release(mut self) -> Vec<T> {
        core::mem::take(&mut self.0)
    }
}

impl<T: Copy + Default> From<Vec<T>> for Secret<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items)
    }
}

impl<T: Copy + Default> Deref for Secret<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Copy + Default> DerefMut for Secret<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Copy + Default> Drop for Secret<T> {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}

/// An empty list that takes `count` items without growing. Memory that runs out is an error.
pub fn reserved<T>(count: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| Error::OutOfMemory)?;
    Ok(items)
}

fn wipe<T: Copy + Default>(items: &mut [T]) {
    items.fill(T::default());
    zeroize::optimization_barrier(items);
}
