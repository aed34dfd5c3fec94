//! The controlled swap.

/// Section 2.3, CS: swaps the pair exactly when `s` is set. The Supersonic paper calls it π̄.
pub fn controlled_swap<T>(s: bool, pair: (T, T)) -> (T, T) {
    let (first, second) = pair;
    if s { (second, first) } else { (first, second) }
}
