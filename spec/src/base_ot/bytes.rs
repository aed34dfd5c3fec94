//! Byte strings: as numbers, and as strings of bits with the lowest bit of a byte first.

/// The length of a scalar, of an encoded point, and of a key that is no one-time pad.
pub const WIDTH: usize = 32;

/// Whether two strings are the same.
pub fn equal(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && (0..a.len()).all(|i| a[i] == b[i])
}

/// Whether every byte is zero.
pub fn is_zero(bytes: &[u8]) -> bool {
    equal(bytes, &vec![0; bytes.len()])
}

/// `number` in eight bytes, the lowest first.
pub fn little_endian(number: usize) -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    for k in 0..8usize {
        bytes.push((number >> (8 * k)) as u8);
    }
    bytes
}

/// `number` as a scalar, or as an abscissa.
pub fn widen(number: usize) -> Vec<u8> {
    [little_endian(number), vec![0; WIDTH - 8]].concat()
}

/// Bit `j` of a string.
#[hax_lib::requires(j / 8 < bytes.len())]
pub fn bit(bytes: &[u8], j: usize) -> bool {
    (bytes[j / 8] as usize >> (j % 8)) % 2 == 1
}

/// The string of `length` bytes that starts with `bits` and goes on with zeros.
#[hax_lib::requires(bits.len() <= 8 * length)]
pub fn pack(bits: &[bool], length: usize) -> Vec<u8> {
    let mut bytes: Vec<u8> = vec![0; length];
    for j in 0..bits.len() {
        if bits[j] {
            bytes[j / 8] = bytes[j / 8] ^ (1usize << (j % 8)) as u8;
        }
    }
    bytes
}
