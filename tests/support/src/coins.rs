//! Seeded inputs, and the same coins in the spec's form and as a tape for the library.

use std::sync::LazyLock;

use fastrand::Rng;
use ot_spec::key_agreement::{self, Secret, valid_secret};
use ot_spec::pairs::Pair;
use ot_spec::{endemic, popf};
use proptest::test_runner::{Config, RngSeed};
use verified_ot_two_party::Session;
use verified_ot_two_party::endemic::{Agreement, Popf, Suite};
use vot_adapter::{PRIMITIVES, Tape};

use crate::{random_bytes, random_messages};

/// The same `cases` on every run, and no files left behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub struct Source {
    pub rng: Rng,
    pub name: Vec<u8>,
    pub session: Session,
}

impl Source {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let name: [u8; 32] = std::array::from_fn(|_| rng.u8(..));
        Self { rng, name: name.to_vec(), session: Session::new(name) }
    }

    pub fn bytes(&mut self, count: usize) -> Vec<u8> {
        random_bytes(count, &mut self.rng)
    }

    pub fn strings(&mut self, count: usize, length: usize) -> Vec<Vec<u8>> {
        random_messages(count, length, &mut self.rng)
    }

    pub fn bits(&mut self, count: usize) -> Vec<bool> {
        (0..count).map(|_| self.rng.bool()).collect()
    }

    pub fn pairs(&mut self, count: usize, length: usize) -> Vec<Pair> {
        (0..count).map(|_| (self.bytes(length), self.bytes(length))).collect()
    }

    pub fn batch(&self, (popf, agreement): (u8, u8)) -> endemic::Batch {
        endemic::Batch { popf, agreement, session: self.name.clone() }
    }

    /// The tape also holds the secrets that Elligator rejects.
    pub fn endemic_coins(&mut self, agreement: u8, count: usize) -> (Vec<endemic::Coins>, Vec<u8>) {
        let (mut coins, mut tape) = (Vec::new(), Vec::new());
        while coins.len() < count {
            let secret = Secret { b: self.bytes(32), spare: self.rng.u8(..) };
            tape.extend([&secret.b[..], &[secret.spare]].concat());
            if valid_secret(&PRIMITIVES, agreement, &secret) {
                let popf = self.bytes(popf::COIN_BYTES);
                tape.extend(&popf);
                coins.push(endemic::Coins { secret, popf });
            }
        }
        (coins, tape)
    }
}

pub fn any_session() -> Session {
    Session::new([1; 32])
}

/// Coins that the test does not care about. Each such tape has the same ones.
pub fn any_coins() -> Tape<'static> {
    static COINS: LazyLock<Vec<u8>> = LazyLock::new(|| Source::new(u64::MAX).bytes(1 << 22));
    Tape { unread: &COINS }
}

/// Runs a step of the library, which must draw exactly these bytes.
pub fn on_tape<T>(bytes: &[u8], step: impl FnOnce(&mut Tape) -> T) -> T {
    let mut tape = Tape { unread: bytes };
    let result = step(&mut tape);
    assert!(tape.unread.is_empty(), "{} coins were not drawn", tape.unread.len());
    result
}

pub fn flat(pairs: &[Pair]) -> Vec<u8> {
    pairs.iter().flat_map(|(first, second)| first.iter().chain(second)).copied().collect()
}

/// The spec's codes of the library's default suite.
pub const DEFAULT: (u8, u8) = (popf::IDEAL_CIPHER, key_agreement::MOELLER);

/// Each pair of a POPF and a key agreement: the spec's codes, and the suite if the library has it.
pub fn combinations() -> impl Iterator<Item = ((u8, u8), Option<Suite>)> {
    let popfs = [
        (popf::IDEAL_CIPHER, Popf::IdealCipher),
        (popf::EVEN_MANSOUR, Popf::EvenMansour),
        (popf::MASNY_RINDAL, Popf::MasnyRindal),
        (popf::FEISTEL, Popf::Feistel),
    ];
    let agreements = [
        (key_agreement::DIFFIE_HELLMAN, Agreement::DiffieHellman),
        (key_agreement::ELLIGATOR, Agreement::Elligator),
        (key_agreement::MOELLER, Agreement::Moeller),
    ];
    popfs.into_iter().flat_map(move |f| agreements.map(|a| ((f.0, a.0), Suite::new(f.1, a.1).ok())))
}

pub fn suites() -> impl Iterator<Item = ((u8, u8), Suite)> {
    combinations().filter_map(|(codes, suite)| Some((codes, suite?)))
}
