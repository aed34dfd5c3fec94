//! What the kernel takes from outside. It is tested and not proved: `proofs/coq/Shell.v` says what the
//! proofs assume of it.

pub mod cpu;
pub mod keystream;
pub mod secret;
pub mod source;
pub mod taint;

use cmov::CmovEq;
use verified_ot_kernel::shell::Shell;
use zeroize::Zeroizing;

use self::keystream::{Draws, Keystream};
use self::secret::Secret;

pub enum Host {}

impl Shell for Host {
    type Bytes = Secret<u8>;
    type Words = Secret<u32>;
    type Word = Zeroizing<u32>;
    type Array = Zeroizing<[u8; 32]>;
    type Keystream = Keystream;
    type Draws = Draws;
    /// A distance to shift by, which the optimiser does not know to be 31.
    type Barrier = u32;

    #[inline]
    fn bytes(len: usize) -> Option<Secret<u8>> {
        Secret::zeroed(len).ok()
    }

    #[inline]
    fn words(len: usize) -> Option<Secret<u32>> {
        Secret::zeroed(len).ok()
    }

    #[inline]
    fn indices(len: u32) -> Option<Secret<u32>> {
        Secret::collect(0..len).ok()
    }

    #[inline]
    fn word(value: u32) -> Zeroizing<u32> {
        Zeroizing::new(value)
    }

    #[inline]
    fn array() -> Zeroizing<[u8; 32]> {
        Zeroizing::new([0; 32])
    }

    fn truncate(bytes: &mut Secret<u8>, len: usize) {
        bytes.truncate(len);
    }

    fn keystream(seed: &[u8; 32], name: u8) -> Keystream {
        Keystream::new(seed, name)
    }

    #[inline]
    fn write(keystream: &mut Keystream, from: u64, bytes: &mut [u8]) {
        keystream.write(from, bytes);
    }

    #[inline]
    fn apply(keystream: &mut Keystream, from: u64, bytes: &mut [u8]) {
        keystream.apply(from, bytes);
    }

    fn draws(seed: &[u8; 32], name: u8, len: u64) -> Draws {
        Keystream::new(seed, name).first(len)
    }

    #[inline(always)]
    fn mask(a: u32, b: u32) -> u8 {
        let mut mask = 0;
        a.cmoveq(&b, u8::MAX, &mut mask);
        mask
    }

    #[inline(always)]
    fn barrier() -> u32 {
        u32::from(Self::mask(0, 0)) & 31
    }

    #[inline(always)]
    fn top_bit(distance: &u32, word: u32) -> u32 {
        (word.cast_signed() >> distance).cast_unsigned()
    }

    #[inline(always)]
    fn classify(words: &mut [u32]) {
        taint::classify(words);
    }

    #[inline(always)]
    fn declassified(word: u32) -> u32 {
        taint::declassified(word)
    }

    #[inline(always)]
    fn prefetch<T>(items: &[T], index: usize) {
        cpu::prefetch(items, index);
    }

    #[inline(always)]
    fn tuned(work: impl FnOnce()) {
        cpu::tuned(work);
    }
}
