//! A shell with each kind of member. `Shell.v` and `agreement/kernel.rs` give it the same meaning.

use core::ops::DerefMut;

pub trait Source {
    fn fill(&mut self, bytes: &mut [u8]) -> bool;
}

pub trait Shell {
    type Bytes: DerefMut<Target = [u8]>;
    type Word: DerefMut<Target = u32>;
    type Draws: Source;
    type Key;

    fn bytes(len: usize) -> Option<Self::Bytes>;
    fn word(value: u32) -> Self::Word;
    fn draws(bytes: &[u8]) -> Self::Draws;
    fn key(byte: u8) -> Self::Key;
    fn apply(key: &mut Self::Key, bytes: &mut [u8]);
    fn prefetch<T>(items: &[T], index: usize);
    fn tuned(work: impl FnOnce());
}
