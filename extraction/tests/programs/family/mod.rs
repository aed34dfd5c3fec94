//! A folder of modules. The first needs the second, and does not say so in a `use`.

pub mod paths;
pub mod sibling;
