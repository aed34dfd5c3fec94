//! Runs a transfer through the spec and through the library, on one tape, and compares them.

mod inputs;
mod library;
mod spec;
pub mod words;

use verified_ot::{Error, with_portable_kernels};

pub use self::inputs::Inputs;
use self::words::Words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Helix,
    Priority,
    HelixBatch,
    PriorityBatch,
    Supersonic,
    HelixSeeded,
    PrioritySeeded,
}

impl Protocol {
    pub const SINGLE: [Self; 2] = [Self::Helix, Self::Priority];
    pub const BATCHED: [Self; 2] = [Self::HelixBatch, Self::PriorityBatch];
    pub const SEEDED: [Self; 2] = [Self::HelixSeeded, Self::PrioritySeeded];

    pub fn shuffles(self) -> bool {
        matches!(self, Self::Priority | Self::PriorityBatch | Self::PrioritySeeded)
    }
}

/// Which messages the receiver picks.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Random,
    /// This index and those after it, wrapping around.
    From(usize),
}

/// All that determines a run. Messages, picks, coins and chunks follow from it.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub protocol: Protocol,
    pub n: usize,
    pub t: usize,
    /// Of a message, so with the padding.
    pub length: usize,
    pub transfers: usize,
    /// Whether the database holds records of unequal length.
    pub unequal: bool,
    pub choice: Choice,
    pub words: Words,
    pub seed: u64,
}

/// Every message of a run. In a batch, those of its transfers stand back to back. In seed mode, the
/// pads and Priority's `q_s` are what the sender makes of the seed.
#[derive(Default)]
struct Transcript {
    seed: Vec<u8>,
    q_s: Vec<usize>,
    q_t: Vec<usize>,
    pads: Vec<u8>,
    ciphertexts: Vec<u8>,
    reply: Vec<u8>,
    output: Vec<u8>,
}

impl Case {
    /// One transfer of one message.
    pub fn new(protocol: Protocol, n: usize, length: usize) -> Self {
        let (choice, words, seed) = (Choice::Random, Words::Random, (n << 20 | length) as u64);
        Self { protocol, n, t: 1, length, transfers: 1, unequal: false, choice, words, seed }
    }

    /// The pads in one transfer.
    fn width(self) -> usize {
        if self.protocol.shuffles() { self.n } else { ot_spec::bits::leaves(self.n) }
    }

    fn styles(self) -> Vec<library::Style> {
        let mut styles = vec![library::Style::Plain, library::Style::Networked];
        if matches!(self.protocol, Protocol::Priority | Protocol::PrioritySeeded) {
            // With no filler, and with some.
            let most = fastrand::Rng::with_seed(self.seed).usize(self.t..=2 * self.t + 40);
            styles.extend([self.t, most].map(|max_picks| library::Style::Watched { max_picks }));
        }
        styles
    }

    /// Panics unless the library sends the spec's messages, on both paths and in every style.
    pub fn check(self) {
        let inputs = Inputs::new(self);
        let (expected, tape) = (spec::run(self, &inputs), inputs.tape());
        let compare = |path: &str| {
            for style in self.styles() {
                let context = format!("{path} path, {style:?}, {self:?}");
                let (actual, unread) = library::run(self, &inputs, &tape, style)
                    .unwrap_or_else(|error| panic!("{error}: {context}"));
                assert_same("seed", &actual.seed, &expected.seed, &context);
                assert_same("q_s", &actual.q_s, &expected.q_s, &context);
                assert_same("q_t", &actual.q_t, &expected.q_t, &context);
                assert_same("pads", &actual.pads, &expected.pads, &context);
                assert_same("ciphertexts", &actual.ciphertexts, &expected.ciphertexts, &context);
                assert_same("reply", &actual.reply, &expected.reply, &context);
                assert_same("output", &actual.output, &expected.output, &context);
                // The tape is as short as the spec allows, so reading ahead has failed above.
                assert_eq!(unread, 0, "bytes left on the tape: {context}");
                inputs.assert_delivered(self, &actual.output);
            }
        };
        compare("tuned");
        with_portable_kernels(|| compare("portable"));
    }

    /// Panics unless the library reports a dry generator on every part of the tape.
    pub fn check_short_tapes(self) {
        let inputs = Inputs::new(self);
        let tape = inputs.tape();
        for end in 0..tape.len() {
            let error = library::run(self, &inputs, &tape[..end], library::Style::Networked).err();
            assert_eq!(
                error,
                Some(Error::Randomness("the tape ran dry".into())),
                "{end}: {self:?}"
            );
        }
    }
}

/// Names the first difference, where `assert_eq` would print megabytes.
fn assert_same<T: PartialEq>(what: &str, actual: &[T], expected: &[T], context: &str) {
    let common = || actual.iter().zip(expected).take_while(|(a, b)| a == b).count();
    assert!(actual == expected, "{what}: not the spec's from entry {}: {context}", common());
}
