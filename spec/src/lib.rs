//! The executable specification: the one text that auditors read, that the provers reason about
//! and that the fast implementation is tested against.
//!
//! Unless a file says otherwise, sections, steps and figures are those of *Scalable Post-Quantum
//! Oblivious Transfers for Resource-Constrained Receivers* by Aydin Abadi and Yvo Desmedt.
//! Start with [`helix`].
//!
//! The two-party protocols need no helper, and follow other papers. Start with [`primitives`],
//! which lists what they use, and then [`simplest`]. The other base OT is [`endemic`]. [`iknp`]
//! turns a few base OTs into many, as [`extension`] and [`two_round`] run it. [`rlwe`] is the
//! post-quantum one, and [`yao`] computes a [`circuit`] on top of any of them.
//!
//! Randomness is always an argument. Each precondition is built from `bool` functions. One whose
//! name starts with `accepts_` is a check that a party makes of what it is sent. Nothing here is
//! fast or constant-time: for real transfers, use the crates in `rust-impl`.

#![allow(unused_imports, reason = "an ordinary build drops the contracts that use some imports")]
#![allow(
    clippy::assign_op_pattern,
    clippy::len_zero,
    clippy::manual_div_ceil,
    clippy::manual_is_multiple_of,
    clippy::manual_memcpy,
    clippy::manual_range_contains,
    clippy::manual_swap,
    clippy::needless_range_loop,
    reason = "these lints suggest constructs outside the subset in spec/README.md"
)]

pub mod bits;
pub mod bytes;
pub mod circuit;
pub mod endemic;
pub mod extension;
pub mod garbling;
pub mod group;
pub mod helix;
pub mod helix_seeded;
pub mod homomorphic;
pub mod iknp;
pub mod key_agreement;
pub mod key_tree;
pub mod message;
pub mod naive;
pub mod oracle;
pub mod packing;
pub mod pairs;
pub mod permutation;
pub mod popf;
pub mod primitives;
pub mod priority;
pub mod priority_seeded;
pub mod records;
pub mod rlwe;
pub mod rlwe_extension;
pub mod robust;
pub mod seed;
pub mod sharing;
pub mod shuffle;
pub mod simplest;
pub mod supersonic;
pub mod swap;
pub mod tape;
pub mod tbcs;
pub mod two_round;
pub mod yao;
