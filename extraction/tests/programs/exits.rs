//! `return` and `?`. What comes after one cannot panic, and what comes before it can.

use crate::enums::{self, Shape};
use crate::options::checked;

pub fn guard(v: &[usize], i: usize) -> usize {
    // This comment is on a fork.
    if i >= v.len() {
        return i - 1;
    }
    return v[i];
}

pub fn in_order(v: &[usize], i: usize, j: usize) -> Option<(usize, Vec<usize>)> {
    checked(v, 0, j)?;
    let sum = (j - 1) + checked(v, i, 3)? + v[j];
    Some((sum, vec![if 0 < checked(v, j, 2)? { 1 } else { 0 }, v[2]]))
}

/// Several branches go on, with a state or with a value.
pub fn merging(v: &[usize], i: usize, j: usize) -> Option<usize> {
    let (mut a, mut b) = (i, j);
    if i < j {
        a += 1;
        if a == j {
            return Some(a + 100);
        }
        b = v[a];
    } else if j == 0 {
        return None;
    }
    let c = match checked(v, j, 2) {
        None => return Some(b),
        Some(x) => x - 1,
    };
    let (d, e) = if a > 1 { (checked(v, a, 4)?, c) } else { (v[0], c) };
    Some(if d > 0 && checked(v, e, 1)? > 2 { a } else { d })
}

/// The rounds after a return do not run, so they cannot panic.
pub fn find(v: &[usize], wanted: usize) -> Option<usize> {
    for i in 0..v.len() + 1 {
        if v[i] == wanted {
            return Some(i);
        }
    }
    None
}

pub fn sum_until(v: &[usize], count: usize, limit: usize) -> Option<(usize, Vec<usize>)> {
    let (mut sum, mut seen): (usize, Vec<usize>) = (0, Vec::new());
    for i in 0..count % 5 {
        sum += checked(v, i, limit)?;
        seen.push(sum);
    }
    Some((sum, seen))
}

pub fn nested_loops(rows: usize, columns: usize) -> (usize, usize) {
    let mut steps: usize = 0;
    for i in 0..rows {
        for j in 1..columns {
            steps += 1;
            match enums::shape(i, j) {
                Shape::Strip(length) => {
                    if length == 3 {
                        return (steps, i);
                    }
                }
                Shape::Dot => steps += 10,
                _ => {}
            }
        }
        steps *= 2;
    }
    (steps, 0)
}

#[allow(unreachable_code)]
pub fn always(a: usize, b: usize) -> usize {
    for i in a..b {
        return i;
    }
    if a == b {
        return 100;
    } else {
        return 200;
    }
    b - a
}
