//! AES-256, for the spec's `Cipher` parameter.

use std::cell::Cell;

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};

/// Encrypts one block.
///
/// For this project's tests; not part of the stable API. It leaves its key in memory.
///
/// # Panics
/// Unless `key` has 32 bytes and `block` has 16.
pub fn aes256(key: &[u8], block: &[u8]) -> Vec<u8> {
    type Call = (([u8; 32], [u8; 16]), [u8; 16]);
    // The spec asks for a block again for each of its bytes.
    thread_local!(static LAST: Cell<Option<Call>> = const { Cell::new(None) });

    let input = (key.try_into().expect("a whole key"), block.try_into().expect("a whole block"));
    let output = match LAST.get() {
        Some((last, output)) if last == input => output,
        _ => {
            let mut block = input.1.into();
            Aes256::new(&input.0.into()).encrypt_block(&mut block);
            LAST.set(Some((input, block.into())));
            block.into()
        }
    };
    output.to_vec()
}
