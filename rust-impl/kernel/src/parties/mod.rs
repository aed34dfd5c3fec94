//! The steps of each party in one transfer.

pub mod helix;
pub mod picks;
pub mod priority;
pub mod seeded;
