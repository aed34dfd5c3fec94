//! Flat buffers: sizes, randomness, and operations that do not branch on a secret.

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use verified_ot::internal::{fill, reserved};
use verified_ot::rand_core::TryCryptoRng;
use verified_ot::{Error as Common, MAX_REPLY_BYTES, Shape};
use zeroize::Zeroizing;

use crate::Error;

pub fn expect_len(what: &'static str, given: usize, expected: usize) -> Result<(), Error> {
    if given == expected { Ok(()) } else { Err(Error::WrongLength { what, given, expected }) }
}

/// How many units `bytes` holds: a whole number, and within the limits.
pub fn units(bytes: &[u8], unit: usize) -> Result<usize, Error> {
    if !bytes.len().is_multiple_of(unit) {
        return Err(Common::Ragged { bytes: bytes.len(), unit }.into());
    }
    Ok(Shape::new(bytes.len() / unit, 1)?.count())
}

/// Room for `count` items of `length` bytes.
pub fn zeroed(count: usize, length: usize) -> Result<Vec<u8>, Error> {
    let len = (count.checked_mul(length).filter(|&len| len as u64 <= MAX_REPLY_BYTES))
        .ok_or(Common::ReplyTooLarge { picks: count, length })?;
    let mut buffer = reserved(len)?;
    buffer.resize(len, 0);
    Ok(buffer)
}

pub fn random<const N: usize>(
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<Zeroizing<[u8; N]>, Error> {
    let mut bytes = Zeroizing::new([0; N]);
    fill(rng, &mut *bytes)?;
    Ok(bytes)
}

#[inline]
pub fn choice(bit: bool) -> Choice {
    Choice::from(u8::from(bit))
}

#[inline]
pub fn xor_into(target: &mut [u8], source: &[u8]) {
    target.iter_mut().zip(source).for_each(|(a, b)| *a ^= b);
}

#[inline]
pub fn xor_into_if(condition: Choice, target: &mut [u8], source: &[u8]) {
    let mask = condition.unwrap_u8().wrapping_neg();
    target.iter_mut().zip(source).for_each(|(a, b)| *a ^= b & mask);
}

/// Adds item `wanted` of a list to `target`, if it is among `items`, which start at `first`.
pub fn xor_item_into(target: &mut [u8], wanted: usize, first: usize, items: &[u8]) {
    for (index, item) in (first..).zip(items.chunks_exact(target.len())) {
        xor_into_if(index.ct_eq(&wanted), target, item);
    }
}

pub fn select(options: &[[u8; 32]; 2], second: Choice) -> [u8; 32] {
    core::array::from_fn(|k| u8::conditional_select(&options[0][k], &options[1][k], second))
}

/// Writes `bits` to the start of `bytes`, lowest bit first, and zeros after them.
pub fn pack(bits: &[bool], bytes: &mut [u8]) {
    // The product gathers the lowest bit of each byte in the highest byte.
    let byte = |eight: [bool; 8]| {
        (u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    bytes.fill(0);
    let (whole, rest) = bits.as_chunks();
    bytes.iter_mut().zip(whole).for_each(|(packed, &eight)| *packed = byte(eight));
    for (k, &bit) in rest.iter().enumerate() {
        bytes[whole.len()] |= u8::from(bit) << k;
    }
}
