//! Random valid cases, drawn towards the edges.

use fastrand::Rng;
use ot_spec::common::seed::SEED_BYTES;
use vot_adapter::{Kind, Protocol};

use super::shape::Shape;
use super::transfer::Transfer;

/// What byte strings look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Letters, which no way of storing bytes should trouble.
    Plain,
    Random,
    LeadingZeros,
    TrailingZeros,
    InnerZero,
    HighBytes,
    /// Bytes at the edges of a signed or unsigned range, or with a meaning in text.
    Special,
    /// One special byte, over and over.
    Constant,
    /// The same string in every entry.
    Equal,
}

/// Which strings get the pattern. Without pads, it is always the messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Messages,
    Pads,
    /// Each message XOR its pad.
    Sums,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fill(pub Pattern, pub Target);

const SPECIAL: &[u8] = b"\x00\x00\x01\x0a\x0d\x1a\x20\x22\x30\x5c\x7f\x80\x80\xc3\xfe\xff\xff";

fn one_of<T: Copy>(list: &[T], rng: &mut Rng) -> T {
    list[rng.usize(..list.len())]
}

impl Pattern {
    fn string(self, length: usize, rng: &mut Rng) -> Vec<u8> {
        let constant = one_of(SPECIAL, rng);
        let byte = |at: usize| match self {
            Self::Random => rng.u8(..),
            Self::LeadingZeros if at < length.div_ceil(3) => 0,
            Self::TrailingZeros if at >= length - length.div_ceil(3) => 0,
            Self::InnerZero if at == length / 2 => 0,
            Self::HighBytes => rng.u8(0x80..),
            Self::Special => one_of(SPECIAL, rng),
            Self::Constant => constant,
            Self::Equal => (at as u8).wrapping_mul(37) ^ 0x5a,
            _ => rng.u8(b'A'..=b'Z'),
        };
        (0..length).map(byte).collect()
    }
}

impl Target {
    pub const ALL: [Self; 3] = [Self::Messages, Self::Pads, Self::Sums];
}

impl Fill {
    pub const PLAIN: Self = Self(Pattern::Plain, Target::Messages);
    pub const RANDOM: Self = Self(Pattern::Random, Target::Messages);

    pub fn any(rng: &mut Rng) -> Self {
        use Pattern::*;
        let odd = [LeadingZeros, TrailingZeros, InnerZero, HighBytes, Special, Constant, Equal];
        Self(if rng.bool() { Random } else { one_of(&odd, rng) }, one_of(&Target::ALL, rng))
    }

    /// A message and its pad.
    fn pair(self, length: usize, rng: &mut Rng) -> (Vec<u8>, Vec<u8>) {
        let patterned = self.0.string(length, rng);
        let other: Vec<u8> = match self.0 {
            Pattern::Random | Pattern::Special | Pattern::Constant => self.0.string(length, rng),
            // Punctuation: its XOR with a letter is neither zero nor high.
            _ => (0..length).map(|_| rng.u8(b'!'..=b'/')).collect(),
        };
        match self.1 {
            Target::Messages => (patterned, other),
            Target::Pads => (other, patterned),
            Target::Sums => (patterned.iter().zip(&other).map(|(a, b)| a ^ b).collect(), other),
        }
    }
}

impl Transfer {
    /// A valid case with about `n` entries of `length` bytes.
    pub fn new(op: Shape, n: usize, length: usize, fill: Fill, rng: &mut Rng) -> Self {
        let (n, mut case) = (op.fit(n), Self::blank(op));
        for &(_, kind) in &op.request {
            match kind {
                Kind::Count => case.n = n,
                Kind::Size => case.size = length,
                Kind::Permutation => case.permutation = (0..n).collect(),
                Kind::Message => case.messages = vec![vec![0; length]],
                Kind::Messages => case.messages = vec![vec![0; length]; n],
                Kind::Pad | Kind::Pads => case.pads = vec![vec![0; length]; n],
                Kind::Seed => case.seed = Pattern::Random.string(SEED_BYTES, rng),
                _ => {}
            }
        }
        if op.protocol == Protocol::Records {
            // Records differ in length, and a padded message ends in any number of zeros.
            let shortest = usize::from(op.has(Kind::Message));
            for record in &mut case.messages {
                record.truncate(if rng.bool() { length } else { rng.usize(shortest..=length) });
            }
        }
        case.refill(fill, rng);
        case.reselect(rng);
        case
    }

