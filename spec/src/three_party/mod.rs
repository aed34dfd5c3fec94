//! Transfers with a helper. Unless a file says otherwise, sections, steps and figures are those of
//! *Scalable Post-Quantum Oblivious Transfers for Resource-Constrained Receivers* by Aydin Abadi
//! and Yvo Desmedt.
//!
//! | to audit | read here | and in [`common`](crate::common) |
//! |---|---|---|
//! | Helix | [`helix`], [`tbcs`], [`swap`], [`sharing`] | `message`, `bits`, `tape` |
//! | Priority | [`priority`], [`permutation`] | `message`, `shuffle`, `tape` |
//! | Supersonic | [`supersonic`], [`swap`], [`sharing`] | `message` |
//! | seed mode, after those | [`helix_seeded`], [`priority_seeded`] | `seed` |

pub mod helix;
pub mod helix_seeded;
pub mod permutation;
pub mod priority;
pub mod priority_seeded;
pub mod sharing;
pub mod supersonic;
pub mod swap;
pub mod tbcs;
