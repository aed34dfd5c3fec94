//! Literals, constants, operators and contracts.

pub const LARGEST: usize = 0xffff_ffff_ffff_ffff;
pub const FOLDED: usize = (1 << 26) + 3 * (5 - 1);
pub const LOST_BITS: usize = 7 << 63;
pub const RENAMED: usize = FOLDED;
pub const TABLE: &[(u8, bool)] = &[(0xff, true), (1 ^ 3, !true)];

pub fn literals() -> (Vec<usize>, Vec<u8>) {
    (vec![0, 1_000, 0b101, 0o17, 0x1f, 9usize, 007, 7 / 2, 7 % 4, 256 >> 3], vec![0, 255, 0x1fu8])
}

pub fn constants() -> (Vec<usize>, Vec<(u8, bool)>) {
    (vec![LARGEST, FOLDED, LOST_BITS, RENAMED, literals().0.len()], TABLE.to_vec())
}

pub fn add(a: usize, b: usize) -> usize {
    a + b
}

pub fn subtract(a: usize, b: usize) -> usize {
    a - b
}

pub fn multiply(a: usize, b: usize) -> usize {
    a * b
}

pub fn divide(a: usize, b: usize) -> usize {
    a / b
}

pub fn remainder(a: usize, b: usize) -> usize {
    a % b
}

pub fn shift_left(a: usize, b: usize) -> usize {
    a << b
}

pub fn shift_right(a: usize, b: usize) -> usize {
    a >> b
}

/// Were any of these literals an `i32`, the result would differ.
pub fn shift_literals(a: usize) -> (usize, usize, bool, bool) {
    (a << 63, a >> 63, (1 << 40) < a, 1 << (a % 64) == a)
}

#[allow(arithmetic_overflow)]
pub fn overflowing_literals(a: usize) -> usize {
    if a == 0 {
        1 - 2
    } else if a == 1 {
        1 << 64
    } else if a == 3 {
        (1 << 63) * 2
    } else {
        a
    }
}

pub fn precedence(a: usize, b: usize) -> usize {
    a - b / 2 - 1 + a % 5 * 3 >> 1 + b % 2
}

pub fn compare(a: usize, b: usize) -> Vec<bool> {
    vec![a == b, a != b, a < b, a <= b, a > b, a >= b, 3 < a, 3 >= a]
}

pub fn compare_bytes(a: u8, b: u8) -> Vec<bool> {
    vec![a == b, a != b, a < b, a <= b, a > b, a >= b, 0x80 > a]
}

pub fn xor_bytes(a: u8, b: u8) -> (u8, u8) {
    let mut c = a;
    c ^= 0x0f;
    (a ^ b, c)
}

pub fn widen(a: u8) -> usize {
    a as usize + 1
}

pub fn logic(p: bool, q: bool) -> Vec<bool> {
    vec![!p, p && q, p || q, p ^ q, p || q && !p, (p || q) && !p, !(p ^ true) ^ q]
}

pub fn divides(a: usize, b: usize) -> bool {
    b % a == 0
}

#[hax_lib::requires(divides(b, a) && a / b > 0)]
pub fn exact_quotient(a: usize, b: usize) -> usize {
    a / b
}

pub fn narrow(a: usize, b: usize) -> (u8, usize) {
    (a as u8 ^ 1, (a - b) as u8 as usize)
}
