//! A butterfly network that packs some items together, in their order.

use super::layer::{Switch, run_layer, tile_levels};
use crate::shell::Shell;

/// The routes go backwards through the layers `to` − 1, …, `from`, and leave a bit at each switch.
#[inline(never)]
fn set_switches<S: Shell>(from: u32, to: u32, routes: &mut [u32]) {
    let mut no_items = [0u8; 0];
    for passed in 0..to - from {
        let bit = to - 1 - passed;
        S::tuned(
            #[inline(always)]
            || {
                let switch = Switch { bit: Some(bit), key_bits: (1 << bit) - 1 };
                run_layer::<S>(switch, 1 << bit, routes, &mut no_items, 0);
            },
        );
    }
}

/// The items go forwards through the layers `from`, …, `to` − 1.
#[inline(never)]
fn deliver<S: Shell>(from: u32, to: u32, routes: &mut [u32], items: &mut [u8], length: usize) {
    for bit in from..to {
        S::tuned(
            #[inline(always)]
            || {
                run_layer::<S>(
                    Switch { bit: Some(bit), key_bits: 0 },
                    1 << bit,
                    routes,
                    items,
                    length,
                )
            },
        );
    }
}

/// Moves into each place i the item at i xor `routes[i]`. The number of places must be a power of
/// two. A place that wants nothing has the route 0, and gets any item.
///
/// The places that want an item must be consecutive, counting round the end, and want them in
/// order. Then no two items need the same wire: after layer l they would have come from less than
/// 2^(l+1) apart, and be bound for places at least that far apart.
pub fn pack<S: Shell>(routes: &mut [u32], items: &mut [u8], length: usize) {
    let levels = routes.len().ilog2();
    let short = levels.min(tile_levels(length));
    let tile = 1usize << short;
    set_switches::<S>(short, levels, routes);
    for number in 0..routes.len() / tile {
        let (start, end) = (number * tile, (number + 1) * tile);
        let (from, to) = (start * length, end * length);
        set_switches::<S>(0, short, &mut routes[start..end]);
        deliver::<S>(0, short, &mut routes[start..end], &mut items[from..to], length);
    }
    deliver::<S>(short, levels, routes, items, length);
}
