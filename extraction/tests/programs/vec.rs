//! Named like a module of the prelude.

use crate::shapes::{Line, ORIGIN};

pub fn len(v: &[usize]) -> usize {
    v.len() + 100
}

pub const DOT: (bool, usize) = (true, 4);

pub fn line() -> Line {
    Line { from: ORIGIN, to: ORIGIN, marks: vec![DOT] }
}
