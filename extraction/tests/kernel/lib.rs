//! Small programs that use all that the kernel's language adds. The tests compile and extract them.

#![allow(clippy::all, reason = "the programs are awkward on purpose")]

pub mod hosted;
pub mod loops;
pub mod methods;
pub mod names;
pub mod numbers;
pub mod places;
pub mod results;
pub mod shell;
pub mod sizes;
