//! The bit matrix of a segment: written by columns, read by rows.

use aes::cipher::BlockCipherEncrypt;
use aes::{Aes256Enc, Block};
use zeroize::Zeroizing;

use super::Segment;
use super::plan::LONGEST_COLUMN;

/// The words of a column that are transposed side by side, in vector registers.
const LANES: usize = 4;

/// The rows that are read at once.
pub const TILE_ROWS: usize = 64 * LANES;

/// Whole cache lines, and no power of two, at which the columns would evict each other.
const STRIDE: usize = LONGEST_COLUMN.next_multiple_of(64);

type Tile = [[u64; LANES]; 64];

pub struct Matrix(Zeroizing<Vec<u8>>);

impl Matrix {
    pub fn new(kappa: usize) -> Self {
        Self(vec![0; kappa * STRIDE].into())
    }

    pub fn columns(&self, segment: &Segment) -> impl Iterator<Item = &[u8]> {
        self.0.chunks(STRIDE).map(|column| &column[..segment.column_len])
    }

    pub fn columns_mut(&mut self, segment: &Segment) -> impl Iterator<Item = &mut [u8]> {
        self.0.chunks_mut(STRIDE).map(|column| &mut column[..segment.column_len])
    }

    /// Writes the rows from `first` on to the starts of the [`TILE_ROWS`] equal parts of `rows`.
    pub fn read_rows(&self, first: usize, rows: &mut [u8]) {
        let words = rows.as_chunks_mut::<8>().0;
        let row_words = words.len() / TILE_ROWS;
        let mut tile: Tile = [[0; LANES]; 64];
        for (group, columns) in self.0.chunks_exact(64 * STRIDE).enumerate() {
            for (lanes, column) in tile.iter_mut().zip(columns.chunks_exact(STRIDE)) {
                let bytes = column[first / 8..][..8 * LANES].as_chunks().0;
                *lanes = core::array::from_fn(|lane| u64::from_le_bytes(bytes[lane]));
            }
            transpose(&mut tile);
            for (lane, words) in words.chunks_exact_mut(64 * row_words).enumerate() {
                for (row, lanes) in words.chunks_exact_mut(row_words).zip(&tile) {
                    row[group] = lanes[lane].to_le_bytes();
                }
            }
        }
        tile.as_flattened_mut().fill(0);
        zeroize::optimization_barrier(&tile);
    }
}

/// Transposes the 64 × 64 bits in each lane, by swapping ever smaller blocks (Eklundh's method).
fn transpose(tile: &mut Tile) {
    swap_blocks::<32>(tile);
    swap_blocks::<16>(tile);
    swap_blocks::<8>(tile);
    swap_blocks::<4>(tile);
    swap_blocks::<2>(tile);
    swap_blocks::<1>(tile);
}

#[inline(always)]
fn swap_blocks<const SIDE: usize>(tile: &mut Tile) {
    let low_halves = u64::MAX / ((1 << SIDE) + 1);
    for square in tile.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = square.split_at_mut(SIDE);
        for (a, b) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
            let difference = (*a >> SIDE ^ *b) & low_halves;
            *a ^= difference << SIDE;
            *b ^= difference;
        }
    }
}

/// The counter blocks of a segment, which are the same for every column.
pub struct Counters([Block; LONGEST_COLUMN / 16]);

impl Counters {
    pub fn new(segment: &Segment) -> Self {
        let first = segment.number() * (LONGEST_COLUMN / 16);
        Self(core::array::from_fn(|k| ((first + k) as u128).to_be_bytes().into()))
    }

    pub fn stretch(&self, generator: &Aes256Enc, column: &mut [u8]) {
        let blocks = Block::slice_as_chunks_mut(column).0;
        blocks.copy_from_slice(&self.0[..blocks.len()]);
        generator.encrypt_blocks(blocks);
    }
}
