//! Requests that can be generated, damaged and taken apart, whatever their op.

mod case;
mod defect;
mod generate;
mod op;

pub use case::{Case, Rule};
pub use defect::{DEFECTS, Defect};
pub use generate::{Fill, Pattern, Target};
pub use op::{Family, OPS, Op, Slot};
