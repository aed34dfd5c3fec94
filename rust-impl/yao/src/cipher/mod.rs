//! AES-256 under keys that each encrypt a few blocks and are never used again.
//!
//! The `aes` crate is built for the opposite case: it stores a key schedule, and would make garbling
//! ten times as slow. It is the portable path, and what the others are tested against.

#[cfg(target_arch = "x86_64")]
mod x86;

use aes::Aes256Enc;
use aes::cipher::{BlockCipherEncrypt, KeyInit};

use crate::label::Label;

pub type Block = [u8; 16];

/// `B` blocks for each key of `N` pairs.
pub type Blocks<const N: usize, const B: usize> = [[[Block; B]; 2]; N];

pub trait Cipher: Copy {
    fn encrypt<const N: usize, const B: usize>(
        self,
        keys: [&[Label; 2]; N],
        blocks: Blocks<N, B>,
    ) -> Blocks<N, B>;
}

/// A loop that is compiled once for each cipher. It and all it calls must be `#[inline(always)]`.
pub trait Kernel {
    fn run(self, cipher: impl Cipher);
}

/// Runs `kernel` with the fastest cipher that this CPU has.
pub fn run(kernel: impl Kernel) {
    #[cfg(target_arch = "x86_64")]
    if let Some(cipher) = x86::Vaes::detect() {
        return cipher.run(kernel);
    } else if let Some(cipher) = x86::AesNi::detect() {
        return cipher.run(kernel);
    }
    kernel.run(Portable);
}

#[derive(Clone, Copy)]
struct Portable;

impl Cipher for Portable {
    fn encrypt<const N: usize, const B: usize>(
        self,
        keys: [&[Label; 2]; N],
        mut blocks: Blocks<N, B>,
    ) -> Blocks<N, B> {
        for (key, blocks) in keys.into_iter().flatten().zip(blocks.as_flattened_mut()) {
            Aes256Enc::new(key.into()).encrypt_blocks(aes::Block::cast_slice_from_core_mut(blocks));
        }
        blocks
    }
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use super::*;

    struct AgreesWithPortable;

    impl Kernel for AgreesWithPortable {
        fn run(self, cipher: impl Cipher) {
            fn check<const N: usize, const B: usize>(cipher: impl Cipher, rng: &mut fastrand::Rng) {
                let keys: [[Label; 2]; N] = from_fn(|_| from_fn(|_| from_fn(|_| rng.u8(..))));
                let blocks: Blocks<N, B> =
                    from_fn(|_| from_fn(|_| from_fn(|_| rng.u128(..).to_le_bytes())));
                let keys = keys.each_ref();
                assert_eq!(cipher.encrypt(keys, blocks), Portable.encrypt(keys, blocks));
            }

            let rng = &mut fastrand::Rng::with_seed(1);
            for _ in 0..1000 {
                check::<1, 2>(cipher, rng);
                check::<2, 4>(cipher, rng);
            }
        }
    }

    #[test]
    fn each_cipher_of_this_cpu_agrees_with_the_portable_one() {
        run(AgreesWithPortable);
        #[cfg(target_arch = "x86_64")]
        if let Some(cipher) = x86::AesNi::detect() {
            cipher.run(AgreesWithPortable);
        }
    }

    #[test]
    fn the_portable_cipher_gives_the_answer_of_fips_197() {
        let key: Label = from_fn(|k| k as u8);
        let [[[block], _]] = Portable.encrypt([&[key; 2]], [[[from_fn(|k| 0x11 * k as u8)]; 2]]);
        assert_eq!(u128::from_be_bytes(block), 0x8ea2b7ca516745bfeafc49904b496089);
    }
}
