//! The kernel's sort and butterfly, on this shell's masks and every small input.

use alloc::vec::Vec;

use verified_ot_kernel::select::butterfly::pack;
use verified_ot_kernel::select::sort::sort_by_keys;

use crate::shell::Host;

/// A network that sorts all lists of zeros and ones sorts every list.
#[test]
fn every_short_list_of_bits_is_sorted() {
    for count in 1..=13 {
        for bits in 0..1u32 << count {
            let mut keys = Vec::from_iter((0..count).map(|k| bits >> k & 1));
            let mut items = Vec::from_iter(0..count);
            sort_by_keys::<Host>(&mut keys, &mut items, 1);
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
        pack::<Host>(&mut routes, &mut items, 1);
        moves.for_each(|(place, item)| assert_eq!(items[place], item, "{subset:b}"));
    }
}
