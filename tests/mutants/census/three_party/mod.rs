//! The theorems on Helix, Priority and Supersonic, and on their building blocks.

mod blocks;
mod privacy;
mod runs;

pub use blocks::*;
pub use privacy::*;
pub use runs::*;
