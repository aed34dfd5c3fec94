//! What the fields of an op say of its requests.

use std::ops::Deref;

use vot_adapter::Kind::{Bits, Count, Message, Messages};
use vot_adapter::Op;
use vot_adapter::Protocol::{Helix, Supersonic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(pub &'static Op);

impl Deref for Shape {
    type Target = Op;

    fn deref(&self) -> &Op {
        self.0
    }
}

impl Shape {
    pub fn has_strings(&self) -> bool {
        self.has(Message) || self.has(Messages)
    }

    /// Whether n is the number of leaves of a binary tree.
    pub fn is_tree(&self) -> bool {
        matches!(self.protocol, Helix | Supersonic) || self.has(Bits)
    }

    /// Whether a huge n costs no more than a small one.
    pub fn takes_huge_n(&self) -> bool {
        self.has(Count) && self.has(Bits)
    }

    /// Whether the messages are only those that were picked, and not all n.
    pub fn has_only_picked(&self) -> bool {
        self.has(Count) && self.has_strings()
    }

    /// The n closest to `wanted`, from above if there is one, that this op takes.
    pub fn fit(&self, wanted: usize) -> usize {
        match self.protocol {
            _ if self.has(Message) && !self.has(Count) => 1,
            Supersonic => 2,
            _ if self.is_tree() => wanted.next_power_of_two(),
            _ => wanted,
        }
    }
}
