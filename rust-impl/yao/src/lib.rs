//! Yao's protocol against a quantum computer: 256-bit labels, AES-256 and point-and-permute.
//!
//! A *garbler* and an *evaluator* compute a [`Circuit`] on an input of each, and learn only its
//! result. It is **semi-honest only**: a garbler that cheats can garble another circuit.
//!
//! The parties do no I/O, and the tables stream: each party holds only the labels that later gates
//! still need. The evaluator's own labels come by any 1-of-2 OT of [`LABEL_BYTES`]-byte messages.
//! The whole is post-quantum if that is: `verified_ot::batch` has Supersonic OT, and
//! `verified_ot_two_party::pairs` the RLWE OT.
//!
//! This crate is *tested* to send exactly the messages of the executable specification. The proofs
//! are about that specification, not about this code.
//!
//! ```
//! use verified_ot::DefaultRng;
//! use verified_ot_yao::{Circuit, Evaluator, Garbler, LABEL_BYTES, TABLE_BYTES};
//!
//! let circuit = Circuit::from_bristol("1 3\n1 1 1\n\n2 1 0 1 2 AND\n")?;
//! let mut rng = DefaultRng::new()?;
//!
//! let (mut garbler, labels) = Garbler::new(&circuit, &[true], &mut rng)?;
//! let chosen = &labels.pairs[LABEL_BYTES..]; // in earnest, by an OT with the choice `true`
//! let mut evaluator = Evaluator::new(&circuit, &labels.own, chosen)?;
//!
//! let mut buffer = vec![0; 512 * TABLE_BYTES];
//! while let Some(tables) = garbler.next_tables(&mut rng, &mut buffer)? {
//!     evaluator.absorb(tables)?;
//! }
//! assert_eq!(evaluator.finish(&garbler.finish()?)?, [true]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bristol;
mod cipher;
mod circuit;
mod error;
mod evaluator;
mod garbler;
mod label;

pub use bristol::BristolError;
pub use circuit::{Circuit, Gate, MAX_INPUT_BITS, MAX_WIRES};
pub use error::Error;
pub use evaluator::Evaluator;
pub use garbler::{Garbler, InputLabels};

/// The length of a label.
pub const LABEL_BYTES: usize = 32;

/// The length of the table of an XOR or an AND gate. A NOT gate has none.
pub const TABLE_BYTES: usize = 4 * LABEL_BYTES;
