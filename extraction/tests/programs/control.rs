//! Assignment, branches, loops and short circuits.

pub fn compound(mut a: usize, b: usize) -> (usize, bool) {
    let mut flag = a < b;
    a -= b;
    a *= 2;
    a += b;
    flag ^= a == b;
    (a, flag)
}

pub fn classify(a: usize, b: usize) -> usize {
    1 + if a < b {
        b - a
    } else if a == b {
        0
    } else {
        let half = a / b;
        half * 2
    }
}

/// Each branch assigns other variables, in another order.
pub fn order(a: usize, b: usize) -> (usize, usize, bool) {
    let (mut low, mut high, mut equal) = (a, b, false);
    if a > b {
        high = a;
        low = b;
    } else if a == b {
        equal = true;
    } else {
        if a == 0 {
            high -= 1;
        }
    }
    (low, high, equal)
}

/// A name is free again after its block.
pub fn blocks(a: usize, b: usize) -> usize {
    let x = {
        let mut x = a / 2;
        x += 1;
        x
    };
    x + {
        let y = b / 4;
        y
    } + {
        let y = a % 3;
        y * y
    }
}

pub fn and_guards(v: &[usize], i: usize) -> bool {
    i < v.len() && v[i] > 0 && 8 / v[i] > 2
}

pub fn or_guards(v: &[usize], i: usize) -> bool {
    i >= v.len() || v[i] == 0 || v[v[i]] == 1
}

pub fn xor_is_eager(v: &[usize], i: usize) -> bool {
    (i >= v.len()) ^ (v[i] == 0 && false)
}

pub fn branch_guards(v: &[usize], i: usize) -> usize {
    if i < v.len() { v[i] } else { i - 4 }
}

pub fn range(from: usize, to: usize) -> Vec<usize> {
    let mut seen: Vec<usize> = Vec::new();
    for i in from..to {
        seen.push(i);
    }
    for _ in to..from {
        seen.push(99);
    }
    seen
}

pub fn near(a: usize) -> Vec<usize> {
    range(a - 2, a)
}

pub fn nested(rows: usize, columns: usize) -> (Vec<usize>, usize, usize) {
    let mut sums: Vec<usize> = Vec::new();
    let (mut even, mut odd): (usize, usize) = (0, 1);
    for i in 0..rows {
        let mut sum: usize = 0;
        for j in i..columns {
            sum += i * j;
            if (i + j) % 2 == 0 {
                even += odd;
            } else {
                odd *= 2;
                sum += even;
            }
        }
        sums.push(sum);
    }
    (sums, even, odd)
}

/// The bounds are read once, and assigning the counter does not steer the loop.
pub fn moving_bounds(mut from: usize, mut to: usize) -> (Vec<usize>, usize, usize) {
    let mut seen: Vec<usize> = Vec::new();
    for mut i in from..to {
        from += 2;
        to -= 1;
        i += 10;
        seen.push(i);
    }
    (seen, from, to)
}

/// Can panic in any round of the loop.
pub fn partition(v: &[usize], pivot: usize) -> (Vec<usize>, Vec<usize>) {
    let mut below: Vec<usize> = vec![];
    let mut rest: Vec<usize> = vec![];
    for i in 0..v.len() {
        if v[i] < pivot { below.push(v[i]) } else { rest.push(v[i] - 1) }
    }
    (below, rest)
}
