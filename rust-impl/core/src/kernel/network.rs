//! Networks of two-way switches. Which items meet depends on their number alone.

use core::ops::Range;

use super::layer::{self, Setting};
use super::mask::Masks;

/// So many bytes stay in the second-level cache while they go through several layers.
const TILE_BYTES: usize = 256 << 10;

/// Sorts `keys`, which must be below 2³¹, and moves the item of `length` bytes that each has with it.
///
/// This is Batcher's bitonic sort. The first layer of each merge is mirrored, so every switch puts
/// the lesser key first, and those past the end can be left out.
pub fn sort(keys: &mut [u32], items: &mut [u8], length: usize) {
    let masks = Masks::new();
    for level in 0..keys.len().next_power_of_two().ilog2() {
        for (range, stride) in layers(keys.len(), length, level + 1) {
            let items = &mut items[range.start * length..range.end * length];
            let flip = if stride == 1 << level { 2 * stride - 1 } else { stride };
            layer::run(
                flip,
                &mut keys[range],
                items,
                length,
                #[inline(always)]
                |low, high| {
                    let is_crossed = masks.below(high, low);
                    Setting { keys: is_crossed, items: is_crossed }
                },
            );
        }
    }
}

/// Moves into each place i the item at i xor `routes[i]`, through a butterfly network. The number
/// of places must be a power of two. A place that wants nothing has the route 0, and gets any item.
///
/// The places that want an item must be consecutive, counting round the end, and want them in
/// order. Then no two items need the same wire: after layer l they would have come from less than
/// 2^(l+1) apart, and be bound for places at least that far apart.
pub fn pack(routes: &mut [u32], items: &mut [u8], length: usize) {
    let (masks, levels) = (Masks::new(), routes.len().ilog2());
    let is_crossed = |stride: usize, low: u32, high: u32| {
        masks.top_bit((low | high) << (stride as u32).leading_zeros())
    };
    // The routes go backwards through the network, and leave a bit behind at each switch.
    for (range, stride) in layers(routes.len(), 0, levels) {
        layer::run(
            stride,
            &mut routes[range],
            &mut [],
            0,
            #[inline(always)]
            |low, high| Setting {
                keys: is_crossed(stride, low, high) & (stride as u32 - 1),
                items: 0,
            },
        );
    }
    for (range, stride) in layers(routes.len(), length, levels).rev() {
        let items = &mut items[range.start * length..range.end * length];
        layer::run(
            stride,
            &mut routes[range],
            items,
            length,
            #[inline(always)]
            |low, high| Setting { keys: 0, items: is_crossed(stride, low, high) },
        );
    }
}

/// The strides 2^(levels − 1), …, 2, 1 over `count` items. The short ones come tile by tile.
fn layers(
    count: usize,
    length: usize,
    levels: u32,
) -> impl DoubleEndedIterator<Item = (Range<usize>, usize)> {
    let tile_levels = (TILE_BYTES / (length + 4)).max(1).ilog2();
    let over = |range: Range<usize>, levels: Range<u32>| {
        levels.rev().map(move |level| (range.clone(), 1 << level))
    };
    let tiles = (0..count).step_by(1 << tile_levels).flat_map(move |start| {
        over(start..count.min(start + (1 << tile_levels)), 0..levels.min(tile_levels))
    });
    over(0..count, tile_levels..levels).chain(tiles)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    /// A network that sorts all lists of zeros and ones sorts every list.
    #[test]
    fn every_short_list_of_bits_is_sorted() {
        for count in 1..=13 {
            for bits in 0..1u32 << count {
                let mut keys = Vec::from_iter((0..count).map(|k| bits >> k & 1));
                let mut items = Vec::from_iter(0..count);
                sort(&mut keys, &mut items, 1);
                assert!(keys.is_sorted(), "{bits:b}");
                assert!(keys.iter().zip(&items).all(|(&key, item)| key == bits >> item & 1));
            }
        }
    }

    #[test]
    fn every_subset_of_eight_is_packed_from_every_place() {
        for (subset, first) in (0..256).flat_map(|subset| (0..8).map(move |at| (subset, at))) {
            let wanted = (0..8u8).filter(|k| subset >> k & 1 == 1);
            let moves = (first..).map(|place| place % 8).zip(wanted);
            let (mut routes, mut items) = ([0; 8], [0, 1, 2, 3, 4, 5, 6, 7]);
            moves.clone().for_each(|(place, item)| routes[place] = place as u32 ^ u32::from(item));
            pack(&mut routes, &mut items, 1);
            moves.for_each(|(place, item)| assert_eq!(items[place], item, "{subset:b}"));
        }
    }
}