    /// A small valid case: mostly a few short entries, at times a size next to a power of two.
    pub fn any(op: Shape, rng: &mut Rng) -> Self {
        let edge = |rng: &mut Rng| (1 << rng.u32(2..=8)) + rng.usize(0..3) - 1;
        let (n, length) = match rng.u8(..16) {
            // 2²⁸ messages of 256 bytes are the largest database.
            _ if op.takes_huge_n() && op.has_strings() => {
                (1 << rng.u32(0..=28), rng.usize(1..=256))
            }
            _ if op.takes_huge_n() => (1 << rng.u32(0..=28), 1),
            0 => (edge(rng), rng.usize(1..=4)),
            1 => (rng.usize(1..=200), rng.usize(1..=4)),
            2 | 3 => (rng.usize(1..=4), edge(rng)),
            4 => (rng.usize(1..=4), rng.usize(1..=300)),
            5..=8 => (rng.usize(1..=4), rng.usize(1..=4)),
            9 | 10 => (rng.usize(1..=32), one_of(&[8, 16, 32], rng)),
            _ => (rng.usize(1..=16), rng.usize(1..=40)),
        };
        Self::new(op, n, length, Fill::any(rng), rng)
    }

    /// Draws new byte strings of the same lengths.
    pub(crate) fn refill(&mut self, Fill(pattern, target): Fill, rng: &mut Rng) {
        let fill = Fill(pattern, if self.pads.is_empty() { Target::Messages } else { target });
        for (i, message) in self.messages.iter_mut().enumerate() {
            let (new, pad) = fill.pair(message.len(), rng);
            *message = new;
            if let Some(old) = self.pads.get_mut(i) {
                *old = pad;
            }
        }
        if self.op.protocol == Protocol::Records && self.op.has(Kind::Message) {
            let message = &mut self.messages[0];
            let end = rng.usize(..message.len());
            message[end..].fill(0);
            message[end] = 0x80;
        }
    }

    /// Draws new bits, indices and a new permutation.
    pub(crate) fn reselect(&mut self, rng: &mut Rng) {
        let n = self.count();
        let mut index = || one_of(&[0, n - 1, rng.usize(..n), rng.usize(..n), rng.usize(..n)], rng);
        if self.op.has(Kind::Index) {
            self.picks = vec![index()];
        }
        if self.op.has(Kind::Bits) {
            self.set_bits(index());
        }
        if self.op.has(Kind::Permutation) {
            self.permutation = arrangement(n, rng);
        }
        if self.op.has(Kind::Picks) {
            let mut picks = arrangement(n, rng);
            picks.truncate(one_of(&[1, n, rng.usize(1..=n), rng.usize(1..=n)], rng));
            self.set_picks(picks);
        }
    }

    /// Sets the indices, and keeps a ciphertext for each if the op has that many.
    pub fn set_picks(&mut self, picks: Vec<usize>) {
        if self.op.has_only_picked() {
            self.messages = self.messages.iter().cycle().take(picks.len()).cloned().collect();
        }
        self.picks = picks;
    }

    /// Spells `value` with a bit for each level of the tree.
    pub fn set_bits(&mut self, value: usize) {
        let levels = 0..self.count().trailing_zeros();
        self.bits = levels.rev().map(|level| value >> level & 1 == 1).collect();
    }

    /// A case with many entries that uses the last of them. It has few picks, so that a search for
    /// each is cheap.
    pub fn large(op: Shape, n: usize, length: usize, rng: &mut Rng) -> Self {
        let mut case = Self::new(op, n, length, Fill::RANDOM, rng);
        let last = case.count() - 1;
        rng.shuffle(&mut case.permutation);
        if op.has(Kind::Bits) {
            case.set_bits(rng.usize(last.div_ceil(2)..=last));
        }
        if op.has(Kind::Index) {
            case.picks = vec![last];
        } else if op.has(Kind::Picks) {
            let at_the_end = case.permutation.last().copied().filter(|&entry| entry != last);
            case.set_picks(vec![last, at_the_end.unwrap_or(0)]);
        }
        case
    }
}

/// The numbers below `n`: mostly shuffled, at times in order, reversed or rotated.
fn arrangement(n: usize, rng: &mut Rng) -> Vec<usize> {
    let mut list: Vec<usize> = (0..n).collect();
    match rng.u8(..12) {
        0 => {}
        1 => list.reverse(),
        2 => list.rotate_left(1),
        _ => rng.shuffle(&mut list),
    }
    list
}
