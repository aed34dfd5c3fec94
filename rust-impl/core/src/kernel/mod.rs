//! The inner loops.

pub mod follow;
pub mod gather;
pub mod keep;
pub mod locate;
pub mod mask;
pub mod permute;
pub mod ranked;
pub mod scan;

mod compact;
mod layer;
mod network;

use core::cmp::Ordering;

use crate::{Error, cpu};

/// Decrypts a whole reply in place.
pub fn decrypt(reply: &mut [u8], pads: &[u8]) -> Result<(), Error> {
    match reply.len().cmp(&pads.len()) {
        Ordering::Less => return Err(Error::Incomplete),
        Ordering::Greater => return Err(Error::TooMuchData),
        Ordering::Equal => cpu::tuned(
            #[inline(always)]
            || xor_into(reply, pads),
        ),
    }
    Ok(())
}

/// XORs `source` into the start of `target`.
#[inline(always)]
pub fn xor_into(target: &mut [u8], source: &[u8]) {
    combine(target, source, |target, source| target ^ source);
}

/// Combines `source` into the start of `target`, byte by byte.
#[inline(always)]
fn combine(target: &mut [u8], source: &[u8], operation: impl Fn(u8, u8) -> u8) {
    // After inlining, the compiler forgets that the slices are disjoint. Reading a whole block
    // before writing it lets short messages use vectors all the same.
    let (target_blocks, target_rest) = target[..source.len()].as_chunks_mut::<16>();
    let (source_blocks, source_rest) = source.as_chunks::<16>();
    for (target, source) in target_blocks.iter_mut().zip(source_blocks) {
        let (old, source) = (*target, *source);
        *target = core::array::from_fn(|i| operation(old[i], source[i]));
    }
    for (target, &source) in target_rest.iter_mut().zip(source_rest) {
        *target = operation(*target, source);
    }
}
