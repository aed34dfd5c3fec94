//! Hashes the rows of a matrix into keys, which breaks their correlation.

use core::ops::Range;

use aes::cipher::{BlockCipherEncrypt, KeyInit};
use aes::{Aes128Enc, Block};
use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

use super::Plan;
use super::matrix::{Matrix, TILE_ROWS};
use crate::bytes::{pack, xor_into};
use crate::oracle::Purpose;

pub struct RowHash {
    permutation: Aes128Enc,
    row_len: usize,
    key_len: usize,
    /// The sender hashes each row a second time, with this added.
    s: Option<Zeroizing<[u8; 32]>>,
    inputs: Zeroizing<Vec<u8>>,
    scratch: Zeroizing<Vec<u8>>,
}

impl RowHash {
    pub fn for_receiver(plan: Plan, kappa: usize) -> Self {
        Self::new(plan, kappa, None)
    }

    pub fn for_sender(plan: Plan, bits: &[bool]) -> Self {
        let mut s = Zeroizing::new([0; 32]);
        pack(bits, &mut *s);
        Self::new(plan, bits.len(), Some(s))
    }

    fn new(plan: Plan, kappa: usize, s: Option<Zeroizing<[u8; 32]>>) -> Self {
        let key: [u8; 16] = plan.session.hash(Purpose::RowKey, 0, &[]);
        let buffer = || vec![0; (TILE_ROWS * kappa / 8) << usize::from(s.is_some())].into();
        Self {
            permutation: Aes128Enc::new(&key.into()),
            row_len: kappa / 8,
            key_len: plan.shape.length(),
            inputs: buffer(),
            scratch: buffer(),
            s,
        }
    }

    /// Adds to `keys` those of the OTs with these numbers, which are the matrix's rows.
    pub fn add_keys(&mut self, matrix: &Matrix, ots: Range<usize>, keys: &mut [u8]) {
        // An OT has 2^doubling keys.
        let doubling = u32::from(self.s.is_some());
        for (tile, keys) in keys.chunks_mut((TILE_ROWS * self.key_len) << doubling).enumerate() {
            matrix.read_rows(tile * TILE_ROWS, &mut self.inputs);
            let first = ots.start + tile * TILE_ROWS;
            let tweak = |key: usize, block: usize| {
                (first + (key >> doubling)) as u128 | (block as u128) << 64
            };
            if self.row_len == 16 {
                self.add_second_inputs::<16>();
                self.add_by_aes(tweak, keys);
            } else {
                self.add_second_inputs::<32>();
                self.add_by_sha256(tweak, keys);
            }
        }
    }

    fn add_second_inputs<const ROW: usize>(&mut self) {
        let Some(s) = &self.s else { return };
        for [row, flipped] in self.inputs.as_chunks_mut::<ROW>().0.as_chunks_mut().0 {
            *flipped = core::array::from_fn(|k| row[k] ^ s[k]);
        }
    }

    /// π(π(x) ⊕ tweak) ⊕ π(x).
    fn add_by_aes(&mut self, tweak: impl Fn(usize, usize) -> u128, keys: &mut [u8]) {
        let count = keys.len() / self.key_len;
        let inner = &mut Block::slice_as_chunks_mut(&mut self.inputs).0[..count];
        let outer = &mut Block::slice_as_chunks_mut(&mut self.scratch).0[..count];
        let number = |block: &Block| u128::from_le_bytes(block.0);
        self.permutation.encrypt_blocks(inner);
        for block in 0..self.key_len.div_ceil(16) {
            for (key, (outer, inner)) in outer.iter_mut().zip(&*inner).enumerate() {
                outer.0 = (number(inner) ^ tweak(key, block)).to_le_bytes();
            }
            self.permutation.encrypt_blocks(outer);
            for (key, (outer, inner)) in
                keys.chunks_exact_mut(self.key_len).zip(outer.iter().zip(&*inner))
            {
                let (pad, rest) = (number(outer) ^ number(inner), &mut key[16 * block..]);
                match rest.first_chunk_mut() {
                    Some(whole) => *whole = (u128::from_le_bytes(*whole) ^ pad).to_le_bytes(),
                    None => xor_into(rest, &pad.to_le_bytes()),
                }
            }
        }
    }

    fn add_by_sha256(&self, tweak: impl Fn(usize, usize) -> u128, keys: &mut [u8]) {
        let each = keys.chunks_exact_mut(self.key_len).zip(self.inputs.chunks_exact(32));
        for (number, (key, row)) in each.enumerate() {
            for (block, part) in key.chunks_mut(32).enumerate() {
                let hasher = Sha256::new_with_prefix(tweak(number, block).to_le_bytes());
                xor_into(part, &hasher.chain_update(row).finalize());
            }
        }
    }
}
