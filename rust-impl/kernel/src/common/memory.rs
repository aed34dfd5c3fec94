//! Buffers from the shell.

use super::error::Error;
use crate::shell::Shell;

#[inline]
pub fn zero_bytes<S: Shell>(len: usize) -> Result<S::Bytes, Error> {
    let Some(bytes) = S::bytes(len) else { return Err(Error::OutOfMemory) };
    Ok(bytes)
}

#[inline]
pub fn zero_words<S: Shell>(len: usize) -> Result<S::Words, Error> {
    let Some(words) = S::words(len) else { return Err(Error::OutOfMemory) };
    Ok(words)
}

/// 0, …, `n` − 1.
#[inline]
pub fn identity<S: Shell>(n: usize) -> Result<S::Words, Error> {
    let Some(words) = S::indices(n as u32) else { return Err(Error::OutOfMemory) };
    Ok(words)
}

#[inline]
pub fn copy_of<S: Shell>(words: &[u32]) -> Result<S::Words, Error> {
    let mut copy = zero_words::<S>(words.len())?;
    copy.copy_from_slice(words);
    Ok(copy)
}
