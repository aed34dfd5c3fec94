//! The shuffle, and the ways to find where it puts the picks (step 2 of Priority).

pub mod chains;
pub mod inverse;
pub mod marks;
pub mod swaps;
