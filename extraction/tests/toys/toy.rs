//! A stand-in for each of the spec's `Primitives`, that Coq can run quickly.
//!
//! None is secure and none panics. They keep the laws that an honest run needs. A scalar, an element
//! and an abscissa are each the number in their first byte, modulo a small prime.

const PRIME: usize = 61;

fn first(bytes: &[u8]) -> usize {
    if bytes.len() == 0 { 0 } else { bytes[0] as usize }
}

fn last(bytes: &[u8]) -> usize {
    if bytes.len() == 0 { 0 } else { bytes[bytes.len() - 1] as usize }
}

fn with_first(bytes: &[u8], number: usize) -> Vec<u8> {
    let mut result = bytes.to_vec();
    if bytes.len() > 0 {
        result[0] = number as u8;
    }
    result
}

/// All bytes but the first are small, since Coq counts a byte in unary.
fn spread(number: usize, length: usize) -> Vec<u8> {
    with_first(&vec![(number % 7) as u8; length], number)
}

fn point(number: usize) -> Vec<u8> {
    with_first(&vec![0; 32], number % PRIME)
}

/// It reads eight bytes, evenly spread, and the length.
pub fn hash(input: &[u8], length: usize) -> Vec<u8> {
    let mut digest = input.len();
    if input.len() > 0 {
        for k in 0..8usize {
            digest = 3 * digest + input[(input.len() - 1) * k / 7] as usize;
        }
    }
    spread(digest, length)
}

pub fn sha256(input: &[u8]) -> Vec<u8> {
    hash(input, 32)
}

pub fn aes(key: &[u8], block: &[u8]) -> Vec<u8> {
    spread(first(key) + first(block) + last(block), 16)
}

/// The sum of the blocks, rotated by the key. So it is linear.
pub fn polyval(key: &[u8], blocks: &[u8]) -> Vec<u8> {
    let mut sum: Vec<u8> = vec![0; 16];
    for i in 0..blocks.len() {
        let at = (i + first(key)) % 16;
        sum[at] = sum[at] ^ blocks[i];
    }
    sum
}

pub fn encipher(key: &[u8], block: &[u8]) -> Vec<u8> {
    with_first(block, first(block) + first(key))
}

pub fn decipher(key: &[u8], block: &[u8]) -> Vec<u8> {
    with_first(block, first(block) + 256 - first(key))
}

pub fn is_element(bytes: &[u8]) -> bool {
    first(bytes) < PRIME && last(bytes) == 0
}

pub fn add(a: &[u8], b: &[u8]) -> Vec<u8> {
    point(first(a) + first(b))
}

pub fn sub(a: &[u8], b: &[u8]) -> Vec<u8> {
    point(first(a) + (PRIME - 1) * first(b))
}

pub fn mul(scalar: &[u8], element: &[u8]) -> Vec<u8> {
    point(first(scalar) * first(element))
}

pub fn mul_base(scalar: &[u8]) -> Vec<u8> {
    point(2 * first(scalar))
}

pub fn derive_element(bytes: &[u8]) -> Vec<u8> {
    point(first(bytes) + last(bytes))
}

pub fn ladder(scalar: &[u8], abscissa: &[u8]) -> Vec<u8> {
    mul(scalar, abscissa)
}

pub fn elligator(bytes: &[u8]) -> Vec<u8> {
    point(2 * first(bytes))
}

/// An even abscissa has two representatives, and an odd one has none.
pub fn representative(abscissa: &[u8], flag: bool) -> Vec<u8> {
    let half = first(abscissa) / 2 + if flag { PRIME } else { 0 };
    if first(abscissa) % 2 == 0 { with_first(&point(0), half) } else { Vec::new() }
}
