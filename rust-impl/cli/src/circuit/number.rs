//! Hex numbers, to the bits on wires and back.

use vot_net::BitOrder;
use zeroize::Zeroizing;

/// No message repeats the number, which is a secret.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("has no digits")]
    Empty,
    #[error("is not hex at character {0}")]
    NotHex(usize),
    #[error("is too wide")]
    TooWide,
}

/// The bits on `width` wires.
pub fn parse(text: &[u8], width: usize, order: BitOrder) -> Result<Zeroizing<Vec<bool>>, Error> {
    let text = text.trim_ascii();
    let digits = text.strip_prefix(b"0x").or(text.strip_prefix(b"0X")).unwrap_or(text);
    if let Some(at) = digits.iter().position(|digit| !digit.is_ascii_hexdigit()) {
        return Err(Error::NotHex(text.len() - digits.len() + at + 1));
    } else if digits.is_empty() && width > 0 {
        return Err(Error::Empty);
    }
    let values = digits.iter().rev().filter_map(|&digit| char::from(digit).to_digit(16));
    let mut given = values.flat_map(|value| (0..4).map(move |k| value >> k & 1 == 1));
    let mut bits = Zeroizing::new(vec![false; width]);
    bits.iter_mut().zip(&mut given).for_each(|(wire, bit)| *wire = bit);
    if given.any(|bit| bit) {
        return Err(Error::TooWide);
    }
    reorder(&mut bits, order);
    Ok(bits)
}

/// In lower case, with as many digits as the widest value needs.
pub fn format(mut bits: Vec<bool>, order: BitOrder) -> String {
    reorder(&mut bits, order);
    let value = |bits: &[bool]| bits.iter().rfold(0, |value, &bit| 2 * value + u32::from(bit));
    bits.chunks(4).rev().filter_map(|bits| char::from_digit(value(bits), 16)).collect()
}

fn reorder(bits: &mut [bool], order: BitOrder) {
    if order == BitOrder::HighestFirst {
        bits.reverse();
    }
}
