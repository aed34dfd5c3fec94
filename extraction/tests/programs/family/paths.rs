//! Qualified paths.

use crate::n;
use crate::shapes::{self, ORIGIN};

pub fn qualified(a: usize, b: usize) -> (Vec<usize>, crate::shapes::Point) {
    let sums = vec![n::add(a, b), super::sibling::add(a, b), crate::numbers::add(a, b)];
    let point: shapes::Point = shapes::Point { x: crate::family::sibling::ORIGIN, y: ORIGIN.y };
    (sums, point)
}
