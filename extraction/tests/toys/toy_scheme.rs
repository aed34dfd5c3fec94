//! A stand-in for the spec's additively homomorphic `Scheme`, with any number of slots.
//!
//! It hides nothing and never panics. A ciphertext is its slots modulo 2¹⁶, two bytes each, and
//! then a mark. The mark depends on the keys and coins, so that a mix-up of those shows.

fn mark(bytes: &[u8]) -> usize {
    if bytes.len() == 0 { 0 } else { bytes[bytes.len() - 1] as usize }
}

fn slot(ciphertext: &[u8], i: usize) -> usize {
    if 2 * i + 1 < ciphertext.len() {
        ciphertext[2 * i] as usize + 256 * ciphertext[2 * i + 1] as usize
    } else {
        0
    }
}

fn encode(slots: &[usize], number: usize) -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    for i in 0..slots.len() {
        bytes.push(slots[i] as u8);
        bytes.push((slots[i] >> 8) as u8);
    }
    bytes.push(number as u8);
    bytes
}

fn decode(ciphertext: &[u8]) -> Vec<usize> {
    let mut slots: Vec<usize> = Vec::new();
    for i in 0..ciphertext.len() / 2 {
        slots.push(slot(ciphertext, i));
    }
    slots
}

pub fn public_key(secret: &[u8]) -> Vec<u8> {
    vec![(mark(secret) + 1) as u8]
}

pub fn encrypt(secret: &[u8], plain: &[usize], coins: &[u8]) -> Vec<u8> {
    encode(plain, mark(secret) + 2 * mark(coins))
}

pub fn subtract(plain: &[usize], ciphertext: &[u8]) -> Vec<u8> {
    let mut slots: Vec<usize> = Vec::new();
    for i in 0..plain.len() {
        slots.push(plain[i] % 65536 + 65536 - slot(ciphertext, i));
    }
    encode(&slots, mark(ciphertext) + 1)
}

pub fn multiply(plain: &[usize], ciphertext: &[u8]) -> Vec<u8> {
    let mut slots: Vec<usize> = Vec::new();
    for i in 0..plain.len() {
        slots.push(plain[i] % 65536 * slot(ciphertext, i));
    }
    encode(&slots, 3 * mark(ciphertext))
}

pub fn add(a: &[u8], b: &[u8]) -> Vec<u8> {
    let mut slots = decode(a);
    for i in 0..slots.len() {
        slots[i] = slots[i] + slot(b, i);
    }
    encode(&slots, mark(a) + 2 * mark(b))
}

pub fn sanitize(key: &[u8], ciphertext: &[u8], coins: &[u8]) -> Vec<u8> {
    encode(&decode(ciphertext), mark(key) + 2 * mark(ciphertext) + 4 * mark(coins))
}

pub fn decrypt(_secret: &[u8], ciphertext: &[u8]) -> Vec<usize> {
    decode(ciphertext)
}
