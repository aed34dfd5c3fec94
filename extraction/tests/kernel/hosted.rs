//! Each use of the shell.

use super::shell::{Shell, Source};

pub struct Pad<'a, S: Shell> {
    bytes: S::Bytes,
    used: S::Word,
    key: S::Key,
    label: &'a [u8],
}

impl<'a, S: Shell> Pad<'a, S> {
    fn new(label: &'a [u8], len: usize) -> Option<Self> {
        Some(Self { bytes: S::bytes(len)?, used: S::word(0), key: S::key(0x5a), label })
    }

    #[inline(always)]
    fn refill(&mut self, source: &mut dyn Source, from: usize) -> bool {
        if !source.fill(&mut self.bytes[from..]) {
            return false;
        }
        S::tuned(
            #[inline(always)]
            || {
                for i in 0..self.bytes.len() {
                    S::prefetch(self.label, i + 8);
                    self.bytes[i] ^= self.label[0];
                    *self.used += 1;
                }
                S::apply(&mut self.key, &mut self.bytes);
            },
        );
        true
    }
}

#[inline(never)]
pub fn twice<S: Shell>(pad: &mut Pad<'_, S>, source: &mut dyn Source, from: usize) -> bool {
    pad.refill(source, 0);
    pad.refill(source, from)
}

pub fn run<S: Shell>(coins: &[u8], len: usize, from: usize) -> Option<([u8; 4], u32, bool)> {
    let (mut pad, mut draws) = (Pad::<S>::new(coins, len)?, S::draws(coins));
    let enough = twice::<S>(&mut pad, &mut draws, from);
    let mut copy: [u8; 4] = [0; 4];
    draws.fill(&mut copy[3..]);
    copy[..len].copy_from_slice(&pad.bytes);
    Some((copy, *pad.used, enough))
}
