//! Has namesakes in other modules.

pub const ORIGIN: usize = 3;

pub fn add(a: usize, b: usize) -> usize {
    a + 5 * b
}
