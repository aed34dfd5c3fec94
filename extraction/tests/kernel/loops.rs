//! `while`, and `for` over each type.

pub fn collatz(mut n: u32) -> u64 {
    let mut rounds: u64 = 0;
    while n > 1 {
        n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 };
        rounds += 1;
    }
    rounds
}

/// The test itself can panic.
pub fn skip(bytes: &[u8], mut i: usize, j: usize) -> usize {
    while i != j && bytes[i] != 0 {
        i += 1;
    }
    i
}

pub fn drain(left: &mut u32, by: u32) -> bool {
    while *left > 0 {
        let mut part = by;
        while part > 0 {
            if *left == 0 {
                return false;
            }
            *left -= 1;
            part -= 1;
        }
        if by == 0 {
            *left += 1;
            return true;
        }
    }
    true
}

pub fn drained(mut left: u32, by: u32) -> (u32, bool) {
    let exact = drain(&mut left, by);
    (left, exact)
}

pub fn wide_ranges(a: u32, b: u32) -> (u32, u64, bool) {
    let (mut words, mut longs) = (0u32, 0u64);
    for i in u32::MAX - a..u32::MAX - b {
        words ^= i;
    }
    for i in u64::MAX - a as u64..u64::MAX {
        longs ^= i;
    }
    (words, longs, (b..a).any(|i| i == 2))
}

/// These statements assign nothing, but they can panic.
pub fn idle(bytes: &[u8], i: usize, j: usize) {
    for k in i..j {
        if k > 1 {
            let _ = bytes[k];
        }
    }
    while bytes[i] == 0xff {}
}
