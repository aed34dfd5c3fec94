//! Record padding.

use crate::transfers::{Suspects, Transfers};

pub static KIT: Transfers = Transfers {
    file: "records.jsonl",
    vectors: |list| list.transfers(|_| ()),
    suspects: Suspects { conclusive: &[], others: &[] },
    sampler: None,
};
