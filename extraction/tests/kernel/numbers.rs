//! Numbers of a fixed width.

pub const WORD: u32 = (1 << 26) + 3 * (5 - 1);
pub const LONG: u64 = (1 << 40) + 1;
pub const WIDENED: u64 = WORD as u64;
pub const FOUR: usize = 4;

/// The operations that can panic, one at a time.
pub fn partial_u32(which: u8, a: u32, b: u32) -> u32 {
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
        a.ilog2() as u32
    }
}

pub fn total_u32(a: u32, b: u32) -> ([u32; 12], [bool; 6], [u32; 2]) {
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
        u32::MAX,
    ];
    (numbers, [a == b, a != b, a < b, a <= b, a > b, a >= b], [a.trailing_zeros(), a.count_ones()])
}

pub fn casts_u32(a: u32) -> (u8, u32, u64) {
    (a as u8, a as u32, a as u64)
}

/// The operations that can panic, one at a time.
pub fn partial_u64(which: u8, a: u64, b: u64) -> u64 {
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
        a.ilog2() as u64
    }
}

pub fn total_u64(a: u64, b: u64) -> ([u64; 12], [bool; 6], [u32; 2]) {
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
        u64::MAX,
    ];
    (numbers, [a == b, a != b, a < b, a <= b, a > b, a >= b], [a.trailing_zeros(), a.count_ones()])
}

pub fn casts_u64(a: u64) -> (u8, u32, u64) {
    (a as u8, a as u32, a as u64)
}

#[allow(arithmetic_overflow)]
pub fn literals(which: u8) -> (u32, [u64; 4]) {
    let word: u32 = if which == 0 {
        7 << 31
    } else if which == 1 {
        0xffff_ffff + 1
    } else if which == 2 {
        0 << 32
    } else {
        WORD
    };
    (word, [LONG, WIDENED, 7u32 as u64, 0xffff_ffff_ffff_ffffu64])
}

/// The amount has a type of its own, and is not cut to that of the number.
pub fn shifts(which: u8, a: u32, k: u64) -> u64 {
    if which == 0 {
        (a << k) as u64
    } else if which == 1 {
        (a >> k as u8) as u64
    } else if which == 2 {
        1 << a
    } else {
        k >> 33u32
    }
}

pub fn compound(which: u8, a: u32, b: u32) -> u32 {
    let mut x = a;
    if which == 0 {
        x += b;
    } else if which == 1 {
        x -= b;
    } else if which == 2 {
        x *= b;
    } else if which == 3 {
        x /= b;
    } else if which == 4 {
        x %= b;
    } else if which == 5 {
        x <<= b;
    } else if which == 6 {
        x >>= b;
    } else if which == 7 {
        x &= b;
    } else {
        x |= b;
        x ^= 5;
    }
    x
}

pub fn bytes(a: u8, b: u8) -> ([u8; 6], u32, u64) {
    let mut c = a;
    c &= !0x0f;
    c |= b;
    ([a & b, a | b, !a, c, a as u8, (a < b) as u8], a as u32, b as u64)
}

pub fn bools(p: bool, q: bool) -> ([bool; 2], u32, u64) {
    ([p & q, p | q], p as u32, if p as bool { q as u64 } else { 2 })
}

pub fn little_endian(a: u32, b: u8) -> ([u8; FOUR], u32, u64) {
    let bytes = a.to_le_bytes();
    (bytes, u32::from_le_bytes([bytes[3], 1, b, bytes[0]]), u64::from_le_bytes([b; 8]))
}
