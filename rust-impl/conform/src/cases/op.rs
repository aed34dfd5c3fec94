//! The ops of the adapter protocol, and the shapes of their requests.

use Family::{Helix, Priority, Records, Seeds, Supersonic};
use Slot::{Bits, Index, Message, Messages, N, Pad, Pads, Permutation, Picks, Seed, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Helix,
    Priority,
    Supersonic,
    Records,
    /// The expansion of a seed. The phases of seed mode belong to their protocols.
    Seeds,
}

/// The part that a field plays. Ciphertexts and records count as messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    N,
    Size,
    Index,
    Picks,
    Bits,
    Permutation,
    Message,
    Messages,
    Pad,
    Pads,
    Seed,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Op {
    pub name: &'static str,
    pub family: Family,
    /// Where its paper defines it.
    pub step: &'static str,
    pub fields: &'static [(&'static str, Slot)],
}

type Fields = &'static [(&'static str, Slot)];

const fn op(name: &'static str, family: Family, fields: Fields, step: &'static str) -> Op {
    Op { name, family, step, fields }
}

const TREE_GEN_RES: Fields = &[("messages", Messages), ("pads", Pads), ("q_s", Bits)];
const TREE_FILTER: Fields = &[("res_t", Messages), ("q_t", Bits)];
const TREE_RETRIEVE: Fields = &[("res_r", Message), ("pad", Pad)];
const SEED_MODE: &str = "Seed mode (docs/adapter.md)";

#[rustfmt::skip]
pub static OPS: [Op; 24] = [
    op("tbcs", Helix, &[("bits", Bits), ("messages", Messages)],
        "Tree-Based Controlled Swap (section 5.1, figure 2)"),
    op("helix.gen_query", Helix, &[("n", N), ("index", Index), ("coins", Bits)],
        "Helix OT, step 2: GenQuery (section 5.3)"),
    op("helix.gen_res", Helix, TREE_GEN_RES, "Helix OT, step 3: GenRes (section 5.3)"),
    op("helix.obl_filter", Helix, TREE_FILTER, "Helix OT, step 4: OblFilter (section 5.3)"),
    op("helix.retrieve", Helix, TREE_RETRIEVE, "Helix OT, step 5: Retrieve (section 5.3)"),
    op("helix.sample", Helix, &[("n", N), ("size", Size), ("index", Index)],
        "Helix OT, steps 1 and 2: Setup and GenQuery (section 5.3)"),
    op("priority.gen_query", Priority, &[("permutation", Permutation), ("priorities", Picks)],
        "Priority OT, step 2: GenQuery (section 6.2)"),
    op("priority.gen_res", Priority, &[("messages", Messages), ("pads", Pads), ("q_s", Permutation)],
        "Priority OT, step 3: GenRes (section 6.2)"),
    op("priority.obl_filter", Priority, &[("res_t", Messages), ("q_t", Picks)],
        "Priority OT, step 4: OblFilter (section 6.2)"),
    op("priority.retrieve", Priority, &[("res_r", Messages), ("pads", Pads)],
        "Priority OT, step 5: Retrieve (section 6.2)"),
    op("priority.sample", Priority, &[("n", N), ("size", Size), ("priorities", Picks)],
        "Priority OT, steps 1 and 2: Setup and GenQuery (section 6.2)"),
    op("supersonic.gen_query", Supersonic, &[("index", Index), ("coins", Bits)],
        "Supersonic OT, step 2: GenQuery"),
    op("supersonic.gen_res", Supersonic, TREE_GEN_RES, "Supersonic OT, step 3: GenRes"),
    op("supersonic.obl_filter", Supersonic, TREE_FILTER, "Supersonic OT, step 4: OblFilter"),
    op("supersonic.retrieve", Supersonic, TREE_RETRIEVE, "Supersonic OT, step 5: Retrieve"),
    op("records.pad", Records, &[("records", Messages)], "Record padding (docs/adapter.md)"),
    op("records.unpad", Records, &[("message", Message)], "Record padding (docs/adapter.md)"),
    op("seed.pads", Seeds, &[("seed", Seed), ("n", N), ("size", Size)], SEED_MODE),
    op("seed.permutation", Seeds, &[("seed", Seed), ("n", N)], SEED_MODE),
    op("helix_seeded.gen_res", Helix, &[("seed", Seed), ("messages", Messages), ("q_s", Bits)], SEED_MODE),
    op("helix_seeded.retrieve", Helix, &[("seed", Seed), ("n", N), ("q_t", Bits), ("res_r", Message)], SEED_MODE),
    op("priority_seeded.gen_query", Priority, &[("seed", Seed), ("n", N), ("priorities", Picks)], SEED_MODE),
    op("priority_seeded.gen_res", Priority, &[("seed", Seed), ("messages", Messages)], SEED_MODE),
    op("priority_seeded.retrieve", Priority, &[("seed", Seed), ("n", N), ("q_t", Picks), ("res_r", Messages)], SEED_MODE),
];

impl Op {
    pub fn named(name: &str) -> Option<&'static Self> {
        OPS.iter().find(|op| op.name == name)
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.fields.iter().any(|field| field.1 == slot)
    }

    pub fn has_strings(&self) -> bool {
        self.has(Message) || self.has(Messages)
    }

    /// Whether n is the number of leaves of a binary tree.
    pub fn is_tree(&self) -> bool {
        matches!(self.family, Helix | Supersonic)
    }

    /// Whether the reply comes from the adapter's own randomness.
    pub fn is_sample(&self) -> bool {
        self.has(Size) && !self.has(Seed)
    }

    /// Whether a huge n costs no more than a small one.
    pub fn takes_huge_n(&self) -> bool {
        self.has(N) && self.has(Bits)
    }

    /// Whether the messages are only those that were picked, and not all n.
    pub fn has_only_picked(&self) -> bool {
        self.has(N) && self.has_strings()
    }

    pub fn is_optional(&self) -> bool {
        matches!(self.family, Supersonic | Records) || self.has(Seed)
    }

    /// The n closest to `wanted`, from above if there is one, that this op takes.
    pub fn fit(&self, wanted: usize) -> usize {
        match self.family {
            _ if self.has(Message) && !self.has(N) => 1,
            Supersonic => 2,
            Helix => wanted.next_power_of_two(),
            Priority | Records | Seeds => wanted,
        }
    }
}
