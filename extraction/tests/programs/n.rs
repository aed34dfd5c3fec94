//! Named like a module of Coq's library.

pub fn add(a: usize, b: usize) -> usize {
    a + 2 * b
}
