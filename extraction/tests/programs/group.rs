//! Named like a theory of EasyCrypt's library, as are its variables.

pub fn order(range: usize, flow: usize) -> bool {
    let (all, for_range_until) = (range + 1, flow);
    for tt in 0..for_range_until {
        if tt == all {
            return true;
        }
    }
    (0..range).all(|any| any < flow)
}
