//! Random arguments for the spec's functions. They are small, because Coq counts in unary.

use fastrand::Rng;
use ot_spec::bits::{height, leaves};
use ot_spec::message::Message;
use ot_spec::seed::SEED_BYTES;
use ot_spec::supersonic::Pair;
use ot_spec::{helix, helix_seeded, priority, records, supersonic};

/// Values that fit each other: `n` messages of `length` bytes, and all that goes with them.
pub struct Inputs {
    pub n: usize,
    pub length: usize,
    pub index: usize,
    pub bit: bool,
    pub message: Message,
    pub pad: Message,
    pub pair: Pair,
    pub messages: Vec<Message>,
    /// A message for each leaf of the tree.
    pub leaves: Vec<Message>,
    pub permutation: Vec<usize>,
    pub picks: Vec<usize>,
    pub records: Vec<Vec<u8>>,
    pub padded: Message,
    pub word: Vec<u8>,
    pub tape: Vec<u8>,
    pub helix: helix::Coins,
    pub seeded: helix_seeded::Coins,
    pub priority: priority::Coins,
    pub supersonic: supersonic::Coins,
}

impl Inputs {
    pub fn valid(n: usize, rng: &mut Rng) -> Self {
        let length = rng.usize(1..=2);
        let messages = |count, rng: &mut Rng| (0..count).map(|_| bytes(length, rng)).collect();
        let mut permutation: Vec<_> = (0..n).collect();
        rng.shuffle(&mut permutation);
        let picks = permutation[rng.usize(..n)..].to_vec();
        rng.shuffle(&mut permutation);
        Self {
            n,
            length,
            index: rng.usize(..n),
            bit: rng.bool(),
            message: bytes(length, rng),
            pad: bytes(length, rng),
            pair: (bytes(length, rng), bytes(length, rng)),
            messages: messages(n, rng),
            leaves: messages(leaves(n), rng),
            permutation,
            picks,
            records: (0..n).map(|_| bytes(rng.usize(..4), rng)).collect(),
            padded: [bytes(n - 1, rng), vec![records::MARKER], vec![0; rng.usize(..3)]].concat(),
            word: bytes(4, rng),
            tape: bytes(n * (4 + length), rng),
            helix: helix::Coins {
                pads: messages(leaves(n), rng),
                bits: (0..height(n)).map(|_| rng.bool()).collect(),
            },
            seeded: helix_seeded::Coins {
                seed: bytes(SEED_BYTES, rng),
                bits: (0..height(n)).map(|_| rng.bool()).collect(),
            },
            priority: priority::Coins {
                pads: messages(n, rng),
                draws: (0..n).map(|i| rng.usize(..=i)).collect(),
            },
            supersonic: supersonic::Coins {
                keys: (bytes(length, rng), bytes(length, rng)),
                bit: rng.bool(),
            },
        }
    }

    pub fn spoiled(mut self, rng: &mut Rng) -> Self {
        spoil_half(
            [
                &mut self.n,
                &mut self.length,
                &mut self.index,
                &mut self.message,
                &mut self.pad,
                &mut self.pair.0,
                &mut self.messages,
                &mut self.leaves,
                &mut self.permutation,
                &mut self.picks,
                &mut self.records,
                &mut self.padded,
                &mut self.word,
                &mut self.tape,
                &mut self.helix.pads,
                &mut self.helix.bits,
                &mut self.seeded.seed,
                &mut self.seeded.bits,
                &mut self.priority.pads,
                &mut self.priority.draws,
                &mut self.supersonic.keys.1,
            ],
            rng,
        );
        self
    }
}

/// Changes about half of the values, so that they no longer fit.
pub fn spoil_half<const N: usize>(parts: [&mut dyn Spoil; N], rng: &mut Rng) {
    for part in parts {
        if rng.bool() {
            part.spoil(rng);
        }
    }
}

pub fn bytes(length: usize, rng: &mut Rng) -> Vec<u8> {
    (0..length).map(|_| rng.u8(..)).collect()
}

pub trait Spoil {
    fn spoil(&mut self, rng: &mut Rng);
}

impl Spoil for bool {
    fn spoil(&mut self, _: &mut Rng) {
        *self = !*self;
    }
}

impl Spoil for u8 {
    fn spoil(&mut self, _: &mut Rng) {
        *self = 0;
    }
}

impl Spoil for usize {
    fn spoil(&mut self, rng: &mut Rng) {
        *self = [0, *self + 1, *self + 8][rng.usize(..3)];
    }
}

impl Spoil for Pair {
    fn spoil(&mut self, rng: &mut Rng) {
        if rng.bool() { &mut self.0 } else { &mut self.1 }.spoil(rng);
    }
}

impl<T: Spoil + Clone> Spoil for Vec<T> {
    fn spoil(&mut self, rng: &mut Rng) {
        let Some(at) = rng.choice(0..self.len()) else { return };
        match rng.u8(..4) {
            0 => self.clear(),
            1 => self.truncate(at),
            2 => self.push(self[at].clone()),
            _ => self[at].spoil(rng),
        }
    }
}
