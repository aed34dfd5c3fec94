//! Supersonic, which is Helix at n = 2.

use super::helix;
use crate::transfers::{Suspects, Transfers};

pub static KIT: Transfers = Transfers {
    file: "supersonic.jsonl",
    vectors: |list| list.transfers(|_| ()),
    suspects: Suspects { conclusive: &[], others: helix::MISTAKES },
    sampler: None,
};
