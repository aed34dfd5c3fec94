// All that depends on the width of `usize`. The tests also compile this with `u32` in its place.

pub const FOLDED: usize = (1 << 26) + 1;
pub const LARGEST: usize = usize::MAX;

/// The operations that can panic, one at a time.
pub fn partial(which: u8, a: usize, b: usize) -> usize {
    if which == 0 {
        a + b
    } else if which == 1 {
        a - b
    } else if which == 2 {
        a * b
    } else if which == 3 {
        a / b
    } else if which == 4 {
        a % b
    } else if which == 5 {
        a << b
    } else if which == 6 {
        a >> b
    } else if which == 7 {
        a.next_power_of_two()
    } else {
        a.ilog2() as usize
    }
}

pub fn total(a: usize, b: usize) -> ([usize; 12], [bool; 6], [u32; 2]) {
    let numbers = [
        a & b,
        a | b,
        a ^ b,
        !a,
        !7 & a,
        a.min(b),
        a.max(b),
        a.wrapping_add(b),
        a.wrapping_sub(b),
        a.wrapping_mul(b),
        a.saturating_sub(b),
        usize::MAX,
    ];
    (numbers, [a == b, a != b, a < b, a <= b, a > b, a >= b], [a.trailing_zeros(), a.count_ones()])
}

pub fn casts(a: usize) -> (u8, u32, u64, usize) {
    (a as u8, a as u32, a as u64, a as usize)
}

pub fn from_others(a: u64, b: u32, c: u8, p: bool) -> [usize; 6] {
    [a as usize, b as usize, c as usize, p as usize, FOLDED, LARGEST]
}

/// None of these may be folded, as the two widths give different results.
#[allow(arithmetic_overflow)]
pub fn literals(which: u8) -> usize {
    if which == 0 {
        0xffff_ffff + 1
    } else if which == 1 {
        3 << 31
    } else if which == 2 {
        0 << 32
    } else {
        0x1_0000 * 0x1_0000
    }
}
