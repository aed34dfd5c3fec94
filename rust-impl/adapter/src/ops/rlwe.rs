//! The ops of the RLWE OT that need no BFV library: its packing.

use ot_spec::rlwe::packing as spec;
use verified_ot_two_party::rlwe::packing as library;

use crate::fields::*;
use crate::flat::list;
use crate::limits::MAX_SLOTS;
use crate::model::Model::{self, Spec};
use crate::reader::strings;
use crate::refusal::{Refusal, Result, at_most, require};

structs! {
    /// The slots in a plaintext, and the bytes in a message.
    #[derive(Copy)]
    Layout { slots: Number, size: Size }
    /// One message of each OT in a batch.
    PackMessages { layout: ..Layout, messages: Bytes }
    PackChoices { layout: ..Layout, choices: Bits }
    /// A plaintext that holds `count` messages.
    UnpackMessages { layout: ..Layout, count: Count, packed: Numbers }
}

const EACH_SLOT: &str = "a number for each slot";

pub fn pack_messages(model: Model, it: &PackMessages) -> Result<Numbers> {
    it.layout.limit()?;
    let size = it.layout.size;
    let count = it.messages.len() / size.max(1);
    if let Spec(_) = model {
        let layout = it.layout.for_spec(count)?;
        return Ok(spec::pack_messages(&layout, &strings(&it.messages, count, size)?));
    }
    let layout = it.layout.for_library(count)?;
    require(it.messages.len().is_multiple_of(size), "whole messages")?;
    // The library packs one half of each pair.
    let pairs = it.messages.chunks(size).flat_map(|half| [&vec![0; size], half].concat());
    Ok(numbers(&layout.pack_messages(&Vec::from_iter(pairs), 1)))
}

pub fn pack_choices(
    model: Model,
    PackChoices { layout, choices }: &PackChoices,
) -> Result<Numbers> {
    layout.limit()?;
    if let Spec(_) = model {
        return Ok(spec::pack_choices(&layout.for_spec(choices.len())?, choices));
    }
    Ok(numbers(&layout.for_library(choices.len())?.pack_choices(choices)))
}

pub fn unpack_messages(model: Model, it: &UnpackMessages) -> Result<Messages> {
    it.layout.limit()?;
    if let Spec(_) = model {
        let layout = it.layout.for_spec(it.count)?;
        require(spec::valid_unpack(&layout, &it.packed, it.count), EACH_SLOT)?;
        return Ok(spec::unpack_messages(&layout, &it.packed, it.count));
    }
    let (layout, size) = (it.layout.for_library(it.count)?, it.layout.size);
    require(it.packed.len() == it.layout.slots, EACH_SLOT)?;
    let mut messages = vec![0; it.count * size];
    layout.unpack(&Vec::from_iter(it.packed.iter().map(|&slot| slot as u64)), &mut messages);
    Ok(list(&messages, size))
}

impl Layout {
    fn limit(self) -> Result<()> {
        at_most(self.slots.max(self.size.div_ceil(2)), MAX_SLOTS, Refusal::TooManySlots)
    }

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

fn numbers(slots: &[u64]) -> Numbers {
    slots.iter().map(|&slot| slot as usize).collect()
}
