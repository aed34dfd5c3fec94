//! The shell that `proofs/coq/Shell.v` describes, with the toy cipher.

use ot_spec::common::seed::keystream;
use verified_ot_kernel::shell::{Shell, Source};

use crate::toys::aes;

/// The random bytes that are left.
pub struct Tape(pub Vec<u8>);

impl Source for Tape {
    fn fill(&mut self, bytes: &mut [u8]) -> bool {
        let lasts = bytes.len() <= self.0.len();
        if lasts {
            bytes.copy_from_slice(self.0.drain(..bytes.len()).as_slice());
        }
        lasts
    }
}

pub struct Plain;

impl Shell for Plain {
    type Bytes = Vec<u8>;
    type Words = Vec<u32>;
    type Word = Box<u32>;
    type Array = Box<[u8; 32]>;
    type Keystream = ([u8; 32], u8);
    type Draws = Tape;
    type Barrier = ();

    fn bytes(len: usize) -> Option<Vec<u8>> {
        Some(vec![0; len])
    }

    fn words(len: usize) -> Option<Vec<u32>> {
        Some(vec![0; len])
    }

    fn indices(len: u32) -> Option<Vec<u32>> {
        Some((0..len).collect())
    }

    fn word(value: u32) -> Box<u32> {
        Box::new(value)
    }

    fn array() -> Box<[u8; 32]> {
        Box::default()
    }

    fn truncate(bytes: &mut Vec<u8>, len: usize) {
        *bytes = bytes[..len].to_vec();
    }

    fn keystream(seed: &[u8; 32], name: u8) -> Self::Keystream {
        (*seed, name)
    }

    fn write(stream: &mut Self::Keystream, from: u64, bytes: &mut [u8]) {
        bytes.fill(0);
        Self::apply(stream, from, bytes);
    }

    fn apply((seed, name): &mut Self::Keystream, from: u64, bytes: &mut [u8]) {
        let pads = keystream(aes, seed, *name, from as usize, bytes.len());
        bytes.iter_mut().zip(pads).for_each(|(byte, pad)| *byte ^= pad);
    }

    fn draws(seed: &[u8; 32], name: u8, len: u64) -> Tape {
        Tape(keystream(aes, seed, name, 0, len as usize))
    }

    fn mask(a: u32, b: u32) -> u8 {
        if a == b { u8::MAX } else { 0 }
    }

    fn barrier() {}

    fn top_bit((): &(), word: u32) -> u32 {
        if word >> 31 == 1 { u32::MAX } else { 0 }
    }

    fn classify(_: &mut [u32]) {}

    fn declassified(word: u32) -> u32 {
        word
    }

    fn prefetch<T>(_: &[T], _: usize) {}

    fn tuned(work: impl FnOnce()) {
        work();
    }
}
