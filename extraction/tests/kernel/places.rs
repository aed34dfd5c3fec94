//! Places, `&mut`, and the order in which they are read and written.

pub struct Grid {
    pub at: usize,
    pub rows: [[u32; 3]; 2],
    pub marks: [u32; 4],
}

pub struct Outer {
    pub count: u32,
    pub grid: Grid,
}

pub fn outer(at: usize) -> Outer {
    Outer { count: 7, grid: Grid { at, rows: [[1, 2, 3], [4, 5, 6]], marks: [9; 4] } }
}

pub fn bump(x: &mut u32) {
    *x += 1;
}

pub fn step(i: &mut usize) -> u32 {
    *i += 1;
    50
}

pub fn exchange<T>(a: &mut [T], i: usize, j: usize) {
    a.swap(i, j)
}

pub fn sum(v: &[u32]) -> u32 {
    let mut total: u32 = 0;
    for i in 0..v.len() {
        total += v[i];
    }
    total
}

/// Yields `first`, `second` and the sum, in this order.
pub fn spread(first: &mut u32, by: u32, second: &mut [u32]) -> u32 {
    *first *= by;
    if second.is_empty() {
        return 0;
    }
    bump(first);
    second[0] ^= *first;
    sum(second)
}

pub fn assigned(i: usize, j: usize) -> Outer {
    let mut o = outer(0);
    o.count = 8;
    o.grid.rows[i][j] = o.count;
    o.grid.rows[0][i] <<= 2;
    o.grid.marks[1..][j] -= 1;
    o.grid.rows[1 - i] = [o.grid.marks[2]; 3];
    o
}

pub fn ranges(which: u8, i: usize, j: usize) -> ([u32; 4], u32) {
    let (mut v, other): ([u32; 4], [u32; 3]) = ([1, 2, 3, 4], [7, 8, 9]);
    if which == 0 {
        v[i..j].fill(0);
    } else if which == 1 {
        v[i..].copy_from_slice(&other[..j]);
    } else if which == 2 {
        exchange(&mut v, i, j);
    } else if which == 3 {
        v[1..][..j].swap(0, i);
    } else {
        bump(&mut v[..][i..][j]);
    }
    (v, sum(&v[i..]) + sum(&v[..j]))
}

/// Both places are written back into one variable.
pub fn siblings(i: usize, j: usize) -> (Outer, u32) {
    let mut o = outer(0);
    let total = spread(&mut o.grid.marks[i], 2, &mut o.grid.rows[1][j..]);
    spread(&mut o.count, total, &mut o.grid.marks);
    (o, total)
}

/// The right side comes first, so the index is the new one.
pub fn right_side_first(mut i: usize, j: usize) -> Outer {
    let mut o = outer(j);
    o.grid.marks[i] = step(&mut i);
    o.grid.rows[1][o.grid.at] = step(&mut o.grid.at);
    o.count = step(&mut o.grid.at);
    o
}

pub fn move_on(x: &mut u32, i: &mut usize) {
    *x = step(i);
}

impl Grid {
    pub fn mark(&mut self, x: &mut u32) {
        *x = step(&mut self.at);
    }
}

/// The calls change the indices, but not where their arguments point.
pub fn moving_index(mut i: usize, j: usize) -> ([u32; 4], usize) {
    let (mut v, mut o): ([u32; 4], Outer) = ([0; 4], outer(j));
    move_on(&mut v[i], &mut i);
    o.grid.mark(&mut v[o.grid.at]);
    (v, i + o.grid.at)
}

pub fn take_one(left: &mut u32) -> bool {
    if *left == 0 {
        false
    } else {
        *left -= 1;
        true
    }
}

pub fn take_two(left: &mut u32) -> bool {
    if !take_one(left) { false } else { take_one(&mut *left) }
}

/// Its result is also the parameter that it has just changed.
pub fn doubled(x: &mut u32) -> u32 {
    *x *= 2;
    *x
}

pub fn conditions(mut left: u32) -> (u32, u32, u32) {
    let before = left;
    let mut taken: u32 = if take_one(&mut left) { left } else { 100 };
    if take_two(&mut left) {
        taken += 10;
    } else if take_one(&mut taken) {
        taken = doubled(&mut left);
    }
    {
        let again = doubled(&mut taken);
        left += again;
    }
    (before, left, taken)
}
