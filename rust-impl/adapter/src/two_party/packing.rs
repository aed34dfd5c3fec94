//! The ops of the RLWE OT that need no BFV library: their arguments, and both models.

#![allow(missing_docs, reason = "the fields are those of docs/adapter-two-party.md")]

use ot_spec::packing as spec;
use serde::{Deserialize, Serialize};
use verified_ot_two_party::rlwe::packing as library;

use super::fast::list;
use super::spec::strings;
use crate::Reply;
use crate::encoding::bit_string;
use crate::refusal::{Result, require};

/// The slots in a plaintext, and the bytes in a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub slots: usize,
    pub size: usize,
}

/// One message of each OT in a batch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackMessages {
    #[serde(flatten)]
    pub layout: Layout,
    #[serde(with = "hex")]
    pub messages: Vec<u8>,
}

/// The choices of a batch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackChoices {
    #[serde(flatten)]
    pub layout: Layout,
    #[serde(with = "bit_string")]
    pub choices: Vec<bool>,
}

/// A plaintext that holds `count` messages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnpackMessages {
    #[serde(flatten)]
    pub layout: Layout,
    pub count: usize,
    pub packed: Vec<usize>,
}

const EACH_SLOT: &str = "a number for each slot";

impl Layout {
    fn for_spec(self, count: usize) -> Result<spec::Layout> {
        let layout = spec::Layout { slots: self.slots, length: self.size };
        let fits = spec::valid_batch(&layout, count);
        require(fits, "one or more messages, of a size of at least 1, that fit in the slots")?;
        Ok(layout)
    }

    fn for_library(self, count: usize) -> Result<library::Layout> {
        let layout = library::Layout::with_slots(self.slots, self.size)?;
        layout.check_batch(count)?;
        Ok(layout)
    }
}

fn packed(slots: &[u64]) -> Reply {
    Reply::Packed { packed: slots.iter().map(|&slot| slot as usize).collect() }
}

impl PackMessages {
    fn count(&self) -> usize {
        self.messages.len() / self.layout.size.max(1)
    }

    pub(super) fn by_spec(&self) -> Result<Reply> {
        let layout = self.layout.for_spec(self.count())?;
        let messages = strings(&self.messages, self.count(), layout.length)?;
        Ok(Reply::Packed { packed: spec::pack_messages(&layout, &messages) })
    }

    pub(super) fn by_library(&self) -> Result<Reply> {
        let (layout, size) = (self.layout.for_library(self.count())?, self.layout.size);
        require(self.messages.len().is_multiple_of(size), "whole messages")?;
        // The library packs one half of each pair.
        let pairs = self.messages.chunks(size).flat_map(|half| [&vec![0; size], half].concat());
        Ok(packed(&layout.pack_messages(&Vec::from_iter(pairs), 1)))
    }
}

impl PackChoices {
    pub(super) fn by_spec(&self) -> Result<Reply> {
        let layout = self.layout.for_spec(self.choices.len())?;
        Ok(Reply::Packed { packed: spec::pack_choices(&layout, &self.choices) })
    }

    pub(super) fn by_library(&self) -> Result<Reply> {
        Ok(packed(&self.layout.for_library(self.choices.len())?.pack_choices(&self.choices)))
    }
}

impl UnpackMessages {
    pub(super) fn by_spec(&self) -> Result<Reply> {
        let layout = self.layout.for_spec(self.count)?;
        require(spec::valid_unpack(&layout, &self.packed, self.count), EACH_SLOT)?;
        Ok(Reply::Messages { messages: spec::unpack_messages(&layout, &self.packed, self.count) })
    }

    pub(super) fn by_library(&self) -> Result<Reply> {
        let (layout, size) = (self.layout.for_library(self.count)?, self.layout.size);
        require(self.packed.len() == self.layout.slots, EACH_SLOT)?;
        let mut messages = vec![0; self.count * size];
        layout.unpack(&Vec::from_iter(self.packed.iter().map(|&slot| slot as u64)), &mut messages);
        Ok(Reply::Messages { messages: list(&messages, size) })
    }
}
