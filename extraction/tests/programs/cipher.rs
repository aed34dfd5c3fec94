//! A function as a parameter, and a stand-in for AES that Coq can run.

pub type Cipher = fn(&[u8], &[u8]) -> Vec<u8>;

/// No cipher at all, but quick. The result is half as long as the key, and a key of zeros gives
/// zeros. It does not panic on a block of 16 bytes.
pub fn toy(key: &[u8], block: &[u8]) -> Vec<u8> {
    let mut digest: usize = 1;
    for i in 0..block.len() {
        digest = 3 * digest + block[i] as usize;
    }
    let mut bytes: Vec<u8> = Vec::new();
    for i in 0..key.len() / 2 {
        bytes.push((digest * key[i] as usize >> 4) as u8);
    }
    bytes
}

/// The arguments differ in their part, and the second can panic.
pub fn twice(encrypt: fn(&[u8], &[u8]) -> Vec<u8>, key: &[u8], from: usize) -> Vec<u8> {
    encrypt(key, &encrypt(key, &key[from..key.len()]))
}

/// A pointer is a value like any other, under any name.
pub fn passed_on(fun: Cipher, key: &[u8]) -> (u8, usize) {
    let (toy, from): (Cipher, usize) = (fun, 1);
    (twice(toy, key, from)[0], toy(&[1, 2, 3, 4, 5, 6], key).len())
}
